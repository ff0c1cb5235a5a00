// Every cue that takes time goes through this one gate, which holds one at a time.

import type { Speech } from "../gen/classmesh/v1/cue_pb";
import type { Clock, Sound } from "./ports";

const LASER_MS = 2600;

/** A sentence, a time, or whatever `release` ends. */
export interface Hold {
  speech?: Speech;
  /** How far into the sentence to begin. */
  fromMs?: number;
  ms?: number;
  /** The turn that it belongs to. */
  turnId?: string;
  done(): void;
}

export class Gate {
  hold?: Hold;
  /** The sentence has begun to sound. */
  started = false;
  laser?: string;
  private running = true;
  private speed = 1;
  /** How much of the hold had passed at the time `since`, in its own time. */
  private passed = 0;
  private since = 0;
  private cancelTimer?: () => void;
  private cancelLaser?: () => void;

  constructor(
    private readonly sound: Sound,
    private readonly clock: Clock,
    private readonly events: { changed(): void; blocked(): void },
  ) {}

  get elapsedMs(): number {
    const moving = this.hold && this.running && (this.started || !this.hold.speech);
    return this.passed + (moving ? (this.clock.now() - this.since) * this.speed : 0);
  }

  begin(hold: Hold): void {
    this.hold = hold;
    this.started = false;
    this.passed = hold.fromMs ?? 0;
    this.time();
    if (!hold.speech) return;
    const started = () => {
      this.since = this.clock.now();
      this.started = true;
      this.events.changed();
    };
    const ended = () => {
      this.hold = undefined;
      hold.done();
      this.events.changed();
    };
    this.sound.say(hold.speech, { started, ended, blocked: this.events.blocked }, hold.fromMs);
  }

  /** Ends the hold as if it had run its course. */
  release(): void {
    const { hold } = this;
    this.drop();
    hold?.done();
    this.events.changed();
  }

  /** Gives up the hold, which has not been played. */
  drop(): void {
    if (this.hold?.speech) this.sound.stop();
    this.cancelTimer?.();
    this.hold = undefined;
    this.passed = 0;
  }

  clear(): void {
    this.drop();
    this.cancelLaser?.();
    this.laser = undefined;
  }

  run(running: boolean): void {
    if (running === this.running) return;
    this.passed = this.elapsedMs;
    this.running = running;
    this.time();
    if (this.hold?.speech) running ? this.sound.resume() : this.sound.pause();
  }

  setSpeed(speed: number): void {
    if (speed === this.speed) return;
    this.passed = this.elapsedMs;
    this.speed = speed;
    this.time();
    this.sound.setSpeed(speed);
  }

  point(target: string): void {
    this.cancelLaser?.();
    this.laser = target;
    this.cancelLaser = this.clock.after(LASER_MS / this.speed, () => {
      this.laser = undefined;
      this.events.changed();
    });
  }

  private time(): void {
    this.since = this.clock.now();
    this.cancelTimer?.();
    if (this.hold?.ms === undefined || !this.running) return;
    this.cancelTimer = this.clock.after((this.hold.ms - this.passed) / this.speed, () => this.release());
  }
}
