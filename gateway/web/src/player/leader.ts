// The player that owns a class's clock. Live turns go before the lecture.
//
//   waiting <-> lecture -> quiz -> lecture ... -> ended
//                 |  ^
//   a question or v  | the floor is returned, and the last cue has been played
//    a discussion thinking <-> answer -> invited (a person's turn) -> thinking
//
// Any phase can be paused.

import type { Cue } from "../gen/classmesh/v1/cue_pb";
import { Scene_Kind, Scene_State } from "../gen/classmesh/v1/lesson_pb";
import { isWriting, type Place, pupilsOf, type RoomState, type Turn } from "../room/state";
import { actionOf, blocks, draws, narrationOf, sceneOf, sentencesOf } from "./cues";
import { Player, type Setup } from "./player";
import type { LivePlace, Moment } from "./view";

const SCENE_BREAK_MS = 700;
const DRAWING_MS = 450;
export const OFFER_MS = 12_000;

/** Where the player stands, and how much it has played of a turn that it is leaving. */
export interface Report {
  position: Place;
  heard?: { turnId: string; cueCount: number };
  /** It has jumped, and so left any discussion. */
  jumped?: boolean;
}

export interface LeaderSetup extends Setup {
  report(report: Report): void;
  /** This turn, and all before it, have been played. */
  finished(turnId: string): void;
  /** Whether a discussion could be started now. */
  canDiscuss(): boolean;
  /** A finer place than the room's log holds. */
  bookmark?: { position: Place; live: LivePlace };
}

/** The first turn that a class which is opened anew has still to hear. */
function firstUnplayed(room: RoomState): number {
  const underWay = room.returned ? undefined : room.questions.findLast(({ asked }) => !asked.waits);
  const forPupil = (id: string) => room.questions.some((each) => each.id === id && each.asked.waits);
  const due = (turn: Turn) =>
    turn.id === room.floor ||
    room.unplayed.includes(turn.id) ||
    turn.questionIds.some((id) => id === underWay?.id || forPupil(id));
  const index = room.turns.findIndex((turn, n) => n >= room.played && due(turn));
  return index < 0 ? room.turns.length : index;
}

export class Leader extends Player {
  private paused = true;
  /** The lecture has stopped for the agents, or for a person's reply. */
  private away = false;
  /** The request that stopped the class, until it comes back in the log. */
  private awaited?: string;
  private lastFinished?: string;

  constructor(private readonly setup: LeaderSetup) {
    super(setup);
    const { room, bookmark } = setup;
    this.position = bookmark?.position ?? this.position;
    const marked = bookmark && bookmark.live.turn >= room.played;
    this.live = marked ? bookmark.live : { turn: firstUnplayed(room), cue: 0 };
    // The report of a turn that was played may have been lost with the page.
    const behind = room.turns.slice(0, this.live.turn).findLast(({ id }) => room.unplayed.includes(id));
    if (behind) this.finish(behind);
  }

  get elapsedMs(): number {
    return this.gate.elapsedMs;
  }

  setRoom(room: RoomState): void {
    const question = room.questions.slice(this.room.questions.length).findLast(({ asked }) => !asked.waits);
    const discussing = room.discussion && room.discussion !== this.room.discussion;
    this.room = room;
    if (question) {
      // Answers from before the question are stale, unless the server lets one run on.
      const before = room.turns[question.afterTurns - 1];
      const first = question.afterTurns - (before && isWriting(room, before) ? 1 : 0);
      if (first > this.live.turn) this.live = { turn: first, cue: 0 };
    }
    const { hold } = this.gate;
    // For a pupil, the lecture finishes its sentence.
    const urgent = question || discussing || !hold?.speech;
    const overtaken = hold?.turnId ? hold.turnId !== this.liveTurn()?.id : hold && urgent && this.isAway();
    if (overtaken) this.gate.clear();
    this.advance();
  }

  override play(): void {
    this.paused = false;
    super.play();
  }

  pause(): void {
    if (this.paused) return;
    this.paused = true;
    this.setup.report({ position: this.position });
    this.advance();
  }

  setSpeed(speed: number): void {
    this.gate.setSpeed(speed);
  }

  /** Jumps in the lecture, giving up any answer or discussion. One past the last scene is the end. */
  seek(sceneNumber: number, cueIndex = 0): void {
    const heard = this.heard();
    this.gate.clear();
    this.position = { sceneNumber: Math.max(1, Math.min(sceneNumber, this.lesson.sceneCount + 1)), cueIndex };
    this.live = { turn: this.turnAfterJump(), cue: 0 };
    this.setup.report({ position: this.position, heard, jumped: true });
    this.advance();
  }

  /** Goes a sentence on or back: within the turn on air, or in the lecture, into the next scene if need be. */
  skip(by: 1 | -1): void {
    const step = (cues: readonly Cue[], at: number) => {
      const indexes = sentencesOf(cues).map(({ index }) => index);
      return by > 0 ? indexes.find((index) => index > at) : indexes.findLast((index) => index < at);
    };
    const narration = (number: number) => narrationOf(sceneOf(this.lesson, number));
    const { sceneNumber, cueIndex } = this.position;
    const { turn, source } = this.view.get();
    if (turn) {
      this.gate.clear();
      this.live = { ...this.live, cue: step(turn.cues, this.live.cue) ?? (by > 0 ? turn.cues.length : 0) };
      this.advance();
    } else if (source === "lecture") {
      const cues = narration(sceneNumber);
      const reached = cues.findIndex((cue, index) => index >= cueIndex && blocks(cue));
      const target = step(cues, reached < 0 ? cueIndex : reached);
      if (target !== undefined) this.seek(sceneNumber, target);
      else this.seek(sceneNumber + by, by < 0 ? step(narration(sceneNumber - 1), Infinity) : 0);
    }
  }

  /** Goes on from a poll, an offer or a video. */
  proceed(): void {
    const { poll, offer, video } = this.view.get();
    if (!(poll || offer || video)) return;
    this.pass();
    this.advance();
  }

  /** Falls silent until a request comes back in the log or is withdrawn, and says where. */
  interrupt(requestId: string): Report {
    // An offer is made once, whether it is taken up or talked over.
    const offered = this.view.get().offer !== undefined;
    if (offered) this.pass();
    const heard = this.heard();
    this.gate.clear();
    this.awaited = requestId;
    this.play();
    return { position: this.position, heard };
  }

  withdraw(requestId: string): void {
    if (this.awaited === requestId) this.awaited = undefined;
    this.advance();
  }

  override close(): void {
    this.pause();
    super.close();
  }

  protected turnAfterJump(): number {
    return this.room.turns.length;
  }

  protected isDue(_turn: Turn): boolean {
    return true;
  }

  protected advance(): void {
    if (this.awaited && this.room.requestIds.includes(this.awaited)) this.awaited = undefined;
    const running = !(this.paused || this.blocked || this.suspended || this.room.held);
    this.gate.run(running);
    while (running && !this.gate.hold && !this.awaited && this.step());
    this.prepare();
    const speaking = running && !!this.gate.hold?.speech && this.gate.started;
    this.show({ source: this.source(), paused: !running, speaking });
  }

  /** Begins the next cue. Returns false when there is nothing to do but wait. */
  private step(): boolean {
    if (this.isAway()) {
      const turn = this.liveTurn();
      return !this.room.poll && this.perform(turn?.cues[this.live.cue], turn?.id);
    }
    const { sceneNumber, cueIndex } = this.position;
    const scene = sceneOf(this.lesson, sceneNumber);
    if (scene?.state !== Scene_State.READY || this.room.poll) return false;
    const cue = scene.narration[cueIndex];
    if (!cue && scene.kind !== Scene_Kind.QUIZ) {
      this.gate.begin({ ms: SCENE_BREAK_MS, done: () => this.seek(sceneNumber + 1) });
    }
    // A pupil can ask at any moment, and the agent who answers must know how far the lecture has come.
    if (cue?.kind.case === "speech" && pupilsOf(this.room).length)
      this.setup.report({ position: this.position });
    return this.perform(cue);
  }

  private perform(cue: Cue | undefined, turnId?: string): boolean {
    if (!cue) return false;
    const done = () => this.next(turnId !== undefined);
    const laser = actionOf(cue, "laser");
    if (laser) this.gate.point(laser.target);
    const offer = actionOf(cue, "discuss");
    if (!blocks(cue) || (offer && !this.setup.canDiscuss())) done();
    else if (cue.kind.case === "speech") this.gate.begin({ speech: cue.kind.value, turnId, done });
    else this.gate.begin({ ms: offer ? OFFER_MS : draws(cue) ? DRAWING_MS : undefined, turnId, done });
    return true;
  }

  private next(live: boolean, by = 1): void {
    if (live) this.live = { ...this.live, cue: this.live.cue + by };
    else this.position = { ...this.position, cueIndex: this.position.cueIndex + by };
  }

  /** Steps past the cue on show, which a paused player may not have begun. */
  private pass(): void {
    const { turn } = this.view.get();
    const cues = turn?.cues ?? narrationOf(sceneOf(this.lesson, this.position.sceneNumber));
    this.gate.drop();
    this.next(!!turn, cues.slice(turn ? this.live.cue : this.position.cueIndex).findIndex(blocks) + 1);
  }

  /** The turn that is on air, passing over those that are played out or cut. */
  private liveTurn(): Turn | undefined {
    for (;;) {
      const turn = this.room.turns[this.live.turn];
      if (!turn || !this.isDue(turn)) return undefined;
      if (isWriting(this.room, turn) || (!turn.cut && this.live.cue < turn.cues.length)) return turn;
      if (!turn.cut) this.finish(turn);
      this.live = { turn: this.live.turn + 1, cue: 0 };
    }
  }

  private finish({ id }: Turn): void {
    if (id !== this.lastFinished) this.setup.finished(id);
    this.lastFinished = id;
  }

  private isAway(): boolean {
    const { returned, waiting, discussion, called, questions } = this.room;
    // A question that only joins the queue wakes the director too, but nobody is going to speak.
    const coming = this.away || discussion || called || questions.some(({ status }) => status === "open");
    this.away = this.liveTurn() !== undefined || (returned ? waiting : !!coming);
    return this.away;
  }

  private source(): Moment["source"] {
    const { hold } = this.gate;
    if (this.awaited) return "between";
    if ((hold && !hold.turnId) || !this.isAway()) return "lecture";
    return this.liveTurn() ? "turn" : "between";
  }

  private heard(): Report["heard"] {
    const turn = this.liveTurn();
    return turn && { turnId: turn.id, cueCount: this.live.cue + (this.gate.hold?.turnId ? 1 : 0) };
  }
}
