import { useEffect, useEffectEvent } from "react";
import { lessons } from "../api/clients";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import type { RoomState } from "../room/state";

/**
 * Picks up edits that are made during a class, such as a new cast. A class has no stream to spare for them, so it
 * asks for what has changed at each scene, whenever the speaker changes, and on coming back to the window.
 */
export function useLessonEdits(
  lesson: Lesson | undefined,
  room: RoomState,
  changed: (update: Lesson) => void,
) {
  const check = useEffectEvent(async () => {
    if (!lesson) return;
    const request = { lessonId: lesson.id, sinceRevision: lesson.revision };
    // The next check makes up for one that fails.
    const update = await lessons.getLesson(request).catch(() => undefined);
    if (update && update.revision > lesson.revision) changed(update);
  });
  const moment = `${room.position.sceneNumber} ${room.turns.at(-1)?.agentId}`;
  useEffect(() => {
    if (moment) check();
  }, [moment]);
  useEffect(() => {
    const listener = () => check();
    addEventListener("focus", listener);
    return () => removeEventListener("focus", listener);
  }, []);
}
