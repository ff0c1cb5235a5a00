import { DoorOpen, GraduationCap, Play } from "lucide-react";
import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useState } from "react";
import { Link } from "wouter";
import { useCaller } from "../api/caller";
import type { Problem } from "../gen/classmesh/v1/common_pb";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { useLesson } from "../lesson/useLesson";
import { forReplay } from "../player/replay";
import type { RoomState } from "../room/fold";
import { watchRoom } from "../room/watch";
import { Blank, Failure, Loading } from "../ui/states";
import { Classroom } from "./Classroom";
import { ClassContext } from "./context";
import { Session } from "./session";
import { useLessonEdits } from "./useLessonEdits";
import "./class.css";
import "./dock.css";
import "./side.css";
import "./live.css";
import "./forms.css";

export default function ClassPage({ roomId }: { roomId: string }) {
  const m = useMessages();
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

  if (trouble.problem?.reason === "REMOVED")
    return (
      <main className="class-over" role="alert">
        <Blank icon={<DoorOpen />} title={m.live.removed} text={m.live.removedText} />
      </main>
    );
  if (trouble.problem && (trouble.final || !room))
    return <Failure problem={trouble.problem} onRetry={() => location.reload()} />;
  if (!room?.room) return <Loading />;
  if (room.ended) return <Ended roomId={roomId} lessonId={room.room.lessonId} room={room} />;
  return <Attending roomId={roomId} lessonId={room.room.lessonId} room={room} offline={!!trouble.problem} />;
}

function Ended({ roomId, lessonId, room }: { roomId: string; lessonId: string; room: RoomState }) {
  const m = useMessages();
  const { guest } = useCaller();
  const [replaying, setReplaying] = useState(history.state?.replay === true);
  const replayed = useMemo(() => forReplay(room), [room]);
  if (replaying) return <Attending {...{ roomId, lessonId }} room={replayed} offline={false} />;
  return (
    <main className="class-over">
      <Blank icon={<GraduationCap />} title={m.live.ended} text={m.live.endedText}>
        <button type="button" className="btn primary" onClick={() => setReplaying(true)}>
          <Play fill="currentColor" /> {m.live.replay}
        </button>
        {!guest && (
          <Link href={`/lessons/${lessonId}`} className="btn">
            {m.class.leave}
          </Link>
        )}
      </Blank>
    </main>
  );
}

function Attending(props: { roomId: string; lessonId: string; room: RoomState; offline: boolean }) {
  const { lesson, problem, follow, changed } = useLesson(props.lessonId, "polling");
  const session = useSession(props.roomId, lesson, props.room);
  useLessonEdits(lesson, props.room, changed);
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
  const caller = useCaller();
  const open = useEffectEvent(() => lesson && new Session(roomId, lesson, room, caller));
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
