import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { figure, type Outline, sampled } from "../../gallery/build";
import { BlockSchema, type Figure, Figure_Shape_Kind as Kind } from "../../gen/classmesh/v1/block_pb";
import { seeded } from "../random";
import { drawFigure } from "./labels";

const ROOM = { width: 580, height: 420 };
const make = (axes: boolean, shapes: Outline[]) =>
  create(BlockSchema, figure(axes, shapes)).kind.value as Figure;

test("without axes a circle is round", () => {
  const { area } = drawFigure(make(false, [[Kind.CIRCLE, "", [5, 5], 2]]), [], ROOM, 1);
  expect(area.width).toBeCloseTo(area.height);
});

test("a pole breaks a curve and does not flatten it", () => {
  const shapes: Outline[] = [[Kind.CURVE, "", sampled((x) => 1 / x, -4, 4)]];
  const { traces, axes } = drawFigure(make(true, shapes), [], ROOM, 1);
  expect(traces[0]).toHaveLength(2);
  expect(axes?.y.map(({ text }) => text)).toEqual(["−3", "−2", "−1", "0", "1", "2", "3"]);
});

test("labels stay inside, and clear of each other and of every line", () => {
  const random = seeded("figures");
  const faults: string[] = [];
  for (let n = 0; n < 100; n++) {
    const shapes = Array.from({ length: random.int(1, 10) }, (): Outline => {
      const kind = random.int(Kind.POINT, Kind.CIRCLE);
      return [kind, "label", Array.from({ length: 6 }, () => random.int(-3, 3)), random.int(1, 3)];
    });
    const sizes = shapes.map(() => ({ width: random.int(15, 150), height: random.pick([28, 28, 54]) }));
    const { labels, traces, width, height } = drawFigure(make(n % 2 === 0, shapes), sizes, ROOM, 1.2);
    const dots = traces.flat().flatMap((run) =>
      run.slice(1).flatMap((b, i) => {
        const a = run[i] ?? b;
        const count = Math.ceil(Math.hypot(b.x - a.x, b.y - a.y) / 3);
        return Array.from({ length: count }, (_, t) => ({
          x: a.x + ((b.x - a.x) * t) / count,
          y: a.y + ((b.y - a.y) * t) / count,
          width: 0,
          height: 0,
        }));
      }),
    );
    const placed = labels.filter((label) => label !== undefined);
    if (placed.length < shapes.length) faults.push(`${n}: a label is missing`);
    for (const a of placed) {
      if (a.x < 0 || a.y < 0 || a.x + a.width > width || a.y + a.height > height)
        faults.push(`${n}: outside`);
      const meets = (b: typeof a) =>
        a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      if (placed.some(meets) || dots.some(meets)) faults.push(`${n}: overlap`);
    }
  }
  expect(faults).toEqual([]);
});
