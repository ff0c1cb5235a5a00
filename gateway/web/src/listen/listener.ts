/**
 * From a press or a voice to a question.
 *
 *   idle ─ press or voice ─▶ listening ─ release or pause ─▶ transcribing ─▶ idle
 *
 * Each onSpeechStart is followed by exactly one onText or onFalseAlarm, whatever fails. Speech that goes
 * on while its beginning is being transcribed joins the same question.
 */

import { create } from "@bufbuild/protobuf";
import { problemOf } from "../api/problem";
import { Store } from "../api/store";
import { type Problem, ProblemSchema } from "../gen/classmesh/v1/common_pb";
import { VoiceStatus_State as State, type VoiceStatus } from "../gen/classmesh/v1/voice_service_pb";
import type { Capture, openCapture } from "./capture";
import type { Report } from "./detector";
import { isEcho } from "./echo";

// A follow-up question then loses no syllable to the opening of the microphone.
const LINGER_MS = 15_000;
const POLL_MS = 700;
// In a room that is never quiet, the question must still be asked.
const MOST_PARTS = 3;
const ECHOES_BEFORE_ADVICE = 3;
const DEVICE_REASONS: Record<string, string> = {
  NotAllowedError: "MICROPHONE_REFUSED",
  SecurityError: "MICROPHONE_REFUSED",
  NotFoundError: "MICROPHONE_MISSING",
};

export interface Handlers {
  onSpeechStart(): void;
  onFalseAlarm(): void;
  onText(text: string): void;
  /** What is being said aloud, and so could come back through the microphone. */
  saying?(): string;
}

export interface Ports extends Handlers {
  open: typeof openCapture;
  status(prepare: boolean): Promise<VoiceStatus>;
  transcribe(audio: Uint8Array): Promise<string>;
}

export interface View {
  phase: "idle" | "opening" | "listening" | "transcribing";
  /** The button is down, or was tapped and not yet tapped again. */
  held: boolean;
  handsFree: boolean;
  status?: VoiceStatus;
  problem?: Problem;
  /** The problem's recording is still in memory, and `retry` sends it again. */
  canRetry?: boolean;
}

/** The class's wait for one question. */
interface Interruption {
  /** What the loudspeakers were saying when it began. Empty for a press, which is never an echo. */
  over: string;
  pressed: boolean;
  parts: Promise<Uint8Array>[];
  texts: Promise<string>[];
}

const problem = (reason: string) => create(ProblemSchema, { reason });

export class Listener {
  readonly view = new Store<View>({ phase: "idle", held: false, handsFree: false });
  readonly level = new Store(0);
  private capture?: Capture;
  private opening?: Promise<Capture>;
  private recording = false;
  private current?: Interruption;
  private unsent: Promise<Uint8Array>[] = [];
  private echoes = 0;
  private linger?: ReturnType<typeof setTimeout>;
  private poll?: ReturnType<typeof setTimeout>;
  private stopped = false;

  constructor(private ports: Ports) {}

  /** Returns the function that undoes it. */
  start(): () => void {
    this.stopped = false;
    this.check(false);
    return () => {
      this.stopped = true;
      clearTimeout(this.poll);
      this.shut();
    };
  }

  async press(): Promise<void> {
    if (this.view.get().held) return;
    this.begin(true);
    this.show({ held: true });
    const capture = this.capture ?? (await this.open());
    if (!capture || !this.view.get().held) return;
    capture.send({ kind: "hold" });
    this.show();
  }

  release(): void {
    if (!this.view.get().held) return;
    this.show({ held: false });
    if (this.capture) this.capture.send({ kind: "release" });
    else this.cancel();
  }

  /** Drops whatever is being recorded or transcribed. */
  cancel(): void {
    this.capture?.send({ kind: "cancel" });
    this.finish("");
  }

  async setHandsFree(on: boolean): Promise<void> {
    this.echoes = 0;
    this.show({ handsFree: on, problem: undefined });
    if (on) await Promise.all([this.check(true), this.open()]);
    else if (!this.current?.pressed) this.shut();
    this.arm();
  }

  retry(): void {
    const parts = this.unsent;
    const current = this.begin(true);
    this.recording = false;
    for (const part of parts) this.transcribe(current, part);
    this.settle(current);
  }

  dismiss(): void {
    this.unsent = [];
    this.show({ problem: undefined, canRetry: false });
  }

  async check(prepare: boolean): Promise<void> {
    // A server that cannot be reached is reported if a recording then fails.
    const status = await this.ports.status(prepare).catch(() => this.view.get().status);
    clearTimeout(this.poll);
    if (this.stopped) return;
    this.show({ status });
    if (status?.state === State.DOWNLOADING) this.poll = setTimeout(() => this.check(true), POLL_MS);
    else if (prepare && status && status.state !== State.READY) {
      this.shut();
      this.show({ problem: status.problem ?? problem("RECOGNITION_OFF") });
    }
    this.arm();
  }

  private async open(): Promise<Capture | undefined> {
    const lost = () => {
      this.shut();
      this.show({ problem: problem("MICROPHONE_MISSING") });
    };
    this.opening ??= this.ports.open((report) => this.heard(report), lost);
    const opening = this.opening;
    try {
      const capture = await opening;
      if (opening !== this.opening) return;
      this.capture = capture;
      this.show();
      return capture;
    } catch (error) {
      if (opening !== this.opening) return;
      this.shut();
      this.show({ problem: problem(DEVICE_REASONS[(error as Error).name] ?? "MICROPHONE_FAILED") });
    }
  }

  private shut(): void {
    this.opening?.then(
      (capture) => capture.close(),
      () => {},
    );
    this.opening = this.capture = undefined;
    this.level.set(0);
    this.show({ handsFree: false });
    this.finish("");
  }

  /** Nothing interrupts the class while its words could not be recognised. */
  private arm(): void {
    const { handsFree, status } = this.view.get();
    this.capture?.send({ kind: "handsFree", on: handsFree && status?.state !== State.DOWNLOADING });
  }

  private heard(report: Report): void {
    if (report.kind === "level") this.level.set(report.level);
    else if (report.kind === "start") {
      if ((this.current?.parts.length ?? 0) < MOST_PARTS) this.begin(false);
      else this.capture?.send({ kind: "cancel" });
    } else if (this.current && this.capture) {
      this.recording = false;
      if (report.samples) this.transcribe(this.current, this.capture.encode(report.samples));
      this.settle(this.current);
    }
  }

  private begin(pressed: boolean): Interruption {
    if (!this.current) {
      this.current = { over: this.ports.saying?.() ?? "", pressed, parts: [], texts: [] };
      this.ports.onSpeechStart();
      // The model loads while the learner speaks.
      this.check(true);
    }
    if (pressed) {
      Object.assign(this.current, { pressed, over: "" });
      this.dismiss();
    }
    this.recording = true;
    this.show();
    return this.current;
  }

  private transcribe(current: Interruption, audio: Promise<Uint8Array>): void {
    current.parts.push(audio);
    current.texts.push(audio.then((file) => this.ports.transcribe(file)));
  }

  private async settle(current: Interruption): Promise<void> {
    const count = current.texts.length;
    this.show({ held: false });
    let texts: string[];
    try {
      texts = await Promise.all(current.texts);
    } catch (error) {
      if (current !== this.current) return;
      this.unsent = current.parts;
      this.cancel();
      this.show({ problem: problemOf(error), canRetry: true });
      return;
    }
    if (current !== this.current || this.recording || count !== current.texts.length) return;
    const text = texts.filter((part) => part && !isEcho(part, current.over)).join(" ");
    this.finish(text);
    if (text) {
      this.echoes = 0;
      this.dismiss();
    } else if (current.pressed) this.show({ problem: problem("NOTHING_HEARD") });
    else if (current.over) {
      this.capture?.send({ kind: "beWary" });
      if (++this.echoes === ECHOES_BEFORE_ADVICE) this.show({ problem: problem("MICROPHONE_ECHO") });
    }
  }

  private finish(text: string): void {
    const interrupted = this.current;
    this.current = undefined;
    this.recording = false;
    this.show({ held: false });
    if (text) this.ports.onText(text);
    else if (interrupted) this.ports.onFalseAlarm();
  }

  private show(change: Partial<View> = {}): void {
    const view = { ...this.view.get(), ...("problem" in change && { canRetry: false }), ...change };
    const recording = this.capture ? "listening" : "opening";
    this.view.set({ ...view, phase: !this.current ? "idle" : this.recording ? recording : "transcribing" });
    clearTimeout(this.linger);
    if (this.opening && !this.current && !view.handsFree)
      this.linger = setTimeout(() => this.shut(), LINGER_MS);
  }
}
