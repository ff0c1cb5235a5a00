// Scales a figure's own plane to a box of pixels.
import { extent, nice, quantile, ticks } from "d3-array";
import { type Figure, type Figure_Shape, Figure_Shape_Kind as Kind } from "../../gen/classmesh/v1/block_pb";
import type { Size } from "../useSize";
import { formatValue } from "./chartOption";
import type { Point } from "./graph";

/** A box, by its top left corner. */
export interface Rect extends Point, Size {}
export interface Tick {
  at: number;
  text: string;
}
export interface Plane {
  /** Where shapes may be. */
  area: Rect;
  /** Each shape, as unbroken runs of points. */
  traces: Point[][][];
  axes?: { origin: Point; x: Tick[]; y: Tick[] };
}
type Range = [low: number, high: number];

// The widest digit of a tick's number.
const DIGIT = 10.5;
const CIRCLE_SIDES = 120;

function runsOf({ kind, points, radius }: Figure_Shape): Point[][] {
  const runs: Point[][] = [[]];
  for (const point of points) {
    if (Number.isFinite(point.x) && Number.isFinite(point.y)) runs.at(-1)?.push(point);
    else runs.push([]);
  }
  const [first] = runs.flat();
  if (!first) return [];
  if (kind === Kind.POINT) return [[first]];
  if (kind === Kind.POLYGON) return [[...runs.flat(), first]];
  if (kind !== Kind.CIRCLE) return runs.filter((run) => run.length);
  const rim = Array.from({ length: CIRCLE_SIDES + 1 }, (_, i) => {
    const angle = (i / CIRCLE_SIDES) * 2 * Math.PI;
    return { x: first.x + radius * Math.sin(angle), y: first.y + radius * Math.cos(angle) };
  });
  return Number.isFinite(radius) ? [rim] : [];
}

/** The heights that must be in view. Beside a gap a curve may shoot off, which would flatten the rest of it. */
function heightsOf(runs: Point[][]): number[] {
  const all = runs.flat().map(({ y }) => y);
  if (runs.length < 2 || all.length < 20) return all;
  const [low = 0, high = 0] = [quantile(all, 0.1), quantile(all, 0.9)];
  const spread = high - low || Number.POSITIVE_INFINITY;
  return all.filter((y) => y >= low - spread && y <= high + spread);
}

function widen([low, high]: Range, by: number): Range {
  return high - low > Math.abs(low) * 1e-9 ? [low, high] : [low - by, high + by];
}

function axis(range: Range, count: number): { range: Range; values: number[] } {
  let [low, high] = widen(range, Math.abs(range[0]) / 2 || 1);
  // An origin that is close by belongs in the picture.
  if (low > 0 && low < (high - low) / 2) low = 0;
  if (high < 0 && -high < (high - low) / 2) high = 0;
  const rounded = nice(low, high, count * 2);
  return { range: rounded, values: ticks(...rounded, count) };
}

const tickText = (value: number) => formatValue(value || 0).replace("-", "−");
const tickWidth = (values: number[]) => Math.max(...values.map((value) => tickText(value).length)) * DIGIT;
const along = ([low, high]: Range, value: number) => (value - low) / (high - low);

/** `margin` is the room to keep for labels around a figure without axes. */
export function planeOf({ shapes, axes }: Figure, room: Size, margin: Size): Plane {
  const runs = shapes.map(runsOf);
  if (!runs.flat().length) throw new Error("The figure has no points");
  let xs = extent(runs.flat(2), ({ x }) => x) as Range;
  let ys = extent(runs.flatMap(heightsOf)) as Range;
  let area: Rect;
  let marks: { x: number[]; y: number[] } | undefined;

  if (axes) {
    const y = axis(ys, Math.max(2, Math.floor(room.height / 70)));
    const widest = tickWidth(axis(xs, 8).values);
    const left = Math.max(tickWidth(y.values) + 14, widest / 2 + 4);
    const width = room.width - left - Math.max(18, widest / 2 + 4);
    // Nice ticks can be half as many again as were asked for.
    const x = axis(xs, Math.max(1, Math.min(10, Math.floor(width / (widest * 1.6 + 30)))));
    area = { x: left, y: 18, width, height: room.height - 54 };
    [xs, ys, marks] = [x.range, y.range, { x: x.values, y: y.values }];
  } else {
    const least = Math.max(xs[1] - xs[0], ys[1] - ys[0]) / 100 || 1;
    [xs, ys] = [widen(xs, least), widen(ys, least)];
    const [across, up] = [xs[1] - xs[0], ys[1] - ys[0]];
    const scale = Math.min((room.width - 2 * margin.width) / across, (room.height - 2 * margin.height) / up);
    const [width, height] = [across * scale, up * scale];
    area = { x: (room.width - width) / 2, y: (room.height - height) / 2, width, height };
  }

  const px = (x: number) => area.x + along(xs, x) * area.width;
  // Far enough off the plane to keep a line's slope, and near enough to be drawn exactly.
  const py = (y: number) => area.y + (1 - Math.max(-20, Math.min(20, along(ys, y)))) * area.height;
  const nearestZero = ([low, high]: Range) => Math.max(low, Math.min(high, 0));
  return {
    area,
    traces: runs.map((shape) => shape.map((run) => run.map(({ x, y }) => ({ x: px(x), y: py(y) })))),
    axes: marks && {
      origin: { x: px(nearestZero(xs)), y: py(nearestZero(ys)) },
      x: marks.x.map((value) => ({ at: px(value), text: tickText(value) })),
      y: marks.y.map((value) => ({ at: py(value), text: tickText(value) })),
    },
  };
}
