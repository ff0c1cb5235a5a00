// What the player's tests share.

import { fromJson, type JsonValue } from "@bufbuild/protobuf";
import { expect } from "vitest";
import { LessonSchema } from "../gen/classmesh/v1/lesson_pb";
import { RoomEventSchema } from "../gen/classmesh/v1/room_pb";
import { EMPTY_ROOM, fold } from "../room/fold";
import { Leader, type LeaderSetup, type Report } from "./leader";
import type { Player, Setup } from "./player";
import { type Hooks, realClock, type Sound } from "./ports";

export const say = (text: string) => ({ speech: { text, spoken: text, agentId: "teacher" } });
export const spot = (target: string) => ({ action: { spotlight: { target } } });
export const laser = (target: string) => ({ action: { laser: { target } } });
export const scene = (number: number, narration: JsonValue[], more = {}) => ({
  number,
  kind: "KIND_SLIDE",
  state: "STATE_READY",
  narration,
  ...more,
});
export const lessonOf = (...scenes: JsonValue[]) =>
  fromJson(LessonSchema, { sceneCount: scenes.length, scenes });
export const FIRST = scene(1, [say("A"), spot("b1"), say("B"), laser("b2"), say("C")]);
export const LESSON = lessonOf(FIRST, scene(2, [say("D")]), scene(3, [say("Quiz")], { kind: "KIND_QUIZ" }));

export const asked = (questionId: string, heard?: Report["heard"]) => ({
  requestId: questionId,
  asked: { questionId, ...(heard && { heard }) },
});
export const granted = (turnId: string, ...questionIds: string[]) => ({
  turnId,
  turnGranted: { agentId: "teacher", questionIds },
});
export const cue = (turnId: string, cueIndex: number, body: object) => ({ turnId, cueIndex, ...body });
export const ended = (turnId: string, how = "COMPLETED") => ({
  turnId,
  turnEnded: { outcome: `OUTCOME_${how}` },
});
export const RETURNED = { floorReturned: {} };
export const ANSWER = [asked("q"), granted("t", "q"), cue("t", 0, say("X")), cue("t", 1, say("Y"))];

export const roomOf = (history: JsonValue[], from = EMPTY_ROOM) =>
  history.map((event) => fromJson(RoomEventSchema, event)).reduce(fold, from);

/** A player with a sound that notes what it is told, and ends a sentence when the test says so. */
export function rig<P extends Player>(make: (setup: Setup) => P, history: JsonValue[] = []) {
  const said: string[] = [];
  const prepared = new Set<string>();
  const output: { hooks?: Hooks; running: boolean; fromMs?: number } = { running: false };
  const sound: Sound = {
    prepare: ({ text }) => void prepared.add(text),
    say({ text }, hooks, fromMs) {
      expect(output.hooks, "two sentences at once").toBeUndefined();
      said.push(text);
      Object.assign(output, { hooks, running: true, fromMs });
    },
    pause: () => Object.assign(output, { running: false }),
    resume: () => Object.assign(output, { running: true }),
    stop: () => Object.assign(output, { hooks: undefined, running: false }),
    setSpeed() {},
  };
  let room = roomOf(history);
  const player = make({ sound, clock: realClock, lesson: LESSON, room });
  player.play();
  const finish = (sentences = 1) => {
    for (let n = 0; n < sentences; n++) {
      const { hooks } = output;
      sound.stop();
      hooks?.ended();
    }
  };
  const receive = (...events: JsonValue[]) => {
    for (const event of events) {
      room = roomOf([event], room);
      player.setRoom(room);
    }
  };
  return { player, view: player.view.get, room: () => room, said, prepared, output, finish, receive };
}

export function start(history: JsonValue[] = [], more: Partial<LeaderSetup> = {}) {
  const reports: Report[] = [];
  const finished: string[] = [];
  const told = {
    report: (report: Report) => reports.push(report),
    finished: (id: string) => finished.push(id),
  };
  const make = (setup: Setup) => new Leader({ ...setup, ...told, canDiscuss: () => true, ...more });
  return { ...rig(make, history), reports, finished };
}
