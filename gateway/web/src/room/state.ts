// What a room's log adds up to. fold.ts makes it.

import { create } from "@bufbuild/protobuf";
import type { Problem } from "../gen/classmesh/v1/common_pb";
import type { Cue, Note, Poll } from "../gen/classmesh/v1/cue_pb";
import {
  type Asked,
  type Beat,
  type Called,
  type Discussion,
  type Ink,
  type Member,
  type Results,
  type Room,
  type RoomSettings,
  RoomSettingsSchema,
  type TurnEnded_Outcome,
  type TurnGranted_Purpose,
  type Voted,
} from "../gen/classmesh/v1/room_pb";

export interface Place {
  readonly sceneNumber: number;
  readonly cueIndex: number;
}

/**
 * "unanswered" is set aside after failures, until it is retried or another question is asked.
 * "merged" shares the answer of the question that it is the same as.
 */
export type Status = "queued" | "open" | "closed" | "unanswered" | "merged" | "dismissed";

export interface Question {
  readonly id: string;
  readonly asked: Asked;
  readonly status: Status;
  /** How many turns had been granted when it was asked, which is its place in the conversation. */
  readonly afterTurns: number;
}

export interface Turn {
  readonly id: string;
  readonly agentId: string;
  readonly questionIds: readonly string[];
  readonly purpose: TurnGranted_Purpose;
  /** Where the lecture had stopped. */
  readonly position: Place;
  readonly discussion?: Discussion;
  /** What was heard, or may still be. */
  readonly cues: readonly Cue[];
  /** The words that have come ahead of their audio, up to the first delta that was lost. */
  readonly draft: string;
  readonly deltas: number;
  /** Unspecified while it is being written. */
  readonly outcome: TurnEnded_Outcome;
  readonly problem?: Problem;
  /** The listener has moved on, so it takes no more cues and the director will end it. */
  readonly cut: boolean;
}

export interface RoomState {
  readonly room?: Room;
  readonly settings: RoomSettings;
  readonly position: Place;
  /** In order of arrival, with those who were removed. */
  readonly members: readonly Member[];
  /** The ids of those whose hands are up, the first raised first. */
  readonly hands: readonly string[];
  readonly ended: boolean;

  readonly questions: readonly Question[];
  readonly turns: readonly Turn[];
  readonly notes: readonly Note[];
  /** The polls that the host started. */
  readonly polls: readonly Poll[];
  /** The last of them, until the host goes on: by taking results off the screen, or to another scene. */
  readonly poll?: Poll;
  /** Each person's last vote in any poll. A member has only their own. */
  readonly votes: readonly Voted[];
  readonly results?: Results;
  /** The strokes that are on the boards, without those taken back. */
  readonly ink: readonly Ink[];

  /** The id of the turn that is being written. */
  readonly floor?: string;
  /** False from an input that needs a decision until the director returns the floor. */
  readonly returned: boolean;
  /** The floor was returned with a person expected to speak. */
  readonly waiting: boolean;
  readonly held: boolean;
  readonly called?: Called;
  readonly discussion?: Discussion;
  readonly paced: boolean;
  /** The ids of the turn on air and the one prepared, where a player reports them. */
  readonly unplayed: readonly string[];
  /** How many turns, from the first, the host's player has reported as heard. */
  readonly played: number;
  /** The host's latest requests that stop a class, so that a player knows when its own has come back. */
  readonly requestIds: readonly string[];
  /** The latest problem since a question was last put. */
  readonly problem?: Problem;
  readonly beat?: Beat;
}

export const EMPTY_ROOM: RoomState = {
  settings: create(RoomSettingsSchema),
  position: { sceneNumber: 1, cueIndex: 0 },
  members: [],
  hands: [],
  ended: false,
  questions: [],
  turns: [],
  notes: [],
  polls: [],
  votes: [],
  ink: [],
  returned: true,
  waiting: false,
  held: false,
  paced: false,
  unplayed: [],
  played: 0,
  requestIds: [],
};

export function textOf({ cues }: Pick<Turn, "cues">): string {
  return cues.flatMap(({ kind }) => (kind.case === "speech" ? [kind.value.text] : [])).join(" ");
}

export function isWriting(state: RoomState, turn: Turn): boolean {
  return state.floor === turn.id && !turn.cut;
}

/** The people in the class besides its host. */
export function pupilsOf(state: RoomState): Member[] {
  return state.members.filter(({ personId, removed }) => !removed && personId !== state.room?.hostId);
}
