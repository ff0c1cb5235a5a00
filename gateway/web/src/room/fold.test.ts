import { fromJson, type JsonValue } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import vectors from "../../../../tests/room/fold_vectors.json";
import { RoomEventSchema } from "../gen/classmesh/v1/room_pb";
import { EMPTY_ROOM, fold, textOf } from "./fold";

const play = (events: unknown[]) =>
  events.map((event) => fromJson(RoomEventSchema, event as JsonValue)).reduce(fold, EMPTY_ROOM);

test.each(vectors)("agrees with the server: $name", ({ events, state: expected }) => {
  const state = play(events);
  const reached: Record<string, unknown> = {
    position: [state.position.sceneNumber, state.position.cueIndex],
    questions: Object.fromEntries(state.questions.map(({ id, status }) => [id, status])),
    turns: Object.fromEntries(state.turns.map((turn) => [turn.id, textOf(turn)])),
    floor: state.floor ?? null,
    returned: state.returned,
    waiting: state.waiting,
    held: state.held,
    discussion: state.discussion?.id ?? null,
    unplayed: state.unplayed,
  };
  expect(Object.fromEntries(Object.keys(expected).map((key) => [key, reached[key]]))).toEqual(expected);
});

test("a draft stops at a lost delta rather than show words with a hole in them", () => {
  const state = play([
    { turnId: "t", turnGranted: { agentId: "teacher" } },
    { turnId: "t", textDelta: { index: 0, text: "It is " } },
    { turnId: "t", textDelta: { index: 2, text: "safe." } },
  ]);
  expect(state.turns[0]?.draft).toBe("It is ");
});

test("an undo takes back one's own last stroke, and a clear only that scene's", () => {
  const ink = (personId: string, sceneNumber: number, kind: object) => ({
    inked: { personId, sceneNumber, ...kind },
  });
  const stroke = (pen: number) => ({ stroke: { pen } });
  const drawn = [
    ink("a", 1, stroke(1)),
    ink("a", 1, stroke(2)),
    ink("b", 1, stroke(3)),
    ink("a", 2, stroke(4)),
  ];
  const pens = (last: object) =>
    play([...drawn, last]).ink.map(({ kind }) => kind.case === "stroke" && kind.value.pen);
  expect(pens(ink("a", 1, { undo: true }))).toEqual([1, 3, 4]);
  expect(pens(ink("a", 1, { clear: true }))).toEqual([4]);
});

test("a changed vote counts once, and the host's poll is open until the host goes on", () => {
  const vote = (choice: number) => ({ voted: { pollId: "p", personId: "a", choice } });
  const events = [
    { pollStarted: { id: "p" } },
    vote(0),
    vote(1),
    { moved: { position: { sceneNumber: 1 } } },
  ];
  expect(play(events)).toMatchObject({ poll: { id: "p" }, votes: [{ choice: 1 }] });
  expect(play([...events, { resultsShown: {} }]).poll).toBeUndefined();
  expect(play([...events, { moved: { position: { sceneNumber: 2 } } }]).poll).toBeUndefined();
});
