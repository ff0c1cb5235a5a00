import { useEffect, useSyncExternalStore } from "react";

let arrivals = 0;
const listeners = new Set<() => void>();

function announce() {
  arrivals += 1;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  document.fonts.addEventListener("loadingdone", announce);
  return () => listeners.delete(listener);
}

/** A number that grows when a font or a lazy library arrives, which makes earlier measurements stale. */
export function useArrivals(): number {
  return useSyncExternalStore(subscribe, () => arrivals);
}

interface Library<T> {
  load: () => Promise<T>;
  started?: boolean;
  result?: T | Error;
}

/** Names a library that `useLibrary` downloads on first need. */
export function lazyLibrary<T>(load: () => Promise<T>): Library<T> {
  return { load };
}

/** Gives undefined while the library loads, and an Error if it did not. The next component to need it tries again. */
export function useLibrary<T>(library: Library<T>, needed = true): T | Error | undefined {
  useEffect(() => {
    if (!needed || library.started) return;
    library.started = true;
    library
      .load()
      .then((module) => {
        library.result = module;
      })
      .catch((cause) => {
        library.result = new Error("A part of the app did not load", { cause });
        library.started = false;
      })
      .finally(announce);
  }, [library, needed]);
  return useSyncExternalStore(subscribe, () => (needed ? library.result : undefined));
}
