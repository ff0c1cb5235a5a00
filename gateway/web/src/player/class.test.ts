import type { JsonValue } from "@bufbuild/protobuf";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { boardIn } from "./board";
import { beatOf, Follower } from "./follower";
import { OFFER_MS } from "./leader";
import { forReplay, Replay } from "./replay";
import { ANSWER, cue, ended, granted, LESSON, lessonOf, RETURNED, rig, say, scene, start } from "./rig";

const act = (action: Record<string, JsonValue>) => ({ action });
const draw = (id: string) => act({ board: { draw: { id, text: { text: id } } } });
const turn = (id: string, ...cues: object[]) => [
  granted(id),
  ...cues.map((body, n) => cue(id, n, body)),
  ended(id),
];
const STARTED = { discussionStarted: { id: "d", paced: true } };
const DISCUSSION = [STARTED, ...turn("t1", say("X")), ...turn("t2", draw("d1"), say("Y"))];
const pupilAsks = (more = {}) => ({ asked: { questionId: "p", personId: "bo", waits: true, ...more } });

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("a prepared turn is loaded but not shown, and follows the moment that the last is reported", () => {
  const { view, room, said, prepared, finished, finish, receive } = start();
  const board = () => boardIn(LESSON, room(), view()).board();
  receive(...DISCUSSION);
  expect([said, prepared.has("Y"), finished, board().blocks]).toEqual([["A", "X"], true, [], []]);
  finish();
  expect([finished, board().open, said.at(-1)]).toEqual([["t1"], true, "X"]);
  vi.advanceTimersByTime(500);
  finish();
  expect([finished, view().phase, board().open]).toEqual([["t1", "t2"], "thinking", true]);
  receive({ discussionEnded: {} }, RETURNED);
  expect([said, board()]).toMatchObject([["A", "X", "Y", "A"], { open: false, blocks: [{ id: "d1" }] }]);
});

test("failed and empty turns are reported too", () => {
  const { finished, finish, receive } = start([STARTED]);
  receive(granted("t1"), cue("t1", 0, say("X")), ended("t1", "FAILED"), ...turn("t2"));
  finish();
  expect(finished).toEqual(["t1", "t2"]);
});

test("a reload plays what is unplayed, and makes up for a report that was lost", () => {
  expect(start(DISCUSSION).said).toEqual(["X"]);
  expect(start([...DISCUSSION, { turnId: "t1", turnPlayed: {} }]).view().turn?.id).toBe("t2");
  const bookmark = { position: { sceneNumber: 1, cueIndex: 0 }, live: { turn: 2, cue: 0 } };
  expect(start(DISCUSSION, { bookmark }).finished).toEqual(["t2"]);
  const unheard = [pupilAsks(), granted("t", "p"), cue("t", 0, say("X")), ended("t"), RETURNED];
  expect(start(unheard).said).toEqual(["X"]);
});

test("the class waits for a person once the turn that called on them has been heard", () => {
  const { view, said, finish, receive } = start(ANSWER);
  receive(ended("t"), { floorReturned: { waiting: true } });
  expect(view().phase).toBe("answer");
  finish(2);
  expect(view()).toMatchObject({ phase: "invited", caption: { text: "Y" } });
  receive({ called: {} }, RETURNED);
  expect(said.at(-1)).toBe("A");
});

test("a queued question stops nothing, and one let through waits for the end of the sentence", () => {
  const { view, said, output, finish, receive } = start();
  receive(pupilAsks({ queued: true }));
  finish();
  receive(RETURNED, { questionChanged: { questionId: "p", status: "STATUS_OPEN" } });
  receive(granted("t", "p"), cue("t", 0, say("X")), ended("t"), RETURNED);
  expect([output.running, view().caption?.text]).toEqual([true, "B"]);
  finish(2);
  expect(said).toEqual(["A", "B", "X", "C"]);
});

test("a held floor and a voice both pause, and the sentence goes on after them", () => {
  const { player, said, output, receive } = start(ANSWER);
  player.suspend();
  expect(output.running).toBe(false);
  player.resume();
  expect(output.running).toBe(true);
  receive({ floorHeld: { held: true } });
  expect(output.running).toBe(false);
  receive({ floorHeld: {} });
  expect([output.running, said]).toEqual([true, ["X"]]);
  player.suspend();
  expect(player.interrupt("q2").heard).toEqual({ turnId: "t", cueCount: 1 });
});

test("highlights, reveals and the board are right after a jump either way", () => {
  const marked = [act({ reveal: { target: "b2" } }), act({ highlight: { target: "b1" } }), draw("d1")];
  const lesson = lessonOf(scene(1, [say("A"), ...marked, say("B")]));
  const { player, view, room } = start([], { lesson });
  const shown = () => [view().hidden, view().highlights, boardIn(lesson, room(), view()).board().open];
  player.seek(1, 4);
  expect(shown()).toEqual([[], ["b1"], true]);
  player.seek(1, 0);
  expect(shown()).toEqual([["b2"], [], false]);
});

test("a turn shows another scene only until it ends", () => {
  const { view, finish, receive } = start();
  receive(
    STARTED,
    ...turn("t", act({ goToScene: { number: 2 } }), act({ highlight: { target: "b1" } }), say("X")),
  );
  expect(view()).toMatchObject({ shown: 2, highlights: ["b1"], position: { sceneNumber: 1 } });
  finish();
  expect(view()).toMatchObject({ shown: 1, highlights: [] });
});

test("a poll and a video wait to be passed, and an offer passes by itself, but not while paused", () => {
  const waits = [
    act({ poll: { id: "p" } }),
    act({ playVideo: { target: "b1" } }),
    act({ discuss: { topic: "T" } }),
  ];
  const lesson = lessonOf(scene(1, [...waits, say("A")]));
  const { player, view, said } = start([], { lesson });
  vi.runAllTimers();
  expect(view().poll?.id).toBe("p");
  player.proceed();
  expect(view().video).toBe("b1");
  player.proceed();
  vi.advanceTimersByTime(OFFER_MS - 1);
  player.pause();
  vi.runAllTimers();
  expect([view().offer?.topic, said]).toEqual(["T", []]);
  player.play();
  vi.advanceTimersByTime(1);
  expect(said).toEqual(["A"]);
});

test("an offer is made once, and not at all where nobody can discuss", () => {
  const lesson = lessonOf(scene(1, [act({ discuss: { topic: "T" } }), say("A")]));
  expect(start([], { lesson }).player.interrupt("d").position.cueIndex).toBe(1);
  expect(start([], { lesson, canDiscuss: () => false }).said).toEqual(["A"]);
});

test("a follower shows each moment that the leader does, and touches no sound while silent", () => {
  const host = start();
  const pupil = rig((setup) => new Follower(setup));
  const both = (...events: JsonValue[]) => [host, pupil].map(({ receive }) => receive(...events));
  const steps = [
    () => host.finish(),
    () => host.finish(),
    () => both(STARTED),
    () => both(...DISCUSSION.slice(1)),
    () => host.finish(),
    () => vi.advanceTimersByTime(500),
    () => host.finish(),
    () => both({ floorReturned: { waiting: true } }),
    () => host.player.pause(),
  ];
  for (const step of steps) {
    step();
    pupil.receive({ beat: JSON.parse(JSON.stringify(beatOf(host.room(), host.view()))) });
    expect({ ...pupil.view(), speaking: false }).toEqual(host.view());
  }
  expect([pupil.said, pupil.prepared.size]).toEqual([[], 0]);
});

test("a follower with sound joins in mid-sentence, says it once, and pauses when beats stop", () => {
  const { player, view, said, output, finish, receive } = rig((setup) => new Follower(setup));
  const beat = { beat: { position: { sceneNumber: 1, cueIndex: 2 }, playing: true, elapsedMs: 900 } };
  expect(view().paused).toBe(true);
  receive(beat);
  vi.advanceTimersByTime(300);
  player.setAudible(true);
  expect(output.fromMs).toBe(1200);
  output.hooks?.blocked();
  expect(view()).toMatchObject({ blocked: true, paused: false });
  player.play();
  finish();
  receive(beat);
  expect(said).toEqual(["B"]);
  vi.runAllTimers();
  expect(view()).toMatchObject({ paused: true, caption: { text: "B" } });
});

test("a replay puts what was heard of each turn where it stopped the lecture", () => {
  const history: JsonValue[] = [
    { discussionStarted: { id: "d", position: { sceneNumber: 1, cueIndex: 2 } } },
    ...turn("t1", say("X"), say("Unheard")),
    { discussionEnded: { heard: { turnId: "t1", cueCount: 1 } } },
    { moved: { position: { sceneNumber: 2 } } },
    ...turn("t2", say("Y")),
    { ended: {} },
  ];
  const { player, said, finish } = rig(
    (setup) => new Replay({ ...setup, room: forReplay(setup.room) }),
    history,
  );
  finish(4);
  vi.runAllTimers();
  finish();
  player.seek(1, 2);
  expect(said).toEqual(["A", "X", "B", "C", "Y", "D", "X"]);
});

test("the board makes way when the lecture turns to the slide, and comes back when it is pointed at", () => {
  const point = (target: string) => act({ laser: { target } });
  const steps = [
    [draw("d1"), point("b1")],
    [point("b1.2")],
    [point("d1.1")],
    [act({ playVideo: { target: "b2" } })],
  ];
  const lesson = lessonOf(
    scene(
      1,
      steps.flatMap((actions) => [...actions, say("A")]),
    ),
  );
  const { player, view, room } = start([], { lesson });
  const openAt = (cueIndex: number) => {
    player.seek(1, cueIndex);
    return boardIn(lesson, room(), view()).board().open;
  };
  expect([2, 4, 6, 7].map(openAt)).toEqual([true, false, true, false]);
});
