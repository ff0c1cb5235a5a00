import { type Board, boardAt } from "../board/board";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import type { RoomState } from "../room/state";
import { actionOf, actionsOf, draws } from "./cues";
import { aired, lectured, type View } from "./view";

/** The board of the lecture's scene as far as it has been drawn, and a key that changes whenever it does. */
export function boardIn(lesson: Lesson, room: RoomState, view: View): { key: string; board(): Board } {
  const { sceneNumber } = view.position;
  const lecture = lectured(lesson, view);
  const turns = aired(room, view).filter(({ position }) => position.sceneNumber === sceneNumber);
  const changes = actionsOf([...lecture, ...turns.flatMap(({ cues }) => cues)], "board").length;

  // A board that a turn opened stays open for its discussion, or for a reply, and then makes way for the lecture.
  const latest = view.turn || view.phase === "invited" ? turns.slice(-1) : [];
  const spell = view.discussion ? turns.filter((turn) => turn.discussion === view.discussion) : latest;
  const onAir = view.turn ? (turns.at(-1)?.cues ?? []) : [];
  const visiting = onAir.findLastIndex((cue) => actionOf(cue, "goToScene")) > onAir.findLastIndex(draws);
  const showing = spell.map(({ cues }) => [lecture.length, cues] as const);
  const open = !visiting && changes > 0 && boardAt(lecture, lecture.length, showing).open;

  const drawn = turns.map(({ position, cues }) => [position.cueIndex, cues] as const);
  return {
    key: `${sceneNumber} ${changes} ${open}`,
    board: () => ({ ...boardAt(lecture, lecture.length, drawn), open }),
  };
}
