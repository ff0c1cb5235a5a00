// What the projector is playing, for a window that has no player and knows only the latest beat.

import type { Poll } from "../gen/classmesh/v1/cue_pb";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { actionOf, narrationOf, sceneOf } from "../player/cues";
import type { Report } from "../player/leader";
import { pupilsOf, type RoomState } from "../room/state";

/** Beats stop when the last pupil has gone, and the one left over says nothing of now. */
const beatIn = (room: RoomState) => (pupilsOf(room).length > 0 && !room.ended ? room.beat : undefined);

/** How much the class has heard of the turn on air. */
export function heardIn(room: RoomState): Report["heard"] {
  const onAir = beatIn(room)?.onAir;
  const turn = room.turns.slice(room.played).find(({ id }) => id === onAir?.turnId);
  return onAir && turn && { turnId: turn.id, cueCount: Math.min(onAir.cueCount, turn.cues.length) };
}

export function pollOnAir(room: RoomState, lesson: Lesson): Poll | undefined {
  const { position, onAir } = beatIn(room) ?? {};
  const cue = onAir
    ? room.turns.findLast(({ id }) => id === onAir.turnId)?.cues[onAir.cueCount - 1]
    : position && narrationOf(sceneOf(lesson, position.sceneNumber))[position.cueIndex];
  return actionOf(cue, "poll");
}
