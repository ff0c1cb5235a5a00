import { fromJson, type JsonValue } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import vectors from "../../../../tests/room/fold_vectors.json";
import { RoomEventSchema } from "../gen/classmesh/v1/room_pb";
import { EMPTY_ROOM, fold, textOf } from "./fold";

const play = (events: unknown[]) =>
  events.map((event) => fromJson(RoomEventSchema, event as JsonValue)).reduce(fold, EMPTY_ROOM);

test.each(vectors)("agrees with the server: $name", ({ events, state: expected }) => {
  const state = play(events);
  expect({
    position: [state.position.sceneNumber, state.position.cueIndex],
    questions: Object.fromEntries(state.questions.map(({ id, status }) => [id, status])),
    turns: Object.fromEntries(state.turns.map((turn) => [turn.id, textOf(turn)])),
    floor: state.floor ?? null,
    returned: state.returned,
  }).toEqual(expected);
});

test("a draft stops at a lost delta rather than show words with a hole in them", () => {
  const state = play([
    { turnId: "t", turnGranted: { agentId: "teacher" } },
    { turnId: "t", textDelta: { index: 0, text: "It is " } },
    { turnId: "t", textDelta: { index: 2, text: "safe." } },
  ]);
  expect(state.turns[0]?.draft).toBe("It is ");
});
