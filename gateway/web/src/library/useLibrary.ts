import { useCallback, useEffect, useState } from "react";
import { lessons } from "../api/clients";
import { useLoad } from "../api/hooks";
import { sleep } from "../api/retry";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { isUnderWay } from "../lesson/lessons";

const PAGE_SIZE = 24;

/** The lessons that match a search. The pages on show are fetched anew after a change, so none goes stale. */
export function useLibrary(query: string) {
  const [wanted, setWanted] = useState({ query, pages: 1 });
  const pages = wanted.query === query ? wanted.pages : 1;
  const { value, problem, reload } = useLoad(
    useCallback(
      async (signal) => {
        if (query) await sleep(200, signal);
        const found: Lesson[] = [];
        let pageToken = "";
        for (let page = 0; page < pages && (page === 0 || pageToken); page++) {
          const reply = await lessons.listLessons({ query, pageSize: PAGE_SIZE, pageToken }, { signal });
          found.push(...reply.lessons);
          pageToken = reply.nextPageToken;
        }
        return { lessons: found, hasMore: pageToken !== "", query, pages };
      },
      [query, pages],
    ),
  );
  useEffect(() => {
    if (!value?.lessons.some(isUnderWay)) return;
    const timer = setTimeout(reload, 2000);
    return () => clearTimeout(timer);
  }, [value, reload]);

  return {
    ...value,
    problem,
    reload,
    loadingMore: !problem && value?.pages !== pages,
    more: () => setWanted({ query, pages: pages + 1 }),
  };
}
