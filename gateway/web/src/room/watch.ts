import { rooms } from "../api/clients";
import { isFinal, problemOf } from "../api/problem";
import { persist } from "../api/retry";
import type { Problem } from "../gen/classmesh/v1/common_pb";
import { EMPTY_ROOM, fold, type RoomState } from "./fold";

export interface Watcher {
  /** Called once the history is folded, and then after each event. */
  changed(state: RoomState): void;
  /** Called with a problem when the stream breaks, and with none when it is live again. */
  connection(problem?: Problem, final?: boolean): void;
}

/** Follows a room until the signal is aborted, going on from its cursor whenever the stream breaks. */
export function watchRoom(roomId: string, signal: AbortSignal, watcher: Watcher): void {
  let state = EMPTY_ROOM;
  let cursor = "";
  let stream = new AbortController();
  // A stream can die unnoticed while a phone is locked or changes network, so it is then opened anew.
  const renew = () => document.visibilityState === "visible" && stream.abort();
  document.addEventListener("visibilitychange", renew, { signal });
  addEventListener("online", renew, { signal });
  signal.addEventListener("abort", () => stream.abort());

  const attempt = async (healthy: () => void) => {
    stream = new AbortController();
    let live = false;
    for await (const event of rooms.watchRoom({ roomId, cursor }, { signal: stream.signal })) {
      cursor = event.cursor || cursor;
      state = fold(state, event);
      if (event.kind.case === "caughtUp") {
        live = true;
        healthy();
        watcher.connection();
      }
      if (live) watcher.changed(state);
    }
    return false;
  };
  persist(signal, attempt, (error) => {
    if (!stream.signal.aborted) watcher.connection(problemOf(error), isFinal(error));
  });
}
