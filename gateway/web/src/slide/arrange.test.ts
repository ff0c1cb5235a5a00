import { expect, test } from "vitest";
import { generate } from "../gallery/generate";
import { arrange, cardColumns } from "./arrange";
import { largestFitting } from "./fit";

test("every block is placed once, whatever the layout", () => {
  const looks = new Set<string>();
  for (let index = 0; index < 1000; index++) {
    const { scene } = generate(index);
    const { content } = scene;
    if (content.case !== "slide") throw new Error("Expected a slide");
    const { look, columns, foot } = arrange(content.value, scene);
    looks.add(look);
    expect([...columns.flat(), ...foot].map((block) => block.id).sort()).toEqual(
      content.value.blocks.map((block) => block.id),
    );
    expect(columns.every((column) => column.length)).toBe(true);
  }
  expect(looks.size).toBe(9);
});

test("cards come in nearly even rows", () => {
  expect([1, 2, 3, 4, 5, 6, 7, 8, 9].map(cardColumns)).toEqual([1, 2, 3, 2, 3, 3, 4, 4, 3]);
});

test.each([
  [40, 30],
  [17.7, 17.5],
  [1, 3],
])("with room for size %d, fitting picks %d", (room, expected) => {
  expect(largestFitting(3, 30, (size) => size <= room)).toBe(expected);
});
