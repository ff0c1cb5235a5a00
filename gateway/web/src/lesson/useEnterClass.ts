import { useLocation } from "wouter";
import { rooms } from "../api/clients";
import { useAction } from "../api/hooks";

export async function lastRoom(lessonId: string, signal?: AbortSignal) {
  return (await rooms.listRooms({ lessonId, pageSize: 1 }, { signal })).rooms[0];
}

export function useEnterClass(lessonId: string) {
  const [, navigate] = useLocation();
  const { run, busy, problem } = useAction();
  const enter = (resume: boolean) =>
    run(async (requestId) => {
      const room =
        (resume && (await lastRoom(lessonId))) || (await rooms.createRoom({ requestId, lessonId }));
      navigate(`/class/${room.id}`);
    }, lessonId);
  return { busy, problem, start: () => enter(false), resumeOrStart: () => enter(true) };
}
