import { type Board, boardAt } from "../board/board";
import { BoardChange_Command, type Cue } from "../gen/classmesh/v1/cue_pb";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import type { RoomState } from "../room/state";
import { actionOf, actionsOf, draws } from "./cues";
import { aired, lectured, type View } from "./view";

const POINTING = ["spotlight", "laser", "highlight", "reveal", "playVideo"] as const;

/** Whether the speaker has turned from the board to the slide. A drawing always gets its own sentence first. */
function turnedToSlide(cues: readonly Cue[], drawn: Set<string>): boolean {
  let [turned, explained] = [false, true];
  for (const cue of cues) {
    const target = POINTING.map((name) => actionOf(cue, name)?.target).find(Boolean);
    if (cue.kind.case === "speech") explained = true;
    else if (draws(cue) || actionOf(cue, "board")?.kind.value === BoardChange_Command.OPEN)
      [turned, explained] = [false, false];
    else if (target && drawn.has(target.replace(/\..*/, ""))) turned = false;
    else if (target) turned ||= explained || !!actionOf(cue, "playVideo");
  }
  return turned;
}

/** The board of the lecture's scene as far as it has been drawn, and a key that changes whenever it does. */
export function boardIn(lesson: Lesson, room: RoomState, view: View): { key: string; board(): Board } {
  const { sceneNumber } = view.position;
  const lecture = lectured(lesson, view);
  const turns = aired(room, view).filter(({ position }) => position.sceneNumber === sceneNumber);
  const changes = actionsOf([...lecture, ...turns.flatMap(({ cues }) => cues)], "board");
  const ids = new Set(changes.flatMap(({ kind }) => (kind.case === "draw" ? [kind.value.id] : [])));

  // A board that a turn opened stays open for its discussion, or for a reply, and then makes way for the lecture.
  const latest = view.turn || view.phase === "invited" ? turns.slice(-1) : [];
  const spell = view.discussion ? turns.filter((turn) => turn.discussion === view.discussion) : latest;
  const onAir = view.turn ? (turns.at(-1)?.cues ?? []) : [];
  const visiting = onAir.findLastIndex((cue) => actionOf(cue, "goToScene")) > onAir.findLastIndex(draws);
  const showing = spell.map(({ cues }) => [lecture.length, cues] as const);
  const away = visiting || turnedToSlide([...lecture, ...spell.flatMap(({ cues }) => cues)], ids);
  const open = !away && changes.length > 0 && boardAt(lecture, lecture.length, showing).open;

  const drawn = turns.map(({ position, cues }) => [position.cueIndex, cues] as const);
  return {
    key: `${sceneNumber} ${changes.length} ${open} ${view.video}`,
    board: () => ({ ...boardAt(lecture, lecture.length, drawn), open }),
  };
}
