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

/**
 * Makes a hook that loads a library on first need. It gives undefined while loading, and an Error if the
 * download failed. The next component to need the library then tries again.
 */
export function lazyLibrary<T>(load: () => Promise<T>): (needed?: boolean) => T | Error | undefined {
  let result: T | Error | undefined;
  let started = false;
  return function useLibrary(needed = true) {
    useEffect(() => {
      if (!needed || started) return;
      started = true;
      load()
        .then((library) => {
          result = library;
        })
        .catch((cause) => {
          result = new Error("A part of the app did not load", { cause });
          started = false;
        })
        .finally(announce);
    }, [needed]);
    return useSyncExternalStore(subscribe, () => (needed ? result : undefined));
  };
}
