// The player of a member who is not the host. It keeps no time of its own: each beat says what is playing.

import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Beat, BeatSchema } from "../gen/classmesh/v1/room_pb";
import type { RoomState } from "../room/state";
import { actionsOf, blocks, narrationOf, sceneOf } from "./cues";
import { Player } from "./player";
import type { Moment } from "./view";

export const BEAT_MS = 2000;
const LOST_MS = 2.5 * BEAT_MS;
/** A sentence that is heard of this soon is said from its start. */
const LATE_MS = 400;

/** What a leader tells its followers. A turn on air with no id means that the lecture waits for one. */
export function beatOf(room: RoomState, moment: Moment): MessageInitShape<typeof BeatSchema> {
  const { position, live, source, paused } = moment;
  const turn = source === "turn" ? room.turns[live.turn] : undefined;
  const onAir = turn ? { turnId: turn.id, cueCount: live.cue + 1 } : source === "between" ? {} : undefined;
  return { position, onAir, playing: !paused };
}

export class Follower extends Player {
  private beat?: Beat;
  private beatTime = 0;
  private lost = true;
  private audible = false;
  /** The cue that was last begun, and the one that was last said aloud. */
  private place = "";
  private said = "";
  private lastAired = -1;
  private cancelWatch?: () => void;

  setRoom(room: RoomState): void {
    this.room = room;
    if (room.beat && room.beat !== this.beat) {
      this.beat = room.beat;
      this.beatTime = this.clock.now();
      this.lost = false;
      this.cancelWatch?.();
      this.cancelWatch = this.clock.after(LOST_MS, () => {
        this.lost = true;
        this.advance();
      });
    }
    this.advance();
  }

  /** While it is not, no clip is fetched or made. */
  setAudible(audible: boolean): void {
    this.audible = audible;
    if (!audible) {
      this.gate.drop();
      this.said = "";
      this.blocked = false;
    }
    this.advance();
  }

  override close(): void {
    this.cancelWatch?.();
    super.close();
  }

  protected advance(): void {
    const { beat, room, gate } = this;
    const { sceneNumber, cueIndex } = (!this.lost && beat?.position) || this.lastPosition();
    this.position = { sceneNumber, cueIndex };
    const index = room.turns.findLastIndex(({ id }) => id === beat?.onAir?.turnId);
    const turn = room.turns[index];
    this.live = turn
      ? { turn: index, cue: Math.max(0, (beat?.onAir?.cueCount ?? 0) - 1) }
      : { turn: Math.max(room.played, this.lastAired + 1), cue: 0 };
    if (turn) this.lastAired = index;

    const source = turn ? "turn" : beat?.onAir ? "between" : "lecture";
    const cues = turn?.cues ?? (source === "lecture" ? narrationOf(sceneOf(this.lesson, sceneNumber)) : []);
    const at = turn ? this.live.cue : cueIndex;
    const cue = cues[at];
    const playing = !!beat?.playing && !this.lost;
    const place = cue ? `${turn?.id ?? sceneNumber} ${at}` : "";
    gate.setSpeed(beat?.speed || 1);
    if (place !== this.place) {
      this.place = place;
      this.said = "";
      if (cue) gate.drop();
      else gate.clear();
      const leading = cues.slice(cues.slice(0, at).findLastIndex(blocks) + 1, at);
      const laser = actionsOf(leading, "laser").at(-1);
      if (laser && playing) gate.point(laser.target);
    }
    const sounding = playing && this.audible && !this.suspended && !this.blocked;
    gate.run(sounding);
    if (sounding && beat && cue?.kind.case === "speech" && this.said !== place) {
      this.said = place;
      const late = beat.elapsedMs + (this.clock.now() - this.beatTime) * (beat.speed || 1);
      gate.begin({ speech: cue.kind.value, fromMs: late > LATE_MS ? late : 0, done() {} });
    }
    if (this.audible) this.prepare();
    this.show({ source, paused: !playing, speaking: playing && cue?.kind.case === "speech" });
  }

  /** With no beats, the log tells the scene, and the last beat the sentence. */
  private lastPosition() {
    const { position } = this.room;
    return this.beat?.position?.sceneNumber === position.sceneNumber ? this.beat.position : position;
  }
}
