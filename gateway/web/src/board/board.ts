// A scene's whiteboard, from the cues that changed it. The server's shares tests/room/board_vectors.json.
import { toJsonString } from "@bufbuild/protobuf";
import { type Block, BlockSchema } from "../gen/classmesh/v1/block_pb";
import {
  type BoardChange,
  type BoardChange_CodeEdit,
  BoardChange_Command as Command,
  type Cue,
} from "../gen/classmesh/v1/cue_pb";

// Past this, the oldest block leaves.
const MOST_BLOCKS = 24;

export interface Board {
  blocks: Block[];
  open: boolean;
  /** What the board held before each change that can be undone. */
  before: Block[][];
  /** Every earlier state, oldest first, whether or not it was undone. */
  history: Block[][];
}

export const EMPTY_BOARD: Board = { blocks: [], open: false, before: [], history: [] };

export function sameBlock(a: Block, b: Block | undefined): boolean {
  // Compared as text, because a curve's gaps are NaN, which equals nothing.
  return a === b || (a.id === b?.id && toJsonString(BlockSchema, a) === toJsonString(BlockSchema, b));
}

function become(board: Board, blocks: Block[]): Board {
  const old = board.blocks;
  if (blocks.length === old.length && blocks.every((block, i) => sameBlock(block, old[i]))) return board;
  return { ...board, blocks, before: [...board.before, old], history: [...board.history, old] };
}

function put(board: Board, drawn: Block): Board {
  const blocks = board.blocks.map((block) => (block.id === drawn.id ? drawn : block));
  const next = blocks.includes(drawn) ? blocks : [...blocks, drawn].slice(-MOST_BLOCKS);
  return { ...become(board, next), open: true };
}

function edit(board: Board, { blockId, firstLine, lineCount, lines }: BoardChange_CodeEdit): Board {
  const block = board.blocks.find(({ id }) => id === blockId);
  if (block?.kind.case !== "code") return board;
  const code = block.kind.value;
  const source = code.source
    .split("\n")
    .toSpliced(Math.max(firstLine - 1, 0), lineCount, ...lines)
    .join("\n");
  return put(board, { ...block, kind: { case: "code", value: { ...code, source } } });
}

function undo(board: Board): Board {
  const blocks = board.before.at(-1);
  if (!blocks) return board;
  return { ...board, blocks, before: board.before.slice(0, -1), history: [...board.history, board.blocks] };
}

/** A change that names no block of the board does nothing. */
export function applyChange(board: Board, { kind }: BoardChange): Board {
  if (kind.case === "draw") return put(board, kind.value);
  if (kind.case === "editCode") return edit(board, kind.value);
  if (kind.case === "delete") {
    const kept = board.blocks.filter(({ id }) => id !== kind.value);
    return become(board, kept);
  }
  if (kind.value === Command.CLEAR) return become(board, []);
  if (kind.value === Command.UNDO) return undo(board);
  if (kind.value === Command.OPEN || kind.value === Command.CLOSE) {
    return { ...board, open: kind.value === Command.OPEN };
  }
  return board;
}

function play(board: Board, cues: readonly Cue[]): Board {
  return cues.reduce(
    (state, { kind }) =>
      kind.case === "action" && kind.value.kind.case === "board"
        ? applyChange(state, kind.value.kind.value)
        : state,
    board,
  );
}

/**
 * The board once a scene's lecture has reached `cueIndex`.
 * `turns` are the scene's live turns, oldest first, each with the cue at which it stopped the lecture.
 */
export function boardAt(
  narration: readonly Cue[],
  cueIndex: number,
  turns: Iterable<readonly [stoppedAt: number, cues: readonly Cue[]]>,
): Board {
  let [board, played] = [EMPTY_BOARD, 0];
  for (const [stoppedAt, cues] of turns) {
    const reached = Math.max(played, Math.min(stoppedAt, cueIndex));
    board = play(play(board, narration.slice(played, reached)), cues);
    played = reached;
  }
  return play(board, narration.slice(played, cueIndex));
}
