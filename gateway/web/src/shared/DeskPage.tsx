import { rooms } from "../api/clients";
import { useMessages } from "../i18n";
import { titleOf } from "../lesson/lessons";
import { useLesson } from "../lesson/useLesson";
import { sceneOf } from "../player/cues";
import type { RoomState } from "../room/fold";
import { Prose } from "../slide/Prose";
import { Shell } from "../ui/Shell";
import { Loading, ProblemNotice } from "../ui/states";
import { HostControls } from "./HostControls";
import { heardIn } from "./onAir";
import { useRoom } from "./useRoom";

/** The host's controls with no player, for a screen that the class cannot see. */
export default function DeskPage({ roomId }: { roomId: string }) {
  const m = useMessages();
  const { room, problem } = useRoom(roomId);
  return (
    <Shell title={m.shared.host.title} className="desk-page">
      <ProblemNotice problem={problem} />
      {room?.room ? (
        <Desk roomId={roomId} lessonId={room.room.lessonId} room={room} />
      ) : (
        !problem && <Loading />
      )}
    </Shell>
  );
}

function Desk({ roomId, lessonId, room }: { roomId: string; lessonId: string; room: RoomState }) {
  const m = useMessages();
  const { lesson, problem } = useLesson(lessonId, "polling");
  if (!lesson) return problem ? <ProblemNotice problem={problem} /> : <Loading />;
  const scene = sceneOf(lesson, room.position.sceneNumber);
  const hold = (held: boolean, requestId: string) =>
    rooms.holdFloor({ requestId, roomId, held, heard: held ? heardIn(room) : undefined });
  return (
    <HostControls {...{ roomId, room, lesson, hold }} discreet={false}>
      <h1 className="section-title" lang={lesson.language}>
        {titleOf(m, lesson)}
      </h1>
      {scene && !room.ended && (
        <p className="muted">
          {m.lesson.scene(scene.number)} · <Prose text={scene.title} />
        </p>
      )}
    </HostControls>
  );
}
