import { afterEach, beforeEach, expect, test, vi } from "vitest";
import {
  ANSWER,
  asked,
  cue,
  ended,
  FIRST,
  granted,
  LESSON,
  lessonOf,
  RETURNED,
  say,
  scene,
  spot,
  start,
} from "./rig";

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
  expect(player.interrupt("q")).toEqual({ position: { sceneNumber: 1, cueIndex: 2 } });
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
  const { heard } = player.interrupt("q2");
  expect(heard).toEqual({ turnId: "t", cueCount: 1 });
  receive(cue("t", 2, say("Late")), ended("t"), RETURNED, asked("q2", heard));
  receive(granted("t2", "q2"), cue("t2", 0, say("Z")));
  expect(said).toEqual(["X", "Z"]);
});

test("a question that could not be sent, or was logged before, leaves the class going", () => {
  const { player, said } = start([...ANSWER, ended("t"), RETURNED]);
  player.interrupt("lost");
  player.withdraw("lost");
  player.interrupt("q");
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
