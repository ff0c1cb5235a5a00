import { useCallback, useEffect, useRef, useState } from "react";
import { lessons } from "../api/clients";
import { isFinal, problemOf } from "../api/problem";
import { persist, sleep } from "../api/retry";
import type { Problem } from "../gen/classmesh/v1/common_pb";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { isUnderWay, merge } from "./lessons";

const POLL_MS = 700;

/**
 * A lesson, kept current while it is being written. A browser opens only six connections to a server, so a
 * page that already holds a stream follows by polling.
 */
export function useLesson(lessonId: string, by: "stream" | "polling") {
  const [lesson, setLesson] = useState<Lesson>();
  const [trouble, setTrouble] = useState<{ problem: Problem; final: boolean }>();
  const following = useRef<AbortController>(undefined);

  /** Call it again after a change, which may have set the lesson's work going. */
  const follow = useCallback(() => {
    following.current?.abort();
    following.current = new AbortController();
    const { signal } = following.current;
    let sinceRevision = 0n;
    const attempt = async (healthy: () => void) => {
      const take = (update: Lesson) => {
        healthy();
        sinceRevision = update.revision;
        setTrouble(undefined);
        setLesson((known) => merge(known, update));
        return update;
      };
      while (isUnderWay(take(await lessons.getLesson({ lessonId, sinceRevision }, { signal })))) {
        if (by === "stream") {
          for await (const { kind } of lessons.watchLesson({ lessonId }, { signal })) {
            if (kind.case === "progress") take(kind.value);
          }
        }
        await sleep(POLL_MS, signal);
      }
      return true;
    };
    persist(signal, attempt, (error) => setTrouble({ problem: problemOf(error), final: isFinal(error) }));
  }, [lessonId, by]);

  useEffect(() => {
    follow();
    return () => following.current?.abort();
  }, [follow]);

  const changed = useCallback(
    (update: Lesson) => {
      setLesson((known) => merge(known, update));
      follow();
    },
    [follow],
  );
  return { lesson: trouble?.final ? undefined : lesson, problem: trouble?.problem, follow, changed };
}
