export interface Random {
  /** From 0 up to, but not including, 1. */
  next(): number;
  /** From low to high, both included. */
  int(low: number, high: number): number;
  pick<T>(choices: readonly T[]): T;
}

/** The same seed gives the same choices on every device. */
export function seeded(seed: string): Random {
  let state = 2166136261;
  for (const character of seed) state = Math.imul(state ^ (character.codePointAt(0) ?? 0), 16777619);
  function next() {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  }
  const int = (low: number, high: number) => low + Math.floor(next() * (high - low + 1));
  return { next, int, pick: <T>(choices: readonly T[]) => choices[int(0, choices.length - 1)] as T };
}
