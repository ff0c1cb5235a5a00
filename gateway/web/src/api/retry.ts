import { isFinal } from "./problem";

/** Resolves after a time, or at once when the signal is aborted. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
  });
}

/**
 * Runs `attempt` until it returns true, the signal is aborted or the error is final. An attempt calls
 * `healthy` when it has heard from the server, which resets the wait between attempts.
 */
export async function persist(
  signal: AbortSignal,
  attempt: (healthy: () => void) => Promise<boolean>,
  onError: (error: unknown) => void,
): Promise<void> {
  let failures = 0;
  while (!signal.aborted) {
    try {
      const finished = await attempt(() => {
        failures = 0;
      });
      if (finished) return;
    } catch (error) {
      if (signal.aborted) return;
      onError(error);
      if (isFinal(error)) return;
    }
    // The jitter keeps a whole class from coming back in the same instant.
    await sleep(Math.min(4000, 400 * 2 ** failures++) * (0.75 + Math.random() / 2), signal);
  }
}
