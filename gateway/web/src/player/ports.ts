import type { Speech } from "../gen/classmesh/v1/cue_pb";

export interface Clock {
  now(): number;
  /** Calls back after a time. Returns a function that cancels the call. */
  after(ms: number, callback: () => void): () => void;
}

export const realClock: Clock = {
  now: () => performance.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};

/** None of these is called from within `say`, or after `stop`. */
export interface Hooks {
  started(): void;
  ended(): void;
  /** The browser will make no sound until someone clicks. */
  blocked(): void;
}

/** Says one sentence at a time. */
export interface Sound {
  /** Gets ready to say a sentence soon, or `next` of all. May be called many times for the same one. */
  prepare(speech: Speech, next: boolean): void;
  say(speech: Speech, hooks: Hooks, fromMs?: number): void;
  pause(): void;
  resume(): void;
  stop(): void;
  setSpeed(speed: number): void;
}
