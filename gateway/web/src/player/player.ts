// Paces a class. Cues come from two places, the lesson's narration and the room's live turns, and go through
// one gate: a sentence holds it until it has been said, and an action passes at once. Live turns go first.
//
//   waiting <-> lecture -> quiz -> lecture ... -> ended
//                 |  ^
//      a question v  | the floor is returned, and the last cue has been played
//           thinking -> answer
//
// Any phase can be paused. Nothing here knows of React, the network or the browser.

import { Store } from "../api/store";
import type { Cue, Speech } from "../gen/classmesh/v1/cue_pb";
import { type Lesson, type Scene, Scene_Kind, Scene_State } from "../gen/classmesh/v1/lesson_pb";
import { isWriting, type Place, type RoomState, type Turn } from "../room/fold";
import { narrationOf, sentenceAt, sentencesOf, spotlightAt } from "./cues";
import type { Clock, Sound } from "./ports";

const SCENE_BREAK_MS = 700;
const LASER_MS = 2600;
const SENTENCES_AHEAD = 4;

export type Phase = "lecture" | "waiting" | "quiz" | "thinking" | "answer" | "ended";

/** The next live cue to play: indexes into the room's turns, and into that turn's cues. */
export interface LivePlace {
  readonly turn: number;
  readonly cue: number;
}

export interface View {
  readonly phase: Phase;
  readonly position: Place;
  readonly live: LivePlace;
  readonly paused: boolean;
  /** Paused because the browser wants a click before it makes sound. */
  readonly blocked: boolean;
  readonly speaking: boolean;
  readonly caption?: Speech;
  readonly spotlight?: string;
  readonly laser?: string;
}

/** Where the player stands, and how much it has played of a turn that it is leaving. */
export interface Report {
  position: Place;
  heard?: { turnId: string; cueCount: number };
}

export interface Setup {
  sound: Sound;
  clock: Clock;
  lesson: Lesson;
  room: RoomState;
  report(report: Report): void;
  /** A finer place than the room's log holds. */
  bookmark?: { position: Place; live: LivePlace };
}

export class Player {
  readonly view: Store<View>;
  private lesson: Lesson;
  private room: RoomState;
  private position: Place;
  private live: LivePlace;
  private paused = true;
  private blocked = false;
  private speed = 1;
  /** The sentence that holds the gate. */
  private saying?: { turnId?: string; started: boolean };
  /** A question that was sent from here and has not yet come back in the log. */
  private asking = false;
  private suspended = false;
  private laser?: { target: string; cancel(): void };
  private cancelBreak?: () => void;

  constructor(private readonly setup: Setup) {
    const { lesson, room, bookmark } = setup;
    this.lesson = lesson;
    this.room = room;
    const { sceneNumber, cueIndex } = bookmark?.position ?? room.position;
    this.position = { sceneNumber, cueIndex };
    const underWay = room.returned ? undefined : room.questions.at(-1)?.afterTurns;
    this.live = bookmark?.live ?? { turn: underWay ?? room.turns.length, cue: 0 };
    this.view = new Store(this.describe());
  }

  setLesson(lesson: Lesson): void {
    this.lesson = lesson;
    this.advance();
  }

  setRoom(room: RoomState): void {
    const question = room.questions.length > this.room.questions.length ? room.questions.at(-1) : undefined;
    this.room = room;
    if (question) {
      this.asking = false;
      // Answers from before the question are stale, unless the server lets one run on.
      const before = room.turns[question.afterTurns - 1];
      const first = question.afterTurns - (before && isWriting(room, before) ? 1 : 0);
      if (first > this.live.turn) this.live = { turn: first, cue: 0 };
    }
    const { turnId } = this.saying ?? {};
    const overtaken = turnId
      ? turnId !== this.liveTurn()?.id
      : this.isLive() && (this.saying || this.cancelBreak);
    if (overtaken) this.silence();
    this.advance();
  }

  play(): void {
    if (this.paused && this.saying) this.setup.sound.resume();
    this.paused = this.blocked = false;
    this.advance();
  }

  pause(): void {
    if (this.paused) return;
    this.paused = true;
    if (this.saying) this.setup.sound.pause();
    else this.silence();
    this.setup.report({ position: this.position });
    this.advance();
  }

  /** Falls silent because someone has begun to speak. Follow it with `resume` or a question. */
  suspend(): void {
    if (this.saying) this.setup.sound.pause();
    else this.silence();
    this.suspended = true;
    this.advance();
  }

  resume(): void {
    if (this.suspended && !this.paused && this.saying) this.setup.sound.resume();
    this.suspended = false;
    this.advance();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.setup.sound.setSpeed(speed);
  }

  /** Jumps in the lecture, giving up any answer. One past the last scene is the end. */
  seek(sceneNumber: number, cueIndex = 0): void {
    const heard = this.heard();
    this.silence();
    this.live = { turn: this.room.turns.length, cue: 0 };
    this.position = { sceneNumber: Math.max(1, Math.min(sceneNumber, this.lesson.sceneCount + 1)), cueIndex };
    this.setup.report({ position: this.position, heard });
    this.advance();
  }

  /** Goes a sentence on or back, into the next scene if need be. */
  skip(by: 1 | -1): void {
    const { sceneNumber, cueIndex } = this.position;
    const indexes = (number: number) =>
      sentencesOf(narrationOf(this.scene(number))).map(({ index }) => index);
    const here = indexes(sceneNumber);
    const target = here[here.filter((index) => index < cueIndex).length + by];
    if (target !== undefined) this.seek(sceneNumber, target);
    else this.seek(sceneNumber + by, by < 0 ? indexes(sceneNumber - 1).at(-1) : 0);
  }

  /** Falls silent for a question, and says where. Follow it with `questionSent` or `questionFailed`. */
  interrupt(): Report {
    const heard = this.heard();
    this.silence();
    this.asking = true;
    this.suspended = false;
    this.play();
    return { position: this.position, heard };
  }

  /** A question that is sent twice is logged once, so it may be in the log already. */
  questionSent(id: string): void {
    if (this.room.questions.some((question) => question.id === id)) this.asking = false;
    this.advance();
  }

  questionFailed(): void {
    this.asking = false;
    this.advance();
  }

  close(): void {
    this.pause();
    this.silence();
  }

  private advance(): void {
    while (
      !this.paused &&
      !this.suspended &&
      !this.saying &&
      !this.cancelBreak &&
      !this.asking &&
      this.step()
    );
    this.prepare();
    this.view.set(this.describe());
  }

  /** Begins the next cue. Returns false when there is nothing to do but wait. */
  private step(): boolean {
    if (this.isLive()) {
      const turn = this.liveTurn();
      return this.perform(turn?.cues[this.live.cue], turn?.id, () => {
        this.live = { ...this.live, cue: this.live.cue + 1 };
      });
    }
    const { sceneNumber, cueIndex } = this.position;
    const scene = this.scene(sceneNumber);
    if (scene?.state !== Scene_State.READY) return false;
    if (cueIndex >= scene.narration.length && scene.kind !== Scene_Kind.QUIZ) {
      this.cancelBreak = this.setup.clock.after(SCENE_BREAK_MS / this.speed, () =>
        this.seek(sceneNumber + 1),
      );
    }
    return this.perform(scene.narration[cueIndex], undefined, () => {
      this.position = { sceneNumber, cueIndex: cueIndex + 1 };
    });
  }

  private perform(cue: Cue | undefined, turnId: string | undefined, done: () => void): boolean {
    if (!cue) return false;
    if (cue.kind.case !== "speech") {
      if (cue.kind.value?.kind.case === "laser") this.point(cue.kind.value.kind.value.target);
      done();
      return true;
    }
    const saying = { turnId, started: false };
    const then = (change: () => void) => () => {
      change();
      this.advance();
    };
    this.saying = saying;
    this.setup.sound.say(cue.kind.value, {
      started: then(() => {
        saying.started = true;
      }),
      blocked: then(() => {
        this.paused = this.blocked = true;
      }),
      ended: then(() => {
        this.saying = undefined;
        done();
      }),
    });
    return true;
  }

  private point(target: string): void {
    this.laser?.cancel();
    const cancel = this.setup.clock.after(LASER_MS / this.speed, () => {
      this.laser = undefined;
      this.advance();
    });
    this.laser = { target, cancel };
  }

  private silence(): void {
    if (this.saying) this.setup.sound.stop();
    this.cancelBreak?.();
    this.laser?.cancel();
    this.saying = this.cancelBreak = this.laser = undefined;
  }

  private scene(number: number): Scene | undefined {
    return this.lesson.scenes.find((scene) => scene.number === number);
  }

  /** The turn that is on air, passing over those that are played out or cut. */
  private liveTurn(): Turn | undefined {
    for (;;) {
      const turn = this.room.turns[this.live.turn];
      if (!turn || isWriting(this.room, turn) || (!turn.cut && this.live.cue < turn.cues.length)) return turn;
      this.live = { turn: this.live.turn + 1, cue: 0 };
    }
  }

  private isLive(): boolean {
    return this.liveTurn() !== undefined || !this.room.returned;
  }

  private heard(): Report["heard"] {
    const turn = this.liveTurn();
    return turn && { turnId: turn.id, cueCount: this.live.cue + (this.saying ? 1 : 0) };
  }

  private prepare(): void {
    const { sceneNumber, cueIndex } = this.position;
    const coming = [
      ...this.room.turns.slice(this.live.turn).flatMap(({ cues }, n) => cues.slice(n ? 0 : this.live.cue)),
      ...narrationOf(this.scene(sceneNumber)).slice(cueIndex),
      ...narrationOf(this.scene(sceneNumber + 1)),
    ];
    for (const { speech } of sentencesOf(coming).slice(0, SENTENCES_AHEAD)) this.setup.sound.prepare(speech);
  }

  private describe(): View {
    const turn = this.asking ? undefined : this.liveTurn();
    const { position, live, paused, blocked } = this;
    const shared = { position, live, paused, blocked, speaking: !paused && !!this.saying?.started };
    const showing = (phase: Phase, cues: readonly Cue[], at: number): View => ({
      ...shared,
      phase,
      caption: sentenceAt(cues, at)?.speech,
      spotlight: spotlightAt(cues, at),
      laser: this.laser?.target,
    });
    if (turn && sentenceAt(turn.cues, live.cue)) return showing("answer", turn.cues, live.cue);
    if (this.asking || this.isLive()) return { ...shared, phase: "thinking" };

    const { sceneCount } = this.lesson;
    const scene = this.scene(position.sceneNumber);
    if (sceneCount > 0 && position.sceneNumber > sceneCount) return { ...shared, phase: "ended" };
    if (scene?.state !== Scene_State.READY) return { ...shared, phase: "waiting" };
    const holds = scene.kind === Scene_Kind.QUIZ && position.cueIndex >= scene.narration.length;
    return showing(holds ? "quiz" : "lecture", scene.narration, position.cueIndex);
  }
}
