import simplify from "simplify-js";
import type { Ink } from "../gen/classmesh/v1/room_pb";
import type { Point } from "../slide/blocks/graph";

export const PENS = [
  { colour: "var(--s-ink)", width: 4, opacity: 1 },
  { colour: "var(--s-c1)", width: 4, opacity: 1 },
  { colour: "var(--s-c2)", width: 4, opacity: 1 },
  { colour: "var(--s-c3)", width: 4, opacity: 1 },
  { colour: "#ffd43b", width: 26, opacity: 0.38 },
] as const;

const MOST_POINTS = 1000;
// Ink lengthens the board, but no stroke may make it endless.
const DEEPEST = 20_000;

export interface Stroke {
  personId: string;
  pen: number;
  /** x and y by turns. */
  points: number[];
}

/** The strokes that are left after every undo and clear. */
export function strokesOf(ink: readonly Ink[]): Stroke[] {
  let strokes: Stroke[] = [];
  for (const { personId, kind } of ink) {
    if (kind.case === "stroke") strokes.push({ personId, pen: kind.value.pen, points: kind.value.points });
    else if (kind.case === "clear") strokes = [];
    else if (kind.case === "undo") {
      const last = strokes.findLastIndex((stroke) => stroke.personId === personId);
      if (last >= 0) strokes.splice(last, 1);
    }
  }
  return strokes;
}

/** How far down the board the ink reaches, with a margin. */
export function depthOf(strokes: Stroke[]): number {
  let depth = 0;
  for (const { points } of strokes) depth = Math.max(depth, ...points.filter((y, i) => i % 2 && y < DEEPEST));
  return Math.ceil(depth) + 40;
}

/** A pointer's trail as few enough numbers to send. They are quarters, which a float carries unchanged. */
export function pack(trail: Point[]): number[] {
  let kept = simplify(trail, 0.5, true);
  for (let tolerance = 1; kept.length > MOST_POINTS; tolerance *= 1.5) kept = simplify(kept, tolerance, true);
  return kept.flatMap(({ x, y }) => [Math.round(x * 4) / 4, Math.round(y * 4) / 4]);
}

export function pathOf(points: number[]): string {
  // The empty last step gives a lone point a round dot.
  return `M${points.join(" ")}h0`;
}
