import { createContext, use } from "react";
import { useCaller } from "../api/caller";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { RoomSettings_Mode } from "../gen/classmesh/v1/room_pb";
import type { RoomState } from "../room/fold";
import { useStore } from "../ui/store";
import type { Session } from "./session";

export const ClassContext = createContext<{
  roomId: string;
  room: RoomState;
  lesson: Lesson;
  session: Session;
  offline: boolean;
  lessonChanged: (lesson: Lesson) => void;
} | null>(null);

export function useClass() {
  const context = use(ClassContext);
  if (!context) throw new Error("useClass needs a class");
  const { lesson, room, session } = context;
  const { personId, modelConnected } = useCaller();
  const alone = !modelConnected || room.settings.mode === RoomSettings_Mode.TEACHER_ONLY;
  const view = useStore(session.player.view);
  return {
    ...context,
    hosting: room.room?.hostId === personId,
    /** The caller's standing. Unset until they are entered in the list of members. */
    me: room.members.find((member) => member.personId === personId),
    player: session.player,
    view,
    scene: lesson.scenes.find(({ number }) => number === view.position.sceneNumber),
    /** The agents that can be asked. */
    speakers: lesson.cast.filter(({ id }) => !alone || id === "teacher"),
    agentOf: (id = "teacher") => lesson.cast.find((agent) => agent.id === id),
  };
}
