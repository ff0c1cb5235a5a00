import { useLocation } from "wouter";
import { rooms } from "../api/clients";
import { useAction } from "../api/hooks";

/** The caller's last class of a lesson, and whether it has ended, which only its log can tell. */
export async function lastRoom(lessonId: string, signal?: AbortSignal) {
  const [room] = (await rooms.listRooms({ lessonId, pageSize: 1 }, { signal })).rooms;
  if (!room) return undefined;
  const reading = new AbortController();
  const options = { signal: signal ? AbortSignal.any([signal, reading.signal]) : reading.signal };
  for await (const { kind } of rooms.watchRoom({ roomId: room.id }, options)) {
    if (kind.case !== "ended" && kind.case !== "caughtUp") continue;
    reading.abort();
    return { id: room.id, ended: kind.case === "ended" };
  }
  return { id: room.id, ended: false };
}

export function useEnterClass(lessonId: string) {
  const [, navigate] = useLocation();
  const { run, busy, problem } = useAction();
  const enter = (resume: boolean) =>
    run(async (requestId) => {
      const last = resume ? await lastRoom(lessonId) : undefined;
      const room = last && !last.ended ? last : await rooms.createRoom({ requestId, lessonId });
      navigate(`/class/${room.id}`);
    }, lessonId);
  return { busy, problem, start: () => enter(false), resumeOrStart: () => enter(true) };
}
