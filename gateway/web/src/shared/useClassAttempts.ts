import { useCallback, useEffect } from "react";
import { learning } from "../api/clients";
import { useLoad } from "../api/hooks";
import type { Attempt } from "../gen/classmesh/v1/learning_service_pb";

const POLL_MS = 1500;

/** Everyone's attempts in a class, oldest first, kept current while they are `wanted`. */
export function useClassAttempts(roomId: string, wanted: boolean) {
  const load = useCallback(
    async (signal: AbortSignal) => {
      if (!wanted) return undefined;
      const found: Attempt[] = [];
      let pageToken = "";
      do {
        const page = await learning.listAttempts({ roomId, pageToken, pageSize: 200 }, { signal });
        found.push(...page.attempts);
        pageToken = page.nextPageToken;
      } while (pageToken);
      return found.reverse();
    },
    [roomId, wanted],
  );
  const { value, problem, reload } = useLoad(load);
  // Each reply or failure sets off the next look, so slow replies never pile up.
  useEffect(() => {
    if (!value && !problem) return;
    const timer = setTimeout(reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [value, problem, reload]);
  return { attempts: value, problem, reload };
}
