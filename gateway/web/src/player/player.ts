// Paces a class. Cues come from two places, the lesson's narration and the room's live turns, and go through
// one gate, which reveals text, sound and actions together. A Leader chooses each cue, a Follower is told by
// the leader's beats, and a Replay leads through a finished class.
//
// Nothing here knows of React, the network or the browser.

import { Store } from "../api/store";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import type { Place, RoomState } from "../room/state";
import { narrationOf, sceneOf, sentencesOf } from "./cues";
import { Gate } from "./gate";
import type { Clock, Sound } from "./ports";
import { describe, type LivePlace, type Moment, type View } from "./view";

const SENTENCES_AHEAD = 4;

export interface Setup {
  sound: Sound;
  clock: Clock;
  lesson: Lesson;
  room: RoomState;
}

export abstract class Player {
  readonly view: Store<View>;
  protected lesson: Lesson;
  protected room: RoomState;
  protected position: Place;
  protected live: LivePlace;
  protected readonly gate: Gate;
  protected readonly clock: Clock;
  protected blocked = false;
  protected suspended = false;
  private readonly sound: Sound;

  constructor({ sound, clock, lesson, room }: Setup) {
    this.sound = sound;
    this.clock = clock;
    this.lesson = lesson;
    this.room = room;
    this.position = { sceneNumber: room.position.sceneNumber, cueIndex: room.position.cueIndex };
    this.live = { turn: room.played, cue: 0 };
    this.gate = new Gate(sound, clock, {
      changed: () => this.advance(),
      blocked: () => {
        this.blocked = true;
        this.advance();
      },
    });
    const still = { source: "lecture", paused: true, blocked: false, speaking: false } as const;
    this.view = new Store(describe(lesson, room, { position: this.position, live: this.live, ...still }));
  }

  setLesson(lesson: Lesson): void {
    this.lesson = lesson;
    this.advance();
  }

  abstract setRoom(room: RoomState): void;

  play(): void {
    this.blocked = this.suspended = false;
    this.advance();
  }

  /** Falls silent because someone has begun to speak. Follow it with `resume` or a question. */
  suspend(): void {
    this.suspended = true;
    this.advance();
  }

  resume(): void {
    this.suspended = false;
    this.advance();
  }

  close(): void {
    this.suspended = true;
    this.gate.clear();
  }

  /** Begins whatever is due, and shows it. */
  protected abstract advance(): void;

  protected show(moment: Pick<Moment, "source" | "paused" | "speaking">): void {
    const { position, live, blocked } = this;
    const whole = { ...moment, position, live, blocked, laser: this.gate.laser };
    this.view.set(describe(this.lesson, this.room, whole, this.view.get()));
  }

  /** Loads the coming sentences, a prepared turn's among them, so that none is waited for. */
  protected prepare(): void {
    const { sceneNumber, cueIndex } = this.position;
    const { turn, cue } = this.live;
    const live = this.room.turns.slice(turn, turn + 3).flatMap(({ cues }, n) => cues.slice(n ? 0 : cue));
    const lecture = [
      ...narrationOf(sceneOf(this.lesson, sceneNumber)).slice(cueIndex),
      ...narrationOf(sceneOf(this.lesson, sceneNumber + 1)),
    ];
    const coming = [live, lecture].flatMap((cues) => sentencesOf(cues).slice(0, SENTENCES_AHEAD));
    const next = coming.find(({ speech }) => speech !== this.gate.hold?.speech);
    for (const each of coming) this.sound.prepare(each.speech, each === next);
  }
}
