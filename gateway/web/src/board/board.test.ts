import { create, fromJson, type JsonValue } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import vectors from "../../../../tests/room/board_vectors.json";
import { generate } from "../gallery/generate";
import { type BoardChange, BoardChangeSchema, CueSchema } from "../gen/classmesh/v1/cue_pb";
import { InkSchema } from "../gen/classmesh/v1/room_pb";
import { seeded } from "../slide/random";
import { applyChange, boardAt, EMPTY_BOARD } from "./board";
import { WIDTH } from "./footprint";
import { pack, strokesOf } from "./ink";
import { layOut } from "./layout";

const change = (json: unknown) => fromJson(BoardChangeSchema, json as JsonValue);
const draw = (id: string) => change({ draw: { id, text: { text: id } } });
const cue = (value: BoardChange) =>
  create(CueSchema, { kind: { case: "action", value: { kind: { case: "board", value } } } });

test.each(vectors)("agrees with the server: $name", ({ changes, state }) => {
  const { open, blocks } = changes.map(change).reduce(applyChange, EMPTY_BOARD);
  const written = blocks.map(({ id, kind }) => [
    id,
    kind.case === "code" ? kind.value.source : kind.case === "text" && kind.value.text,
  ]);
  expect({ open, blocks: written }).toEqual(state);
});

test("live turns draw where they stopped the lecture", () => {
  const narration = ["a", "b", "c"].map(draw).map(cue);
  const ids = (index: number) =>
    boardAt(narration, index, [[1, [cue(draw("x"))]]]).blocks.map(({ id }) => id);
  expect([ids(0), ids(2)]).toEqual([["x"], ["a", "x", "b"]]);
});

test("an undone clear puts each block back in its place", () => {
  const changes = [
    draw("a"),
    draw("b"),
    change({ delete: "a" }),
    change({ command: 3 }),
    change({ command: 4 }),
  ];
  const states = layOut(changes.reduce(applyChange, EMPTY_BOARD));
  expect(states.at(-1)?.map(({ x, y }) => [x, y])).toEqual([[states[2]?.[1]?.x, states[2]?.[1]?.y]]);
});

test("whatever is drawn, replaced, deleted or undone, no block overlaps another or moves", () => {
  const random = seeded("layout");
  let board = EMPTY_BOARD;
  for (let i = 0; i < 400; i++) {
    const { content } = generate(i).scene;
    const id = `b${random.int(1, 30)}`;
    const block = content.case === "slide" ? content.value.blocks[0] : undefined;
    if (!block) throw new Error("A generated slide has blocks");
    const drawn = create(BoardChangeSchema, { kind: { case: "draw", value: { ...block, id } } });
    board = applyChange(
      board,
      random.pick([drawn, drawn, drawn, change({ delete: id }), change({ command: 4 })]),
    );
  }
  const states = layOut(board);
  const faults = states.flatMap((state, s) =>
    state.filter((a) => {
      const was = states[s - 1]?.find(({ block }) => block === a.block) ?? a;
      const meets = (b: typeof a) =>
        a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      return was.x !== a.x || was.y !== a.y || a.x + a.width > WIDTH || state.some(meets);
    }),
  );
  expect(states.length).toBeGreaterThan(300);
  expect(faults).toEqual([]);
});

test("a long scribble is cut down to what a stroke may hold, and keeps its ends", () => {
  const random = seeded("scribble");
  const trail = Array.from({ length: 4000 }, (_, i) => ({ x: i / 4, y: random.int(0, 60) }));
  const points = pack(trail);
  expect(points.length).toBeLessThanOrEqual(2000);
  expect([points[0], points.at(-2)]).toEqual([0, 999.75]);
});

test("undo takes back only that person's stroke", () => {
  const ink = [
    { personId: "ann", stroke: { points: [1, 1] } },
    { personId: "bo", stroke: { points: [2, 2] } },
    { personId: "ann", undo: true },
    { personId: "ann", undo: true },
  ].map((json) => fromJson(InkSchema, json as unknown as JsonValue));
  expect(strokesOf(ink).map(({ personId }) => personId)).toEqual(["bo"]);
});
