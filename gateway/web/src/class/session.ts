import { newId, rooms } from "../api/clients";
import { persist } from "../api/retry";
import { Store } from "../api/store";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { Follower } from "../player/follower";
import type { Leader } from "../player/leader";
import type { Player } from "../player/player";
import { realClock } from "../player/ports";
import { Replay } from "../player/replay";
import type { Place, RoomState } from "../room/state";
import { preference } from "../ui/saved";
import { Clips } from "../voice/clips";
import { Narrator } from "../voice/narrator";
import { Host } from "./host";

export const SPEEDS = [0.75, 1, 1.25, 1.5, 1.75, 2];
export const speed = preference("speed", 1);
const hostMuted = preference("muted", false);

export interface Attendee {
  personId: string;
  modelConnected: boolean;
}

/** The block or drawing that the next question is about. */
export interface Subject {
  target: string;
  label: string;
  position: Place;
}

/** One sitting in a class: a player, wired to the server and to this browser's sound and storage. */
export class Session {
  readonly player: Player;
  /** The player, where this browser owns the clock: the host's, or anyone's in a replay. */
  readonly leader?: Leader;
  /** Set for the host of a class that is under way. */
  readonly host?: Host;
  readonly narrator: Narrator;
  readonly clips: Clips;
  readonly muted: Store<boolean>;
  readonly subject = new Store<Subject | undefined>(undefined);
  /** A discussion's text is shown as soon as it is on air, ahead of the voice. */
  readonly readAhead = new Store(false);
  private readonly closing = new AbortController();
  private readonly subscriptions: (() => void)[];

  constructor(
    private readonly roomId: string,
    lesson: Lesson,
    room: RoomState,
    { personId, modelConnected }: Attendee,
  ) {
    const { signal } = this.closing;
    this.clips = new Clips(signal);
    this.narrator = new Narrator(this.clips, lesson);
    const setup = { sound: this.narrator, clock: realClock, lesson, room };
    if (room.ended) this.leader = new Replay(setup);
    else if (room.room?.hostId === personId) {
      this.host = new Host(roomId, setup, modelConnected, speed, signal);
      this.leader = this.host.player;
    } else if (!room.members.some((member) => member.personId === personId)) {
      const request = { requestId: newId(), roomId };
      const enter = () => rooms.updateMember(request, { signal }).then(() => true);
      persist(signal, enter, () => {});
    }
    this.player = this.leader ?? new Follower(setup);
    // Only the projector sounds by default, however the last class was left.
    this.muted = this.leader ? hostMuted : new Store(true);
    const tune = () => {
      this.leader?.setSpeed(speed.get());
      this.narrator.setMuted(this.muted.get());
      if (this.player instanceof Follower) this.player.setAudible(!this.muted.get());
    };
    tune();
    this.subscriptions = [speed.subscribe(tune), this.muted.subscribe(tune)];
    if (this.host && history.state?.paused) this.player.setRoom(room);
    else this.player.play();
  }

  setLesson(lesson: Lesson): void {
    this.narrator.lesson = lesson;
    this.player.setLesson(lesson);
  }

  setRoom(room: RoomState): void {
    if (this.host) this.host.setRoom(room);
    else this.player.setRoom(room);
  }

  toggle(): void {
    if (!this.player.view.get().paused) this.leader?.pause();
    else if (this.host) this.host.play();
    else this.player.play();
  }

  /** The host's class waits while they word a question about something on the stage. */
  select(subject: Subject | undefined): void {
    if (subject) this.host?.player.suspend();
    else if (this.subject.get()) this.player.resume();
    this.subject.set(subject);
  }

  async ask(text: string, requestId: string): Promise<void> {
    const subject = this.subject.get();
    const here = this.player.view.get().position;
    const question = { requestId, roomId: this.roomId, text, target: subject?.target };
    if (this.host) await this.host.ask(question);
    else {
      this.player.resume();
      // A pupil's question may be about a scene that the class has left.
      await rooms.ask({ ...question, position: subject?.position ?? here }, { timeoutMs: 15_000 });
    }
    this.subject.set(undefined);
  }

  /** Takes the floor from the agents, cutting short what they are saying, or gives it back. */
  async holdFloor(held: boolean, requestId: string): Promise<void> {
    await this.host?.holdFloor(held, requestId);
  }

  retryQuestions(requestId: string): Promise<unknown> {
    this.player.play();
    return rooms.retryQuestions({ requestId, roomId: this.roomId });
  }

  close(): void {
    for (const unsubscribe of this.subscriptions) unsubscribe();
    this.host?.close();
    this.player.close();
    this.closing.abort();
  }
}
