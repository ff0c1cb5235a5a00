import { useCallback, useEffect, useRef, useState } from "react";
import type { Problem } from "../gen/classmesh/v1/common_pb";
import { newId } from "./clients";
import { problemOf } from "./problem";

/** Calls `load`, which must be memoised, whenever it changes. The last value stays while the next one loads. */
export function useLoad<T>(load: (signal: AbortSignal) => Promise<T>) {
  const [state, setState] = useState<{ value?: T; problem?: Problem }>({});
  const current = useRef<AbortController>(undefined);
  const reload = useCallback(async () => {
    current.current?.abort();
    current.current = new AbortController();
    const { signal } = current.current;
    try {
      const value = await load(signal);
      if (!signal.aborted) setState({ value });
    } catch (error) {
      if (!signal.aborted) setState(({ value }) => ({ value, problem: problemOf(error) }));
    }
  }, [load]);
  useEffect(() => {
    reload();
    return () => current.current?.abort();
  }, [reload]);
  return { ...state, reload };
}

/**
 * Runs a change and keeps its progress and failure. When work with the same `key` is tried again after a
 * failure it gets the same request id, so a change whose reply was lost is not made twice.
 */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const failed = useRef<{ key: string; id: string }>(undefined);
  const run = useCallback(async (work: (requestId: string) => Promise<unknown>, key?: string) => {
    const id = failed.current && failed.current.key === key ? failed.current.id : newId();
    setBusy(true);
    setProblem(undefined);
    try {
      await work(id);
      failed.current = undefined;
      return true;
    } catch (error) {
      failed.current = key === undefined ? undefined : { key, id };
      setProblem(problemOf(error));
      return false;
    } finally {
      setBusy(false);
    }
  }, []);
  const clear = useCallback(() => setProblem(undefined), []);
  return { run, busy, problem, clear };
}
