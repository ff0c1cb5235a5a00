import { fromJson, type JsonValue } from "@bufbuild/protobuf";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { LessonSchema } from "../gen/classmesh/v1/lesson_pb";
import { RoomEventSchema } from "../gen/classmesh/v1/room_pb";
import { EMPTY_ROOM, fold } from "../room/fold";
import { Player, type Report, type Setup } from "./player";
import { type Hooks, realClock, type Sound } from "./ports";

const say = (text: string) => ({ speech: { text, spoken: text, agentId: "teacher" } });
const spot = (target: string) => ({ action: { spotlight: { target } } });
const laser = (target: string) => ({ action: { laser: { target } } });
const scene = (number: number, narration: JsonValue[], more = {}) => ({
  number,
  kind: "KIND_SLIDE",
  state: "STATE_READY",
  narration,
  ...more,
});
const lessonOf = (...scenes: JsonValue[]) => fromJson(LessonSchema, { sceneCount: scenes.length, scenes });
const FIRST = scene(1, [say("A"), spot("b1"), say("B"), laser("b2"), say("C")]);
const LESSON = lessonOf(FIRST, scene(2, [say("D")]), scene(3, [say("Quiz")], { kind: "KIND_QUIZ" }));

const asked = (questionId: string, heard?: Report["heard"]) => ({
  asked: { questionId, ...(heard && { heard }) },
});
const granted = (turnId: string, id: string) => ({
  turnId,
  turnGranted: { agentId: "teacher", questionIds: [id] },
});
const cue = (turnId: string, cueIndex: number, body: object) => ({ turnId, cueIndex, ...body });
const ended = (turnId: string, how = "COMPLETED") => ({ turnId, turnEnded: { outcome: `OUTCOME_${how}` } });
const RETURNED = { floorReturned: {} };
const ANSWER = [asked("q"), granted("t", "q"), cue("t", 0, say("X")), cue("t", 1, say("Y"))];

function start(history: JsonValue[] = [], setup: Partial<Setup> = {}) {
  const said: string[] = [];
  const prepared = new Set<string>();
  const reports: Report[] = [];
  const output: { hooks?: Hooks; running: boolean } = { running: false };
  const sound: Sound = {
    prepare: ({ text }) => void prepared.add(text),
    say({ text }, hooks) {
      expect(output.hooks, "two sentences at once").toBeUndefined();
      said.push(text);
      Object.assign(output, { hooks, running: true });
    },
    pause: () => Object.assign(output, { running: false }),
    resume: () => Object.assign(output, { running: true }),
    stop: () => Object.assign(output, { hooks: undefined, running: false }),
    setSpeed() {},
  };
  let room = history.map((event) => fromJson(RoomEventSchema, event)).reduce(fold, EMPTY_ROOM);
  const player = new Player({
    sound,
    clock: realClock,
    lesson: LESSON,
    room,
    report: (r) => reports.push(r),
    ...setup,
  });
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
      room = fold(room, fromJson(RoomEventSchema, event));
      player.setRoom(room);
    }
  };
  return { player, view: player.view.get, said, prepared, reports, output, finish, receive };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("plays the lecture with its pointers, holds at a quiz, and reports each scene", () => {
  const { player, view, said, reports, finish } = start();
  expect(view().spotlight).toBeUndefined();
  finish();
  expect(view()).toMatchObject({ spotlight: "b1", caption: { text: "B" } });
  finish();
  expect(view().laser).toBe("b2");
  vi.runAllTimers();
  expect(view()).toMatchObject({ laser: undefined, spotlight: "b1" });
  for (let n = 0; n < 3; n++) {
    finish();
    vi.runAllTimers();
  }
  expect(said).toEqual(["A", "B", "C", "D", "Quiz"]);
  expect(view().phase).toBe("quiz");
  player.seek(4);
  expect(view().phase).toBe("ended");
  expect(reports.map(({ position }) => position.sceneNumber)).toEqual([2, 3, 4]);
});

test("prepares sentences ahead, across the end of a scene", () => {
  expect([...start().prepared]).toEqual(["A", "B", "C", "D"]);
});

test("a question stops the lecture at once, which picks up at that sentence after the last cue", () => {
  const { player, view, said, output, finish, receive } = start();
  finish();
  expect(player.interrupt()).toEqual({ position: { sceneNumber: 1, cueIndex: 2 } });
  expect([output.running, view().phase]).toEqual([false, "thinking"]);
  receive(
    asked("q"),
    granted("t", "q"),
    cue("t", 0, spot("b3")),
    cue("t", 1, say("X")),
    cue("t", 2, say("Y")),
  );
  receive(ended("t"), RETURNED);
  expect(view()).toMatchObject({ phase: "answer", spotlight: "b3", caption: { text: "X" } });
  finish(2);
  expect(said).toEqual(["A", "B", "X", "Y", "B"]);
  expect(view()).toMatchObject({ phase: "lecture", spotlight: "b1" });
});

test("waits for the floor when the cues run out first", () => {
  const { said, finish, receive } = start();
  receive(...ANSWER);
  finish(2);
  receive(ended("t"));
  expect(said).toEqual(["A", "X", "Y"]);
  receive(RETURNED);
  expect(said.at(-1)).toBe("A");
});

test("a second question says what was heard, and what was on its way is never played", () => {
  const { player, said, receive } = start(ANSWER);
  const { heard } = player.interrupt();
  expect(heard).toEqual({ turnId: "t", cueCount: 1 });
  receive(cue("t", 2, say("Late")), ended("t"), RETURNED, asked("q2", heard));
  receive(granted("t2", "q2"), cue("t2", 0, say("Z")));
  expect(said).toEqual(["X", "Z"]);
});

test("a question that could not be sent, or was logged before, leaves the class going", () => {
  const { player, said } = start([...ANSWER, ended("t"), RETURNED]);
  player.interrupt();
  player.questionFailed();
  player.interrupt();
  player.questionSent("q");
  expect(said).toEqual(["A", "A", "A"]);
});

test("a question between scenes holds the scene", () => {
  const { view, finish, receive } = start();
  finish(3);
  receive(asked("q"));
  vi.runAllTimers();
  expect(view()).toMatchObject({ phase: "thinking", position: { sceneNumber: 1 } });
});

test("history is not replayed, but an answer under way is, from its bookmark", () => {
  const moved = { moved: { position: { sceneNumber: 2 } } };
  const whole = [...ANSWER, ended("t"), RETURNED];
  expect(start([...whole, moved]).said).toEqual(["D"]);
  expect(start(ANSWER).said).toEqual(["X"]);
  const bookmark = { position: { sceneNumber: 1, cueIndex: 2 }, live: { turn: 0, cue: 1 } };
  expect(start(whole, { bookmark }).said).toEqual(["Y"]);
});

test("a jump gives up the answer, and finds the spotlight of its sentence", () => {
  const { player, view, said, reports } = start();
  player.seek(1, 4);
  expect(view()).toMatchObject({ spotlight: "b1", caption: { text: "C" } });
  player.skip(1);
  player.skip(-1);
  player.skip(-1);
  expect(said).toEqual(["A", "C", "D", "C", "B"]);
  expect(reports).toHaveLength(4);

  const live = start(ANSWER);
  live.player.seek(2);
  expect(live.reports[0]?.heard).toEqual({ turnId: "t", cueCount: 1 });
  live.receive(ended("t", "INTERRUPTED"), RETURNED);
  expect(live.said).toEqual(["X", "D"]);
});

test("a pause keeps its sentence, and a jump while paused stays silent", () => {
  const { player, said, output } = start();
  player.pause();
  expect(output.running).toBe(false);
  player.play();
  expect([output.running, said]).toEqual([true, ["A"]]);
  player.pause();
  player.seek(2);
  expect([output.running, said]).toEqual([false, ["A"]]);
});

test("blocked autoplay pauses until play is pressed", () => {
  const { player, view, output } = start();
  output.hooks?.blocked();
  expect(view()).toMatchObject({ paused: true, blocked: true, speaking: false });
  player.play();
  output.hooks?.started();
  expect(view()).toMatchObject({ paused: false, blocked: false, speaking: true });
});

test("waits for a scene that is not yet written", () => {
  const lesson = lessonOf(FIRST, scene(2, [say("D")], { state: "STATE_VOICING" }));
  const { player, view, said, finish } = start([], { lesson });
  finish(3);
  vi.runAllTimers();
  expect(view().phase).toBe("waiting");
  player.setLesson(LESSON);
  expect(said.at(-1)).toBe("D");
});
