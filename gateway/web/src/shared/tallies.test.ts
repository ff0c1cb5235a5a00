import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { PollSchema } from "../gen/classmesh/v1/cue_pb";
import { AttemptSchema, Mark_State } from "../gen/classmesh/v1/learning_service_pb";
import { SceneSchema } from "../gen/classmesh/v1/lesson_pb";
import { MemberSchema, VotedSchema } from "../gen/classmesh/v1/room_pb";
import { EMPTY_ROOM } from "../room/state";
import { pollResults, quizResults } from "./tallies";

test("a poll counts only the pupils who are there, and keeps its key until it is shown", () => {
  const members = ["ana", "ben", "gone"].map((personId) =>
    create(MemberSchema, { personId, removed: personId === "gone" }),
  );
  const votes = ["ana", "gone", "host"].map((personId) =>
    create(VotedSchema, { personId, pollId: "p", choice: 1 }),
  );
  const poll = create(PollSchema, { id: "p", options: ["A", "B"], key: { choice: 0 } });
  const room = { ...EMPTY_ROOM, members, votes };
  expect(pollResults(room, poll, false).tallies).toMatchObject([{ counts: [0, 1], total: 1, right: [] }]);
  expect(pollResults(room, poll, true).tallies).toMatchObject([{ right: [0] }]);
});

test("a quiz's counts say nothing of its keys until they are shown", () => {
  const choice = { id: "c", options: ["A", "B", "C"], points: 1, key: { choices: [0, 2] } };
  const gap = { id: "g", points: 2, key: { text: "starch" } };
  const scene = create(SceneSchema, { content: { case: "quiz", value: { questions: [choice, gap] } } });
  const attempt = (choices: number[], text: string, score?: number) =>
    create(AttemptSchema, {
      marks: [
        { question: choice, answer: { choices } },
        {
          question: gap,
          answer: { text },
          score,
          state: score === undefined ? Mark_State.AWAITING_TEACHER : Mark_State.MARKED,
        },
      ],
    });
  const attempts = [
    attempt([0, 2], "starch", 2),
    attempt([0], "sugar", 0),
    attempt([], "hm"),
    attempt([], "", 0),
  ];
  const verdicts = ["Right", "Partly", "Wrong", "Waiting"];
  expect(quizResults(scene, attempts, false, verdicts).tallies).toMatchObject([
    { counts: [2, 0, 1], total: 2, right: [] },
    { options: [], counts: [], total: 3 },
  ]);
  expect(quizResults(scene, attempts, true, verdicts).tallies).toMatchObject([
    { right: [0, 2] },
    { options: ["Right: starch", "Wrong", "Waiting"], counts: [1, 1, 1] },
  ]);
});
