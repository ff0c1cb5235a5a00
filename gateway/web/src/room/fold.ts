// A room's state, from its events. The server's fold passes the same vectors: tests/room/fold_vectors.json.

import { create } from "@bufbuild/protobuf";
import type { Problem } from "../gen/classmesh/v1/common_pb";
import { type Cue, CueSchema } from "../gen/classmesh/v1/cue_pb";
import {
  type Asked,
  type Heard,
  type Room,
  type RoomEvent,
  type TurnEnded,
  TurnEnded_Outcome,
} from "../gen/classmesh/v1/room_pb";

export interface Place {
  readonly sceneNumber: number;
  readonly cueIndex: number;
}

export interface Question {
  readonly id: string;
  readonly asked: Asked;
  /** "unanswered" is set aside after failures, until it is retried or another question is asked. */
  readonly status: "open" | "closed" | "unanswered";
  /** How many turns had been granted when it was asked, which is its place in the conversation. */
  readonly afterTurns: number;
}

export interface Turn {
  readonly id: string;
  readonly agentId: string;
  readonly questionIds: readonly string[];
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
  readonly position: Place;
  readonly questions: readonly Question[];
  readonly turns: readonly Turn[];
  /** The id of the turn that is being written. */
  readonly floor?: string;
  /** False from a question until the director returns the floor. */
  readonly returned: boolean;
  /** The latest problem since a question was last put. */
  readonly problem?: Problem;
}

export const EMPTY_ROOM: RoomState = {
  position: { sceneNumber: 1, cueIndex: 0 },
  questions: [],
  turns: [],
  returned: true,
};

export function textOf(turn: Turn): string {
  return turn.cues.flatMap(({ kind }) => (kind.case === "speech" ? [kind.value.text] : [])).join(" ");
}

export function isWriting(state: RoomState, turn: Turn): boolean {
  return state.floor === turn.id && !turn.cut;
}

export function fold(state: RoomState, { kind, turnId, cueIndex }: RoomEvent): RoomState {
  const floor = floorOf(state);
  const writing = floor?.id === turnId && !floor.cut ? floor : undefined;
  switch (kind.case) {
    case "opened":
      return { ...state, room: kind.value };
    case "asked":
      return asked(state, kind.value);
    case "moved": {
      const [next, trimmed] = trim(
        { ...state, position: kind.value.position ?? state.position },
        kind.value.heard,
      );
      // Moving away from an answer gives it up.
      return trimmed.length && floor ? mark(next, floor.questionIds, "closed") : next;
    }
    case "questionsRetried":
      return reopen(state);
    case "turnGranted": {
      const { agentId, questionIds } = kind.value;
      const outcome = TurnEnded_Outcome.UNSPECIFIED;
      const turn = { id: turnId, agentId, questionIds, cues: [], draft: "", deltas: 0, outcome, cut: false };
      return { ...state, turns: [...state.turns, turn], floor: turnId, returned: false };
    }
    case "textDelta":
      if (writing?.deltas !== kind.value.index) return state;
      return change(state, writing, { draft: writing.draft + kind.value.text, deltas: writing.deltas + 1 });
    case "speech":
    case "action":
      if (writing?.cues.length !== cueIndex) return state;
      return change(state, writing, { cues: [...writing.cues, create(CueSchema, { kind })] });
    case "turnEnded":
      return floor?.id === turnId ? ended(state, floor, kind.value) : state;
    case "floorReturned":
      return { ...mark(state, kind.value.unansweredQuestionIds, "unanswered"), returned: true };
    case "problem":
      return { ...state, problem: kind.value };
    default:
      return state;
  }
}

function floorOf(state: RoomState): Turn | undefined {
  return state.floor === undefined ? undefined : state.turns.findLast(({ id }) => id === state.floor);
}

function asked(before: RoomState, event: Asked): RoomState {
  let [state, trimmed] = trim(before, event.heard);
  for (const turn of trimmed) {
    // An answer of which nothing was heard has answered nothing.
    if (!textOf(turn) && turn.outcome === TurnEnded_Outcome.COMPLETED) {
      state = mark(state, turn.questionIds, "open");
    }
  }
  const floor = floorOf(state);
  const askerOf = (id: string) => state.questions.find((question) => question.id === id)?.asked.personId;
  if (floor?.questionIds.every((id) => askerOf(id) === event.personId))
    state = change(state, floor, { cut: true });
  state = reopen(state);
  const question: Question = {
    id: event.questionId,
    asked: event,
    status: "open",
    afterTurns: state.turns.length,
  };
  const position = event.position ?? state.position;
  return { ...state, position, questions: [...state.questions, question], returned: false };
}

function ended(state: RoomState, turn: Turn, { outcome, problem }: TurnEnded): RoomState {
  if (turn.cut && outcome !== TurnEnded_Outcome.INTERRUPTED) return state;
  const next = { ...change(state, turn, { outcome, problem }), floor: undefined };
  return outcome === TurnEnded_Outcome.COMPLETED ? mark(next, turn.questionIds, "closed") : next;
}

/** Drops what was not heard. Also returns the turns from the one named on. */
function trim(state: RoomState, heard: Heard | undefined): [RoomState, Turn[]] {
  const from = state.turns.findLastIndex(({ id }) => id === heard?.turnId);
  if (!heard || from < 0) return [state, []];
  const trimmed = state.turns
    .slice(from)
    .map((turn, index) => ({ ...turn, cut: true, cues: turn.cues.slice(0, index ? 0 : heard.cueCount) }));
  return [{ ...state, turns: [...state.turns.slice(0, from), ...trimmed] }, trimmed];
}

function reopen(state: RoomState): RoomState {
  const ids = state.questions.filter(({ status }) => status === "unanswered").map(({ id }) => id);
  return { ...mark(state, ids, "open"), returned: state.returned && ids.length === 0, problem: undefined };
}

function mark(state: RoomState, ids: readonly string[], status: Question["status"]): RoomState {
  return {
    ...state,
    questions: state.questions.map((each) => (ids.includes(each.id) ? { ...each, status } : each)),
  };
}

function change(state: RoomState, turn: Turn, fields: Partial<Turn>): RoomState {
  return {
    ...state,
    turns: state.turns.map((each) => (each.id === turn.id ? { ...each, ...fields } : each)),
  };
}
