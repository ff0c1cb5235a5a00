import type { MessageInitShape } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { newId, rooms } from "../api/clients";
import { persist, sleep } from "../api/retry";
import type { Store } from "../api/store";
import { type DiscussionSchema, RoomSettings_Mode } from "../gen/classmesh/v1/room_pb";
import type { AskRequestSchema } from "../gen/classmesh/v1/room_service_pb";
import { BEAT_MS, beatOf } from "../player/follower";
import { Leader, type Report } from "../player/leader";
import type { Setup } from "../player/player";
import type { View } from "../player/view";
import { pupilsOf, type RoomState } from "../room/state";
import { recall, remember } from "../ui/saved";

const PATIENCE = { timeoutMs: 15_000 };

type Bookmark = Pick<View, "position" | "live"> & { questions: number };
type Plan = Omit<MessageInitShape<typeof DiscussionSchema>, "$typeName" | "$unknown" | "position">;

const ownQuestions = (room: RoomState) => room.questions.filter(({ asked }) => !asked.waits).length;

/** The host's player, and all that it tells the server and the other members. */
export class Host {
  readonly player: Leader;
  private room: RoomState;
  private reports: Promise<void> = Promise.resolve();
  private readonly unsubscribe: () => void;
  private readonly pulse = setInterval(() => this.beat(true), BEAT_MS);
  private lastBeat = "";
  private beating?: "sending" | "behind";

  constructor(
    private readonly roomId: string,
    setup: Setup,
    private readonly modelConnected: boolean,
    private readonly speed: Store<number>,
    private readonly signal: AbortSignal,
  ) {
    const { room } = setup;
    this.room = room;
    // The log holds the scene, and this browser the very sentence. If the class went on elsewhere, the log wins.
    const saved = recall<Bookmark | undefined>(`place.${roomId}`, undefined);
    const current =
      saved?.position.sceneNumber === room.position.sceneNumber && saved.questions === ownQuestions(room);
    this.player = new Leader({
      ...setup,
      bookmark: current ? saved : undefined,
      report: (report) => this.move(report),
      finished: (turnId) => this.report((ids, signal) => rooms.finishTurn({ ...ids, turnId }, { signal })),
      canDiscuss: () => this.canDiscuss && !this.room.discussion,
    });
    this.unsubscribe = this.player.view.subscribe(() => {
      this.save();
      this.beat();
    });
  }

  get canDiscuss(): boolean {
    return this.modelConnected && this.room.settings.mode !== RoomSettings_Mode.TEACHER_ONLY;
  }

  setRoom(room: RoomState): void {
    // Someone who has just come in should not have to wait for the next beat.
    if (room.members.length > this.room.members.length) this.lastBeat = "";
    this.room = room;
    this.player.setRoom(room);
  }

  /** Pressing play also gives back a floor that is held. */
  play(): void {
    if (this.room.held) this.report((ids, signal) => rooms.holdFloor({ ...ids, held: false }, { signal }));
    this.player.play();
  }

  ask(question: MessageInitShape<typeof AskRequestSchema> & { requestId: string }): Promise<void> {
    const { requestId, roomId, text, target } = question;
    return this.stopFor(requestId, ({ position, heard }) =>
      rooms.ask({ requestId, roomId, text, target, position, heard, paced: true }, PATIENCE),
    );
  }

  startDiscussion(plan: Plan, requestId: string): Promise<void> {
    const { roomId } = this;
    return this.stopFor(requestId, async ({ position, heard }) => {
      if (heard) await rooms.move({ requestId: newId(), roomId, position, heard }, PATIENCE);
      await rooms.startDiscussion(
        { requestId, roomId, discussion: { ...plan, position, paced: true } },
        PATIENCE,
      );
    });
  }

  endDiscussion(requestId: string): Promise<void> {
    const { roomId } = this;
    return this.stopFor(requestId, ({ heard }) =>
      rooms.endDiscussion({ requestId, roomId, heard }, PATIENCE),
    );
  }

  /** Gives the floor to an agent or, with none, passes. */
  async callOn(agentId: string, requestId: string): Promise<void> {
    this.player.play();
    await rooms.callOn({ requestId, roomId: this.roomId, called: { agentId } }, PATIENCE);
  }

  async holdFloor(held: boolean, requestId: string): Promise<void> {
    const send = (report?: Report) =>
      rooms.holdFloor({ requestId, roomId: this.roomId, held, heard: report?.heard }, PATIENCE);
    await (held ? this.stopFor(requestId, send) : send());
  }

  close(): void {
    clearInterval(this.pulse);
    this.unsubscribe();
    this.player.pause();
    this.beat();
  }

  private async stopFor(requestId: string, send: (report: Report) => Promise<unknown>): Promise<void> {
    try {
      const report = this.player.interrupt(requestId);
      // An earlier jump that reached the log after this request would cut off the answer to it.
      await Promise.race([this.reports, sleep(PATIENCE.timeoutMs / 3, this.signal)]);
      await send(report);
    } catch (error) {
      this.player.withdraw(requestId);
      throw error;
    }
  }

  private move({ position, heard, jumped }: Report): void {
    const { discussion, waiting } = this.room;
    if (jumped && discussion)
      this.report((ids, signal) => rooms.endDiscussion({ ...ids, heard }, { signal }));
    this.report((ids, signal) => rooms.move({ ...ids, position, heard }, { signal }));
    if (jumped && waiting && !discussion) this.report((ids, signal) => rooms.callOn(ids, { signal }));
  }

  /** One at a time, so that the log's last place is the player's last place. */
  private report(
    send: (ids: { requestId: string; roomId: string }, signal: AbortSignal) => Promise<unknown>,
  ) {
    if (this.room.ended) return;
    const ids = { requestId: newId(), roomId: this.roomId };
    // A turn that is never reported holds up the class, so this goes on for as long as the page is in it.
    const leaving = new AbortController();
    const giveUp = () => void setTimeout(() => leaving.abort(), PATIENCE.timeoutMs);
    this.signal.addEventListener("abort", giveUp, { signal: leaving.signal });
    const attempt = () =>
      send(ids, AbortSignal.timeout(PATIENCE.timeoutMs)).then(
        () => true,
        (error) => ConnectError.from(error).code === Code.FailedPrecondition || Promise.reject(error),
      );
    this.reports = this.reports
      .then(() => persist(leaving.signal, attempt, () => {}))
      .then(() => leaving.abort());
  }

  /** One at a time, and only the newest, so that beats never arrive out of order. */
  private async beat(again = false): Promise<void> {
    if (this.room.ended || pupilsOf(this.room).length === 0) return;
    const { position, onAir, playing } = beatOf(this.room, this.player.view.get());
    const beat = { position, onAir, playing, speed: this.speed.get() };
    const key = JSON.stringify(beat);
    if (key === this.lastBeat && !again) return;
    if (this.beating) {
      this.beating = "behind";
      return;
    }
    this.lastBeat = key;
    this.beating = "sending";
    const request = { roomId: this.roomId, beat: { ...beat, elapsedMs: Math.round(this.player.elapsedMs) } };
    // The next beat makes up for one that is lost.
    await rooms.sendBeat(request, { timeoutMs: BEAT_MS }).catch(() => {});
    const behind = this.beating !== "sending";
    this.beating = undefined;
    if (behind) this.beat(true);
  }

  private save(): void {
    const { position, live, blocked, ...view } = this.player.view.get();
    const paused = view.paused && !blocked && !this.room.held;
    remember(`place.${this.roomId}`, {
      position,
      live,
      questions: ownQuestions(this.room),
    } satisfies Bookmark);
    // Kept with the history entry: a reload stays paused, while opening the class anew plays.
    if (history.state?.paused !== paused) history.replaceState({ paused }, "");
  }
}
