import { useEffect, useState } from "react";
import { Store } from "../api/store";

const PREFIX = "classmesh.";

/** Storage can be switched off or full. The app then works all the same, and only forgets. */
export function recall<T>(key: string, fallback: T): T {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {}
}

/** Drafts must not wait for the next person at a shared computer. */
export function forgetDrafts(): void {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(`${PREFIX}draft.`)) localStorage.removeItem(key);
  }
}

export function preference<T>(key: string, fallback: T): Store<T> {
  const store = new Store(recall(key, fallback));
  store.subscribe(() => remember(key, store.get()));
  return store;
}

/** State that outlives a reload. `name` must not change while the component is mounted. */
export function useDraft<T>(name: string, empty: T) {
  const key = `draft.${name}`;
  const [value, setValue] = useState(() => recall(key, empty));
  useEffect(() => remember(key, value === empty ? undefined : value), [key, value, empty]);
  return [value, setValue] as const;
}
