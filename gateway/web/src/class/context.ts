import { createContext, use } from "react";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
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
  const { lesson, session } = context;
  const view = useStore(session.player.view);
  return {
    ...context,
    player: session.player,
    view,
    scene: lesson.scenes.find(({ number }) => number === view.position.sceneNumber),
    agentOf: (id = "teacher") => lesson.cast.find((agent) => agent.id === id),
  };
}
