import { createContext, use } from "react";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import type { RoomState } from "../room/fold";

/** What the host's controls work on, beside the player or in a window without one. */
export const DeskContext = createContext<{
  roomId: string;
  room: RoomState;
  lesson: Lesson;
  /** The room may be watching: no names, questions, counts or keys. */
  discreet: boolean;
  /** Plays on from a pause, where there is a player. */
  resume?: () => void;
  /** Makes a change, and shows its failure. */
  act: (work: (ids: { requestId: string; roomId: string }) => Promise<unknown>) => Promise<boolean>;
} | null>(null);

export function useDesk() {
  const desk = use(DeskContext);
  if (!desk) throw new Error("useDesk needs the host's controls");
  return desk;
}
