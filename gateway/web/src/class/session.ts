import { newId, rooms } from "../api/clients";
import { persist } from "../api/retry";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { Player, type Report, type View } from "../player/player";
import { realClock } from "../player/ports";
import type { RoomState } from "../room/fold";
import { preference, recall, remember } from "../ui/saved";
import { Clips } from "../voice/clips";
import { Narrator } from "../voice/narrator";

export const SPEEDS = [0.75, 1, 1.25, 1.5, 1.75, 2];
export const speed = preference("speed", 1);
export const muted = preference("muted", false);

type Bookmark = Pick<View, "position" | "live"> & { questions: number };

/** One sitting in a class: a player, wired to the server and to this browser's sound and storage. */
export class Session {
  readonly player: Player;
  readonly narrator: Narrator;
  readonly clips: Clips;
  private readonly closing = new AbortController();
  private readonly subscriptions: (() => void)[];
  private moves: Promise<void> = Promise.resolve();

  constructor(
    private readonly roomId: string,
    lesson: Lesson,
    private room: RoomState,
  ) {
    // The log holds the scene, and this browser the very sentence. If the class went on elsewhere, the log wins.
    const saved = recall<Bookmark | undefined>(`place.${roomId}`, undefined);
    const current =
      saved?.position.sceneNumber === room.position.sceneNumber && saved.questions === room.questions.length;
    this.clips = new Clips(this.closing.signal);
    this.narrator = new Narrator(this.clips, lesson);
    this.player = new Player({
      sound: this.narrator,
      clock: realClock,
      lesson,
      room,
      bookmark: current ? saved : undefined,
      report: (report) => this.move(report),
    });
    const tune = () => {
      this.player.setSpeed(speed.get());
      this.narrator.setMuted(muted.get());
    };
    tune();
    this.subscriptions = [
      speed.subscribe(tune),
      muted.subscribe(tune),
      this.player.view.subscribe(() => this.save()),
    ];
    if (!history.state?.paused) this.player.play();
  }

  setLesson(lesson: Lesson): void {
    this.narrator.lesson = lesson;
    this.player.setLesson(lesson);
  }

  setRoom(room: RoomState): void {
    this.room = room;
    this.player.setRoom(room);
  }

  toggle(): void {
    if (this.player.view.get().paused) this.player.play();
    else this.player.pause();
  }

  async ask(text: string, requestId: string): Promise<void> {
    const place = this.player.interrupt();
    try {
      const { kind } = await rooms.ask(
        { requestId, roomId: this.roomId, text, ...place },
        { timeoutMs: 15_000 },
      );
      if (kind.case === "asked") this.player.questionSent(kind.value.questionId);
    } catch (error) {
      this.player.questionFailed();
      throw error;
    }
  }

  /** Takes the floor from the agents, cutting short what they are saying, or gives it back. */
  holdFloor(held: boolean, requestId: string): Promise<unknown> {
    return rooms.holdFloor({ requestId, roomId: this.roomId, held });
  }

  retryQuestions(requestId: string): Promise<unknown> {
    this.player.play();
    return rooms.retryQuestions({ requestId, roomId: this.roomId });
  }

  close(): void {
    for (const unsubscribe of this.subscriptions) unsubscribe();
    this.player.close();
    this.closing.abort();
  }

  /** One at a time, so that the log's last place is the player's last place. */
  private move(report: Report): void {
    const request = { requestId: newId(), roomId: this.roomId, ...report };
    const signal = AbortSignal.timeout(60_000);
    const send = () => rooms.move(request, { signal }).then(() => true);
    this.moves = this.moves.then(() => persist(signal, send, () => {}));
  }

  private save(): void {
    const { position, live, blocked, ...view } = this.player.view.get();
    const paused = view.paused && !blocked;
    remember(`place.${this.roomId}`, {
      position,
      live,
      questions: this.room.questions.length,
    } satisfies Bookmark);
    // Kept with the history entry: a reload stays paused, while opening the class anew plays.
    if (history.state?.paused !== paused) history.replaceState({ paused }, "");
  }
}
