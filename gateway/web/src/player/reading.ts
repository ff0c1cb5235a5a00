const SYLLABIC = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu;

/** About how long a sentence takes to say. */
export function readingMs(text: string): number {
  const syllables = text.match(SYLLABIC)?.length ?? 0;
  return 500 + syllables * 220 + (text.length - syllables) * 60;
}
