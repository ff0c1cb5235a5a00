import { Store } from "../api/store";
import type { Speech } from "../gen/classmesh/v1/cue_pb";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import type { Hooks, Sound } from "../player/ports";
import type { Clips } from "./clips";
import { Decks } from "./decks";
import { browserOutput, browserVoice, clipOutput, type Output, timedOutput } from "./outputs";

export type Delivery = "server" | "browser" | "captions";

interface Line {
  speech: Speech;
  hooks: Hooks;
  paused: boolean;
  fromMs: number;
  output?: Output;
}

/** The player's sound in a browser. Each sentence gets the best delivery that works. */
export class Narrator implements Sound {
  /** How the latest sentence was delivered. */
  readonly delivery = new Store<Delivery>("server");
  private readonly decks = new Decks();
  private line?: Line;
  private speed = 1;

  constructor(
    private readonly clips: Clips,
    public lesson: Lesson,
  ) {
    // The first call starts the browser loading its voices.
    globalThis.speechSynthesis?.getVoices();
  }

  prepare(speech: Speech, next: boolean): void {
    this.clipOf(speech).then((clip) => next && clip && this.decks.cue(clip));
  }

  say(speech: Speech, hooks: Hooks, fromMs = 0): void {
    const line: Line = { speech, hooks, paused: false, fromMs };
    this.line = line;
    this.clipOf(speech).then((clip) => this.deliver(line, clip));
  }

  pause(): void {
    if (!this.line) return;
    this.line.paused = true;
    this.line.output?.pause();
  }

  resume(): void {
    if (!this.line) return;
    this.line.paused = false;
    this.line.output?.play(this.speed);
  }

  stop(): void {
    this.pause();
    this.line = undefined;
  }

  setSpeed(speed: number): void {
    this.speed = this.decks.playing.playbackRate = speed;
  }

  setMuted(muted: boolean): void {
    this.decks.setMuted(muted);
    // The browser's voice cannot be turned down in mid-sentence.
    if (muted && this.line?.output && this.delivery.get() === "browser") this.deliver(this.line);
  }

  private agentOf(speech: Speech) {
    return this.lesson.cast.find(({ id }) => id === speech.agentId);
  }

  private async clipOf(speech: Speech): Promise<Blob | undefined> {
    if (!speech.spoken && !speech.clip) return undefined;
    return this.clips.get(speech, this.lesson.language, this.agentOf(speech)?.voice);
  }

  private deliver(line: Line, clip?: Blob, browserFailed = false): void {
    if (this.line !== line) return;
    const { speech } = line;
    const whileCurrent = (hook: () => void) => () => void (this.line === line && hook());
    const hooks = {
      started: whileCurrent(line.hooks.started),
      blocked: whileCurrent(line.hooks.blocked),
      ended: whileCurrent(() => {
        this.line = undefined;
        line.hooks.ended();
      }),
      failed: () => this.deliver(line, undefined, !clip),
    };
    const agent = this.agentOf(speech);
    const voice = clip || browserFailed ? undefined : browserVoice(this.lesson.language, agent);
    line.output?.pause();
    if (clip) line.output = clipOutput(this.decks, clip, hooks, line.fromMs);
    else if (voice && speech.spoken && !this.decks.playing.muted)
      line.output = browserOutput(speech.spoken, voice, agent, hooks);
    else line.output = timedOutput(speech.spoken || speech.text, hooks);
    if (speech.spoken) this.delivery.set(clip ? "server" : voice ? "browser" : "captions");
    if (!line.paused) line.output.play(this.speed);
  }
}
