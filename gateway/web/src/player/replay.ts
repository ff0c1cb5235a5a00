// A finished class: the lecture from its start, with each turn where it stopped the lecture.

import { EMPTY_ROOM, type Place, type RoomState, type Turn } from "../room/state";
import { Leader } from "./leader";
import type { Setup } from "./player";

const compare = (a: Place, b: Place) => a.sceneNumber - b.sceneNumber || a.cueIndex - b.cueIndex;

/** A finished room as a Replay plays it: what was heard, in the lecture's order, with nothing under way. */
export function forReplay(room: RoomState): RoomState {
  const turns = room.turns
    .filter(({ cues }) => cues.length > 0)
    .map((turn) => ({ ...turn, cut: false }))
    .sort((a, b) => compare(a.position, b.position));
  const questions = room.questions.flatMap((question) => {
    const ids = [question.id, question.asked.sameAs];
    const afterTurns = turns.findIndex(({ questionIds }) => questionIds.some((id) => ids.includes(id)));
    return afterTurns < 0 ? [] : [{ ...question, afterTurns }];
  });
  const { settings, members, votes, ink, polls } = room;
  return {
    ...EMPTY_ROOM,
    room: room.room,
    ended: true,
    settings,
    members,
    votes,
    ink,
    polls,
    turns,
    questions,
  };
}

export class Replay extends Leader {
  constructor(setup: Setup) {
    const bookmark = { position: EMPTY_ROOM.position, live: { turn: 0, cue: 0 } };
    super({ ...setup, bookmark, report() {}, finished() {}, canDiscuss: () => false });
  }

  protected override turnAfterJump(): number {
    return this.room.turns.filter(({ position }) => compare(position, this.position) < 0).length;
  }

  protected override isDue({ position }: Turn): boolean {
    return compare(position, this.position) <= 0;
  }
}
