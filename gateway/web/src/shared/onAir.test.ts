import { expect, test } from "vitest";
import { ANSWER, lessonOf, roomOf, say, scene } from "../player/rig";
import { heardIn, pollOnAir } from "./onAir";

const JOINED = { memberChanged: { personId: "bo" } };
const beat = (cueCount: number) => ({ beat: { onAir: { turnId: "t", cueCount } } });

test("what was heard follows the beat, as far as the turn has been written", () => {
  expect(heardIn(roomOf([JOINED, ...ANSWER, beat(1)]))).toEqual({ turnId: "t", cueCount: 1 });
  expect(heardIn(roomOf([JOINED, ...ANSWER, beat(3)]))).toEqual({ turnId: "t", cueCount: 2 });
});

test("a beat that is out of date trims nothing", () => {
  const left = { memberChanged: { personId: "bo", removed: true } };
  for (const since of [left, { turnId: "t", turnPlayed: {} }])
    expect(heardIn(roomOf([JOINED, ...ANSWER, beat(1), since]))).toBeUndefined();
});

test("the lecture's poll is known before anyone has voted", () => {
  const lesson = lessonOf(scene(1, [say("A"), { action: { poll: { id: "p" } } }]));
  const at = (cueIndex: number) => roomOf([JOINED, { beat: { position: { sceneNumber: 1, cueIndex } } }]);
  expect([0, 1].map((cueIndex) => pollOnAir(at(cueIndex), lesson)?.id)).toEqual([undefined, "p"]);
});
