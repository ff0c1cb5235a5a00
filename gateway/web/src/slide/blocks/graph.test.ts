import { expect, test } from "vitest";
import { seeded } from "../random";
import { drawGraph, overlaps, singleFile } from "./graph";

const NO_LABEL = { width: 0, height: 0 };
const link = (source: number, target: number) => ({ source, target, label: NO_LABEL });
const boxes = (count: number) => Array.from({ length: count }, () => ({ width: 120, height: 50 }));
const distinct = (values: number[]) => new Set(values.map(Math.round)).size;

test("finds a chain or a loop, and nothing else", () => {
  expect(singleFile(3, [link(0, 1), link(2, 0)])).toEqual([2, 0, 1]);
  expect(singleFile(3, [link(0, 2), link(2, 1), link(1, 0)])).toEqual([0, 2, 1]);
  expect(singleFile(3, [link(0, 1), link(0, 2)])).toBeUndefined();
  expect(singleFile(4, [link(0, 1), link(1, 0), link(2, 3), link(3, 2)])).toBeUndefined();
});

test("a chain runs the way its room does", () => {
  const chain = [link(0, 1), link(1, 2)];
  expect(
    distinct(drawGraph(boxes(3), chain, { width: 900, height: 200 }, 1).nodes.map((node) => node.y)),
  ).toBe(1);
  expect(
    distinct(drawGraph(boxes(3), chain, { width: 200, height: 900 }, 1).nodes.map((node) => node.x)),
  ).toBe(1);
});

test("nodes never overlap, and the drawing fits its room", () => {
  const random = seeded("graphs");
  for (let round = 0; round < 90; round++) {
    const count = random.int(1, 9);
    const nodes = boxes(count).map(() => ({ width: random.int(50, 190), height: random.int(50, 110) }));
    const links = nodes.map((_, i) => link(i, round % 3 ? (i + 1) % count : random.int(0, count - 1)));
    const room = { width: random.int(300, 1100), height: random.int(200, 900) };
    const drawing = drawGraph(nodes, round % 3 === 1 ? links.slice(1) : links, room, 1.4);
    expect(drawing.width * drawing.scale).toBeLessThan(room.width + 0.01);
    expect(drawing.height * drawing.scale).toBeLessThan(room.height + 0.01);
    for (const [i, node] of drawing.nodes.entries()) {
      expect(drawing.nodes.slice(i + 1).some((other) => overlaps(node, other))).toBe(false);
    }
  }
}, 60_000);
