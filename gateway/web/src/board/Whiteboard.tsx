import type { Theme } from "../gen/classmesh/v1/lesson_pb";
import type { Ink } from "../gen/classmesh/v1/room_pb";
import { BlockView } from "../slide/BlockView";
import type { Marks } from "../slide/marks";
import type { Playback } from "../slide/playback";
import { themeName } from "../slide/theme";
import type { Board } from "./board";

export interface WhiteboardProps extends Marks, Playback {
  board: Board;
  theme: Theme;
  language: string;
  /** This scene's ink, oldest first. Undo and clear events may be left in. */
  ink: readonly Ink[];
  canDraw: boolean;
  canClear: boolean;
  /** The viewer's person id, so that Undo is offered only when there is a stroke of theirs. */
  me?: string;
  /** Gets a stroke, an undo or a clear. The caller fills in the scene's number. */
  onInk: (ink: Ink) => unknown;
  onClose: () => void;
}

/** A scene's board, filling its parent box. */
export function Whiteboard({ board, theme }: WhiteboardProps) {
  return (
    <div className="cm-board" data-slide-theme={themeName(theme)}>
      {board.blocks.map((block) => (
        <BlockView key={block.id} block={block} />
      ))}
    </div>
  );
}
