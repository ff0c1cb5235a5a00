import { useEffect, useEffectEvent, useLayoutEffect, useState } from "react";
import type { Problem } from "../gen/classmesh/v1/common_pb";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { useLesson } from "../lesson/useLesson";
import type { RoomState } from "../room/fold";
import { watchRoom } from "../room/watch";
import { Failure, Loading } from "../ui/states";
import { Classroom } from "./Classroom";
import { ClassContext } from "./context";
import { Session } from "./session";
import "./class.css";
import "./dock.css";
import "./side.css";

export default function ClassPage({ roomId }: { roomId: string }) {
  const [room, setRoom] = useState<RoomState>();
  const [trouble, setTrouble] = useState<{ problem?: Problem; final?: boolean }>({});
  useEffect(() => {
    const leaving = new AbortController();
    watchRoom(roomId, leaving.signal, {
      changed: setRoom,
      connection: (problem, final) => setTrouble({ problem, final }),
    });
    return () => leaving.abort();
  }, [roomId]);

  if (trouble.problem && (trouble.final || !room))
    return <Failure problem={trouble.problem} onRetry={() => location.reload()} />;
  if (!room?.room) return <Loading />;
  return <Attending roomId={roomId} lessonId={room.room.lessonId} room={room} offline={!!trouble.problem} />;
}

function Attending(props: { roomId: string; lessonId: string; room: RoomState; offline: boolean }) {
  const { lesson, problem, follow, changed } = useLesson(props.lessonId, "polling");
  const session = useSession(props.roomId, lesson, props.room);
  if (!lesson && problem) return <Failure problem={problem} onRetry={follow} />;
  if (!lesson || !session) return <Loading />;
  return (
    <ClassContext value={{ ...props, lesson, session, lessonChanged: changed }}>
      <Classroom />
    </ClassContext>
  );
}

function useSession(roomId: string, lesson: Lesson | undefined, room: RoomState) {
  const [session, setSession] = useState<Session>();
  const open = useEffectEvent(() => lesson && new Session(roomId, lesson, room));
  const loaded = lesson !== undefined;
  useEffect(() => {
    const opened = loaded ? open() : undefined;
    setSession(opened);
    return () => opened?.close();
  }, [loaded]);
  useLayoutEffect(() => lesson && session?.setLesson(lesson), [session, lesson]);
  useLayoutEffect(() => session?.setRoom(room), [session, room]);
  return session;
}
