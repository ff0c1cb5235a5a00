// Finds each of a figure's labels a place that is clear of its lines and of the other labels.
import { type Figure, Figure_Shape_Kind as Kind } from "../../gen/classmesh/v1/block_pb";
import type { Size } from "../useSize";
import type { Point } from "./graph";
import { type Plane, planeOf, type Rect } from "./plane";

export interface Label extends Rect {
  /** What it names, when it had to stand too far off for that to be plain. */
  leader?: Point;
}
export interface LabelledPlane extends Plane, Size {
  labels: (Label | undefined)[];
  /** What the whole must be scaled by to fit its room. */
  scale: number;
}

const CELL = 4;
const NEAR = [9, 15, 24];
const FAR = [40, 60, 90, 130, 180, 250, 340, 460];
const DIRECTIONS = Array.from({ length: 16 }, (_, i) => ({
  x: Math.cos((i * Math.PI) / 8),
  y: Math.sin((i * Math.PI) / 8),
}));
const ATTEMPTS = 12;

const between = (a: Point, b: Point, t: number) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });
const middle = ({ x, y, width, height }: Rect) => ({ x: x + width / 2, y: y + height / 2 });
const holds = (box: Rect, { x, y }: Point) =>
  x >= box.x - 0.5 && y >= box.y - 0.5 && x <= box.x + box.width + 0.5 && y <= box.y + box.height + 0.5;

/** Points along a run, close enough together to touch every cell that it crosses. */
function dotsOf(run: Point[]): Point[] {
  return run.flatMap((point, i) => {
    const next = run[i + 1] ?? point;
    const count = Math.ceil((Math.hypot(next.x - point.x, next.y - point.y) * 2) / CELL) || 1;
    return Array.from({ length: count }, (_, n) => between(point, next, n / count));
  });
}

/** Which parts of a picture are taken. */
class Grid {
  private readonly columns: number;
  private readonly cells: Uint8Array;

  constructor({ width, height }: Size) {
    this.columns = Math.ceil(width / CELL) + 1;
    this.cells = new Uint8Array(this.columns * (Math.ceil(height / CELL) + 1));
  }

  private *rows({ x, y, width, height }: Rect) {
    const [left, right] = [Math.max(0, Math.floor(x / CELL)), Math.floor((x + width) / CELL) + 1];
    for (let row = Math.max(0, Math.floor(y / CELL)); row <= (y + height) / CELL; row++) {
      yield this.cells.subarray(row * this.columns + left, row * this.columns + right);
    }
  }

  take({ x, y }: Point, { width, height }: Size, gap: number) {
    const box = { x: x - gap, y: y - gap, width: width + 2 * gap, height: height + 2 * gap };
    for (const row of this.rows(box)) row.fill(1);
  }

  isFree(box: Rect): boolean {
    for (const row of this.rows(box)) if (row.includes(1)) return false;
    return true;
  }
}

function centreOf(dots: Point[]): Point {
  const mean = (axis: "x" | "y") => dots.reduce((sum, dot) => sum + dot[axis], 0) / dots.length;
  return { x: mean("x"), y: mean("y") };
}

function* places(kind: Kind, dots: Point[], size: Size, centre: Point): Generator<Label> {
  const around = ({ x, y }: Point) => ({ x: x - size.width / 2, y: y - size.height / 2, ...size });
  const closed = kind === Kind.POLYGON || kind === Kind.CIRCLE;
  if (closed) {
    const inside = centreOf(dots);
    const reach = Math.min(...dots.map((dot) => Math.hypot(dot.x - inside.x, dot.y - inside.y)));
    yield around(inside);
    for (const { x, y } of DIRECTIONS) {
      yield around({ x: inside.x + (x * reach) / 2, y: inside.y - (y * reach) / 2 });
    }
  }
  const shares = kind === Kind.CURVE || closed ? [0.88, 0.7, 0.12, 0.5, 0.3] : [0.5, 0.35, 0.65];
  const anchors = new Set(shares.flatMap((share) => dots[Math.floor(dots.length * share)] ?? []));
  for (const gaps of [NEAR, FAR]) {
    for (const anchor of anchors) {
      // Square to the line, and outwards, as a hand would write them.
      const ahead = dots[dots.indexOf(anchor) + 1] ?? anchor;
      const outwards = ({ x, y }: Point) =>
        x * (anchor.x - centre.x) +
        y * (anchor.y - centre.y - 1) -
        200 * Math.abs(x * (ahead.x - anchor.x) + y * (ahead.y - anchor.y));
      const directions = DIRECTIONS.toSorted((a, b) => outwards(b) - outwards(a));
      for (const gap of gaps) {
        for (const { x, y } of directions) {
          const reach = Math.min(size.width / 2 / Math.abs(x), size.height / 2 / Math.abs(y)) + gap;
          const box = around({ x: anchor.x + x * reach, y: anchor.y + y * reach });
          yield gaps === FAR ? { ...box, leader: anchor } : box;
        }
      }
    }
  }
}

function place(figure: Figure, plane: Plane, sizes: Size[], room: Size, avoidLines: boolean) {
  const { area, axes, traces } = plane;
  const bounds = axes ? area : { x: 2, y: 2, width: room.width - 4, height: room.height - 4 };
  const dots = traces.map((runs) => runs.flatMap(dotsOf).filter((dot) => holds(area, dot)));
  const grid = new Grid(room);
  const dot = { width: 0, height: 0 };
  if (avoidLines) {
    figure.shapes.forEach(({ kind }, i) => {
      for (const point of dots[i] ?? []) grid.take(point, dot, 1);
      const end = dots[i]?.at(-1);
      if (end && (kind === Kind.POINT || kind === Kind.ARROW)) grid.take(end, dot, 7);
    });
    if (axes) {
      grid.take({ x: area.x, y: axes.origin.y }, { ...dot, width: area.width }, 1);
      grid.take({ x: axes.origin.x, y: area.y }, { ...dot, height: area.height }, 1);
    }
  }

  const labels: (Label | undefined)[] = [];
  // Points have the fewest places to choose from, so they choose first.
  for (const [i, { kind, label }] of [...figure.shapes.entries()].sort(([, a], [, b]) => a.kind - b.kind)) {
    const [size, own] = [sizes[i], dots[i]];
    if (!label || !size) continue;
    for (const box of places(kind, own?.length ? own : [middle(area)], size, middle(area))) {
      const corner = { x: box.x + box.width, y: box.y + box.height };
      if (!holds(bounds, box) || !holds(bounds, corner) || !grid.isFree(box)) continue;
      grid.take(box, box, 2);
      labels[i] = box;
      break;
    }
    if (!labels[i]) return undefined;
  }
  return labels;
}

/** Where labels find no place at `largest`, the plane is drawn bigger around them and the whole scaled down. */
export function drawFigure(figure: Figure, sizes: Size[], box: Size, largest: number): LabelledPlane {
  const most = (side: keyof Size) => Math.max(0, ...sizes.map((size) => size[side])) + 16;
  const first = Math.min(largest, box.width / 260, box.height / 170);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const scale = first * 0.86 ** attempt;
    const room = { width: box.width / scale, height: box.height / scale };
    const plane = planeOf(figure, room, {
      width: Math.min(most("width"), room.width * 0.2),
      height: Math.min(most("height"), room.height * 0.16),
    });
    // A plane that is full of lines never has a clear place, so at length labels may cover lines.
    const labels = place(figure, plane, sizes, room, attempt < 6);
    if (labels) return { ...plane, ...room, labels, scale };
  }
  throw new Error("The figure has too many labels");
}
