import { create } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import { VoiceStatus_State as State, VoiceStatusSchema } from "../gen/classmesh/v1/voice_service_pb";
import { Detector, FRAME_S, type Report } from "./detector";
import { isEcho } from "./echo";
import { Listener } from "./listener";

const ROOM = 0.001;
const VOICE = 0.1;
const settled = () => new Promise((resolve) => setTimeout(resolve));

/** Frames of one sample, whose value is the level. */
function feed(detector: Detector, ...stretches: [level: number, seconds: number][]): void {
  for (const [level, seconds] of stretches) {
    for (let n = Math.round(seconds / FRAME_S); n > 0; n--) detector.push(Float32Array.of(level));
  }
}

function handsFree() {
  const reports: Report[] = [];
  const detector = new Detector((report) => report.kind === "level" || reports.push(report));
  detector.obey({ kind: "handsFree", on: true });
  const seconds = () =>
    reports.flatMap((each) => (each.kind === "end" ? [(each.samples?.length ?? 0) * FRAME_S] : []));
  return { detector, reports, seconds };
}

test("speech is detected in 0.1 s, and keeps its soft beginning and its pauses", () => {
  const { detector, reports, seconds } = handsFree();
  feed(detector, [ROOM, 1], [0.005, 0.2], [VOICE, 0.1]);
  expect(reports).toEqual([{ kind: "start" }]);
  feed(detector, [VOICE, 0.4], [ROOM, 0.5], [VOICE, 0.5], [ROOM, 2]);
  expect(seconds()).toEqual([expect.closeTo(0.5 + 1.4 + 0.8)]);
});

test("a click starts nothing, and a knock has no recording", () => {
  const { detector, reports, seconds } = handsFree();
  feed(detector, [ROOM, 1], [0.5, 0.04], [ROOM, 1]);
  expect(reports).toEqual([]);
  feed(detector, [0.5, 0.12], [ROOM, 1]);
  expect(seconds()).toEqual([0]);
});

test("a fan that starts is soon part of the room, and speech is heard over it", () => {
  const { detector, seconds } = handsFree();
  feed(detector, [ROOM, 1], [0.02, 20]);
  expect(seconds()).toEqual([expect.closeTo(3.2, 0)]);
  feed(detector, [VOICE, 1], [0.02, 1]);
  expect(seconds()).toHaveLength(2);
});

test("after echoes a louder sound is needed, for a while", () => {
  const { detector, reports } = handsFree();
  for (const _ of [1, 2]) detector.obey({ kind: "beWary" });
  feed(detector, [ROOM, 1], [0.02, 0.5], [ROOM, 60]);
  expect(reports).toEqual([]);
  feed(detector, [0.02, 0.5]);
  expect(reports).toEqual([{ kind: "start" }]);
});

test("a held button stops within the server's limit", () => {
  const { detector, seconds } = handsFree();
  detector.obey({ kind: "hold" });
  feed(detector, [ROOM, 40]);
  expect(seconds()).toEqual([29.5]);
});

const LECTURE = "Plants, algae and some bacteria make their own food. 植物利用阳光制造养分。";
test.each([
  ["bacteria make their", true],
  ["algae and sum bacteria make their own", true],
  ["利用阳光制造", true],
  ["Why do bacteria make their own food?", false],
  ["Do bacteria make their own food?", false],
  ["植物利用阳光制造养分吗？", false],
  ["Wait", false],
])("%s is an echo: %s", (transcript, echo) => {
  expect(isEcho(transcript, LECTURE)).toBe(echo);
});

async function listening(state = State.READY, refusal?: string) {
  const calls: string[] = [];
  const transcribe = vi.fn<(audio: Uint8Array) => Promise<string>>();
  const microphone = { detector: new Detector(() => {}), close: vi.fn(), unplug: () => {} };
  const listener = new Listener({
    async open(onReport, onLost) {
      if (refusal) throw new DOMException("", refusal);
      Object.assign(microphone, { detector: new Detector(onReport), unplug: onLost });
      return {
        send: (command) => microphone.detector.obey(command),
        encode: async (samples) => new Uint8Array(samples.length),
        close: microphone.close,
      };
    },
    status: async () => create(VoiceStatusSchema, { state }),
    transcribe,
    saying: () => LECTURE,
    onSpeechStart: () => calls.push("start"),
    onFalseAlarm: () => calls.push("false alarm"),
    onText: (text) => calls.push(text),
  });
  const stop = listener.start();
  await listener.setHandsFree(true);
  const speak = () => feed(microphone.detector, [ROOM, 1], [VOICE, 1], [ROOM, 1]);
  return { listener, calls, transcribe, microphone, speak, stop };
}

test("speech that goes on during transcription is one question", async () => {
  const { calls, transcribe, speak } = await listening();
  transcribe.mockResolvedValueOnce("Wait.").mockResolvedValueOnce("Why green?");
  speak();
  speak();
  await settled();
  expect(calls).toEqual(["start", "Wait. Why green?"]);
});

test("an echo is a false alarm, but the same words with the button held are a question", async () => {
  const { listener, calls, transcribe, speak } = await listening();
  transcribe.mockResolvedValue("some bacteria");
  speak();
  await settled();
  await listener.press();
  speak();
  listener.release();
  await settled();
  expect(calls).toEqual(["start", "false alarm", "start", "some bacteria"]);
});

test("a failure resumes the class, and the recording can be sent again", async () => {
  const { listener, calls, transcribe, speak } = await listening();
  transcribe.mockRejectedValueOnce(new TypeError("offline")).mockResolvedValueOnce("Why?");
  speak();
  await settled();
  expect(listener.view.get()).toMatchObject({ canRetry: true, problem: { reason: "SERVER_UNREACHABLE" } });
  listener.retry();
  await settled();
  expect(calls).toEqual(["start", "false alarm", "start", "Why?"]);
  expect(listener.view.get().problem).toBeUndefined();
});

test.each(["cancel", "unplug", "leave"] as const)("%s during transcription asks nothing", async (how) => {
  const { listener, calls, transcribe, microphone, speak, stop } = await listening();
  transcribe.mockResolvedValue("Why?");
  speak();
  ({ cancel: () => listener.cancel(), unplug: microphone.unplug, leave: stop })[how]();
  await settled();
  expect(calls).toEqual(["start", "false alarm"]);
  expect(microphone.close).toHaveBeenCalledTimes(how === "cancel" ? 0 : 1);
});

test("nothing interrupts while the model downloads", async () => {
  const { calls, speak, stop } = await listening(State.DOWNLOADING);
  speak();
  stop();
  expect(calls).toEqual([]);
});

test.each([
  ["NotAllowedError", "MICROPHONE_REFUSED"],
  ["NotFoundError", "MICROPHONE_MISSING"],
  ["NotReadableError", "MICROPHONE_FAILED"],
])("%s is explained, and the class goes on", async (error, reason) => {
  const { listener, calls } = await listening(State.READY, error);
  await listener.press();
  expect(calls).toEqual(["start", "false alarm"]);
  expect(listener.view.get()).toMatchObject({ held: false, handsFree: false, problem: { reason } });
});
