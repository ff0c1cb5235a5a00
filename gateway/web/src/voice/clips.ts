import { fetchClip, voices } from "../api/clients";
import { isFinal, problemOf } from "../api/problem";
import { sleep } from "../api/retry";
import { Store } from "../api/store";
import type { Voice } from "../gen/classmesh/v1/agent_pb";
import type { Problem } from "../gen/classmesh/v1/common_pb";
import type { Speech } from "../gen/classmesh/v1/cue_pb";
import { type VoiceStatus, VoiceStatus_State } from "../gen/classmesh/v1/voice_service_pb";

const KEPT = 24;
const SPEAK_TIMEOUT_MS = 20_000;

/** Why the server is not being asked to speak. */
export interface Outage {
  problem: Problem;
  status?: VoiceStatus;
}

/** The audio of sentences, in memory before it is needed. A sentence without a clip is voiced on demand. */
export class Clips {
  readonly outage = new Store<Outage | undefined>(undefined);
  private readonly cache = new Map<string, Promise<Blob | undefined>>();

  constructor(private readonly signal: AbortSignal) {}

  /** Resolves to nothing when the server cannot speak the sentence. */
  get(speech: Speech, language: string, voice: Voice | undefined): Promise<Blob | undefined> {
    const key = speech.clip?.mediaId ?? `${speech.agentId} ${speech.spoken}`;
    const known = this.cache.get(key);
    if (!known && !speech.clip && this.outage.get()) return Promise.resolve(undefined);
    const clip =
      known ??
      this.load(speech, language, voice).catch((error) => {
        // A refusal of this one sentence says nothing about the voice service, and will not change.
        if (isFinal(error)) return undefined;
        this.cache.delete(key);
        if (!this.outage.get() && !this.signal.aborted) this.awaitRecovery(problemOf(error), language);
        return undefined;
      });
    this.cache.delete(key);
    this.cache.set(key, clip);
    for (const oldest of [...this.cache.keys()].slice(0, -KEPT)) this.cache.delete(oldest);
    return clip;
  }

  private async load({ clip, spoken }: Speech, language: string, voice: Voice | undefined): Promise<Blob> {
    const options = { signal: this.signal, timeoutMs: SPEAK_TIMEOUT_MS };
    return fetchClip((clip ?? (await voices.speak({ text: spoken, language, voice }, options))).mediaId);
  }

  private async awaitRecovery(problem: Problem, language: string): Promise<void> {
    const { signal } = this;
    const downloading = problem.reason === "VOICE_DOWNLOADING";
    this.outage.set({ problem });
    // A service that fails still calls itself ready, so it is left alone for a while.
    if (!downloading) await sleep(10_000, signal);
    while (!signal.aborted) {
      const status = await voices.getVoiceStatus({ language }, { signal }).catch(() => undefined);
      if (status?.state === VoiceStatus_State.READY) return this.outage.set(undefined);
      this.outage.set({ problem: status?.problem ?? problem, status });
      await sleep(status?.state === VoiceStatus_State.DOWNLOADING ? 800 : 10_000, signal);
    }
  }
}
