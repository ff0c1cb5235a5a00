import { useCallback, useEffect, useState } from "react";
import { useCaller } from "../api/caller";
import { learning } from "../api/clients";
import { useLoad } from "../api/hooks";
import { persist, sleep } from "../api/retry";
import { type Attempt, Mark_State } from "../gen/classmesh/v1/learning_service_pb";

export type Attempts = ReturnType<typeof useAttempts>;

const has = (attempt: Attempt, wanted: Mark_State) => attempt.marks.some(({ state }) => state === wanted);

/** The caller's latest attempt at each quiz of a class, kept current until every answer has its mark. */
export function useAttempts(roomId: string) {
  const { personId } = useCaller();
  const [bySceneId, setBySceneId] = useState<Record<string, Attempt>>({});
  const put = useCallback(
    (attempt: Attempt) => setBySceneId((all) => ({ ...all, [attempt.sceneId]: attempt })),
    [],
  );
  const { value, problem, reload } = useLoad(
    useCallback(
      async (signal) => {
        const found: Record<string, Attempt> = {};
        let pageToken = "";
        do {
          const page = await learning.listAttempts({ roomId, personId, pageToken }, { signal });
          for (const attempt of page.attempts) found[attempt.sceneId] ??= attempt;
          pageToken = page.nextPageToken;
        } while (pageToken);
        setBySceneId((newer) => ({ ...found, ...newer }));
        return true;
      },
      [roomId, personId],
    ),
  );

  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    for (const attempt of Object.values(bySceneId)) {
      const pending = has(attempt, Mark_State.PENDING);
      const withheld = has(attempt, Mark_State.WITHHELD);
      if (!pending && !withheld && !has(attempt, Mark_State.AWAITING_TEACHER)) continue;
      const refresh = async () => {
        await sleep(pending ? 700 : withheld ? 3000 : 10_000, signal);
        put(await learning.getAttempt({ attemptId: attempt.id }, { signal }));
        return true;
      };
      persist(signal, refresh, () => {});
    }
    return () => stop.abort();
  }, [bySceneId, put]);

  return { roomId, loaded: !!value, problem, reload, put, latest: (sceneId: string) => bySceneId[sceneId] };
}
