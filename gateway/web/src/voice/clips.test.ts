import { create } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ProblemSchema } from "../gen/classmesh/v1/common_pb";
import { SpeechSchema } from "../gen/classmesh/v1/cue_pb";
import { VoiceStatus_State } from "../gen/classmesh/v1/voice_service_pb";
import { Clips } from "./clips";

const server = vi.hoisted(() => ({ speak: vi.fn(), getVoiceStatus: vi.fn() }));
vi.mock("../api/clients", () => ({ voices: server, fetchClip: async (id: string) => new Blob([id]) }));

const refusal = (code: Code, reason: string) => {
  const error = new ConnectError(reason, code, undefined, [{ desc: ProblemSchema, value: { reason } }]);
  return Promise.reject(error);
};
let clips: Clips;
const get = async (spoken: string, mediaId?: string) => {
  const speech = create(SpeechSchema, { spoken, clip: mediaId ? { mediaId } : undefined });
  return (await clips.get(speech, "en", undefined))?.text();
};

beforeEach(() => {
  vi.useFakeTimers();
  server.speak.mockReset().mockImplementation(async ({ text }) => ({ mediaId: `voiced ${text}` }));
  clips = new Clips(new AbortController().signal);
});
afterEach(() => void vi.useRealTimers());

test("a sentence is voiced once, and a stored clip not at all", async () => {
  expect([await get("A"), await get("A"), await get("B", "stored")]).toEqual([
    "voiced A",
    "voiced A",
    "stored",
  ]);
  expect(server.speak).toHaveBeenCalledOnce();
});

test("follows a download without asking again, then goes back to the server's voice", async () => {
  server.speak.mockImplementationOnce(() => refusal(Code.Unavailable, "VOICE_DOWNLOADING"));
  server.getVoiceStatus
    .mockResolvedValueOnce({ state: VoiceStatus_State.DOWNLOADING, downloadedBytes: 5n })
    .mockResolvedValueOnce({ state: VoiceStatus_State.READY });
  expect([await get("A"), await get("B"), await get("C", "stored")]).toEqual([
    undefined,
    undefined,
    "stored",
  ]);
  expect(server.speak).toHaveBeenCalledOnce();
  expect(clips.outage.get()?.status?.downloadedBytes).toBe(5n);
  await vi.advanceTimersByTimeAsync(1000);
  expect([clips.outage.get(), await get("A")]).toEqual([undefined, "voiced A"]);
});

test("one refused sentence does not silence the next", async () => {
  server.speak.mockImplementationOnce(() => refusal(Code.InvalidArgument, "TEXT_TOO_LONG"));
  expect([await get("A"), await get("B")]).toEqual([undefined, "voiced B"]);
});
