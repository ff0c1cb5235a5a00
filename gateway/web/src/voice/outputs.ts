// The three ways to deliver a sentence: a clip, the browser's own voice, and a caption held for a time.

import { type Agent, Gender } from "../gen/classmesh/v1/agent_pb";
import type { Hooks } from "../player/ports";
import { readingMs } from "../player/reading";
import type { Decks } from "./decks";

export interface Output {
  /** Starts, or goes on after a pause. */
  play(speed: number): void;
  pause(): void;
}

export interface OutputHooks extends Hooks {
  failed(): void;
}

export function clipOutput(decks: Decks, clip: Blob, hooks: OutputHooks, fromMs: number): Output {
  let audio = decks.take(clip);
  let wanted = false;
  const attach = () => {
    if (fromMs) audio.currentTime = fromMs / 1000;
    audio.onplaying = hooks.started;
    audio.onended = hooks.ended;
    audio.onerror = hooks.failed;
  };
  const play = (speed: number) => {
    wanted = true;
    audio.playbackRate = speed;
    audio.play().catch((error: Error) => {
      if (error.name !== "NotAllowedError" || !wanted) return;
      if (!decks.fallBack()) return hooks.blocked();
      audio = decks.take(clip);
      attach();
      play(speed);
    });
  };
  attach();
  return {
    play,
    pause() {
      wanted = false;
      audio.pause();
    },
  };
}

export function timedOutput(text: string, hooks: Hooks): Output {
  let left = readingMs(text);
  let running: { timer: number; since: number; speed: number } | undefined;
  return {
    play(speed) {
      running = { timer: setTimeout(hooks.ended, left / speed), since: performance.now(), speed };
      hooks.started();
    },
    pause() {
      if (!running) return;
      clearTimeout(running.timer);
      left -= (performance.now() - running.since) * running.speed;
      running = undefined;
    },
  };
}

// Browsers do not give a voice's gender, and macOS lists its joke voices first. These are the systems' own.
const KNOWN: Partial<Record<Gender, RegExp>> = {
  [Gender.FEMALE]: /female|samantha|karen|moira|tessa|zira|hazel|susan|ting-?ting|mei-?jia|huihui|yaoyao/i,
  [Gender.MALE]: /\bmale|daniel|alex|rishi|david|mark|george|kangkang/i,
};

/** Voices on this device only: the others send the text to the browser's maker. */
export function browserVoice(language: string, agent: Agent | undefined): SpeechSynthesisVoice | undefined {
  const primary = (tag: string) => tag.toLowerCase().split(/[-_]/)[0];
  const all = (globalThis.speechSynthesis?.getVoices() ?? [])
    .filter((voice) => voice.localService && primary(voice.lang) === primary(language))
    // Cantonese and Mandarin share the tag "zh".
    .filter((voice) => /HK/i.test(voice.lang) === /HK/i.test(language))
    .sort((a, b) => Number(b.default) - Number(a.default));
  const { gender = Gender.UNSPECIFIED, variant = 0 } = agent?.voice ?? {};
  const fitting = all.filter(({ name }) => KNOWN[gender]?.test(name));
  if (fitting.length) return fitting[variant % fitting.length];
  return all[(variant * 2 + (gender === Gender.MALE ? 1 : 0)) % all.length];
}

export function browserOutput(
  text: string,
  voice: SpeechSynthesisVoice,
  agent: Agent | undefined,
  hooks: OutputHooks,
): Output {
  const { gender, variant = 0, ratePercent = 0, pitchSemitones = 0, volumePercent = 0 } = agent?.voice ?? {};
  let utterance: SpeechSynthesisUtterance | undefined;
  let watchdog: number | undefined;
  // Pausing is unreliable in several browsers, so a paused sentence is said again from its start.
  const pause = () => {
    clearTimeout(watchdog);
    if (utterance) utterance.onstart = utterance.onend = utterance.onerror = null;
    speechSynthesis.cancel();
  };
  const then = (hook: () => void) => {
    pause();
    hook();
  };
  return {
    pause,
    play(speed) {
      utterance = new SpeechSynthesisUtterance(text);
      utterance.voice = voice;
      utterance.lang = voice.lang;
      utterance.rate = speed * (1 + ratePercent / 100);
      // Sets agents apart even on a device with one voice.
      utterance.pitch = 2 ** ((pitchSemitones + variant * 2 - (gender === Gender.MALE ? 2 : 0)) / 12);
      utterance.volume = Math.min(1, 1 + volumePercent / 100);
      utterance.onstart = hooks.started;
      utterance.onend = () => then(hooks.ended);
      utterance.onerror = ({ error }) => then(error === "not-allowed" ? hooks.blocked : hooks.failed);
      // Some engines never report the end.
      watchdog = setTimeout(() => then(hooks.ended), 4000 + (2 * readingMs(text)) / utterance.rate);
      speechSynthesis.speak(utterance);
    },
  };
}
