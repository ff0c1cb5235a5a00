import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { type Lesson, LessonSchema } from "../gen/classmesh/v1/lesson_pb";
import { merge } from "./lessons";

const at = (revision: bigint, sceneCount: number, ...scenes: [string, number][]) =>
  create(LessonSchema, {
    revision,
    sceneCount,
    scenes: scenes.map(([id, number]) => ({ id, number, revision })),
  });
const summary = ({ revision, scenes }: Lesson) => [revision, ...scenes.map((s) => `${s.id}@${s.revision}`)];

test("an update that arrives late adds its scenes and undoes nothing", () => {
  const updates = [at(1n, 2, ["a", 1], ["b", 2]), at(3n, 2, ["b", 2]), at(2n, 2, ["a", 1], ["b", 2])];
  expect(summary(updates.reduce(merge))).toEqual([3n, "a@2", "b@3"]);
});

test("an outline that is written again replaces the old one", () => {
  expect(summary(merge(at(1n, 2, ["a", 1], ["b", 2]), at(2n, 1, ["c", 1])))).toEqual([2n, "c@2"]);
});
