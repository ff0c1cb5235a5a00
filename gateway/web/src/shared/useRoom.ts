import { useEffect, useState } from "react";
import type { Problem } from "../gen/classmesh/v1/common_pb";
import type { RoomState } from "../room/fold";
import { watchRoom } from "../room/watch";

/** Follows a room, with a stream that lasts only as long as the component. */
export function useRoom(roomId: string) {
  const [room, setRoom] = useState<RoomState>();
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    const leaving = new AbortController();
    watchRoom(roomId, leaving.signal, { changed: setRoom, connection: (problem) => setProblem(problem) });
    return () => leaving.abort();
  }, [roomId]);
  return { room, problem };
}
