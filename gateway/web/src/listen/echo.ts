// Chinese and Japanese have no spaces, so each character counts as a word.
const WORD =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{M}\p{N}])+/gu;

const wordsOf = (text: string): string[] => text.normalize("NFKC").toLowerCase().match(WORD) ?? [];

/**
 * Whether a transcript is only a stretch of what the loudspeakers were saying. One word in five may be
 * misheard. The bar is high because learners quote the teacher: "What is a light reaction?" is a question.
 */
export function isEcho(transcript: string, spoken: string): boolean {
  const heard = wordsOf(transcript);
  const said = wordsOf(spoken);
  // The edit distance to the closest stretch of `said`, which may begin and end anywhere.
  let row: number[] = new Array(said.length + 1).fill(0);
  for (const [index, word] of heard.entries()) {
    const above = row;
    row = [index + 1];
    for (const [at, other] of said.entries()) {
      const replaced = (above[at] ?? 0) + (word === other ? 0 : 1);
      row.push(Math.min(replaced, (above[at + 1] ?? 0) + 1, (row[at] ?? 0) + 1));
    }
  }
  const asksAnew = /[?？]/.test(transcript) && !/[?？]/.test(spoken);
  return heard.length > 0 && Math.min(...row) <= (asksAnew ? 0 : heard.length / 5);
}
