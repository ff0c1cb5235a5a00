// Where blocks stand on a board, in its own units. The same changes give the same places on every device.
import type { Block } from "../gen/classmesh/v1/block_pb";
import type { Rect } from "../slide/blocks/plane";
import { type Board, sameBlock } from "./board";
import { footprint, GAP, MARGIN, WIDTH } from "./footprint";

export interface Placed extends Rect {
  block: Block;
  /** The state in which it was last drawn or changed, from 0. */
  drawn: number;
  /** For code that took the place of other code: its new lines, from 0, without the end. */
  changed?: [start: number, end: number];
}

const bottomOf = (box: Rect) => box.y + box.height;
const crowds = (a: Rect, b: Rect) =>
  a.x < b.x + b.width + GAP &&
  b.x < a.x + a.width + GAP &&
  a.y < bottomOf(b) + GAP &&
  b.y < bottomOf(a) + GAP;
const isFree = (box: Rect, taken: Rect[]) =>
  box.x + box.width <= WIDTH - MARGIN && !taken.some((other) => crowds(box, other));

/** The first free place in reading order that is no higher than `from`. */
function firstFree(box: Rect, taken: Rect[], from: number): Rect {
  const rising = (a: number, b: number) => a - b;
  const ys = [from, ...taken.map((other) => bottomOf(other) + GAP)].filter((y) => y >= from).sort(rising);
  const xs = [MARGIN, ...taken.map((other) => other.x + other.width + GAP)].sort(rising);
  const places = ys.flatMap((y) => xs.map((x) => ({ ...box, x, y })));
  return places.find((place) => isFree(place, taken)) ?? box;
}

function changedLines(old: Block | undefined, block: Block): Placed["changed"] {
  if (old?.kind.case !== "code" || block.kind.case !== "code") return undefined;
  const [before, after] = [old.kind.value.source.split("\n"), block.kind.value.source.split("\n")];
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [head, after.length - tail];
}

function next(last: Placed[], blocks: Block[], state: number, known: Map<Block, Rect>): Placed[] {
  const kept = last.filter(({ block }) => blocks.some((other) => sameBlock(block, other)));
  const taken: Rect[] = [...kept];
  return blocks.map((block) => {
    const old = last.find((placed) => placed.block.id === block.id);
    if (old && kept.includes(old)) return old;
    const size = footprint(block);
    // What an undo brings back, or what replaces a block, goes where that was if there is room.
    const { x, y } = known.get(block) ?? old ?? { x: WIDTH, y: 0 };
    const wanted = { x, y, ...size };
    const from = Math.max(MARGIN, ...taken.map((box) => box.y));
    const box = isFree(wanted, taken) ? wanted : firstFree(wanted, taken, old ? old.y : from);
    taken.push(box);
    known.set(block, box);
    return { ...box, block, drawn: state, changed: changedLines(old?.block, block) };
  });
}

/** Every state of a board, oldest first. A block never moves because of another, so ink stays where it was meant. */
export function layOut({ history, blocks }: Board): Placed[][] {
  const known = new Map<Block, Rect>();
  const states: Placed[][] = [];
  for (const held of [...history, blocks]) states.push(next(states.at(-1) ?? [], held, states.length, known));
  return states;
}

/** The height of a board that holds these blocks, and is at least as tall as a slide. */
export function heightOf(placed: Placed[]): number {
  return Math.max(720, ...placed.map((box) => bottomOf(box) + MARGIN));
}
