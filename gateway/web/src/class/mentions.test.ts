import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { AgentSchema } from "../gen/classmesh/v1/agent_pb";
import { mentionAt } from "./mentions";

const CAST = [{ name: "Ms Rivera", skills: ["leaves"] }, { name: "Leo" }, { name: "小明" }].map((agent) =>
  create(AgentSchema, agent),
);

test.each([
  ["@le", ["Leo", "Ms Rivera"]],
  ["Why, @riv", ["Ms Rivera"]],
  ["请问＠小", ["小明"]],
  ["sam@le", []],
  ["@Leo why", []],
])("%s offers %j", (text, names) => {
  expect(mentionAt(text, text.length, CAST).agents.map(({ name }) => name)).toEqual(names);
});
