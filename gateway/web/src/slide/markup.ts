export type Span =
  { kind: "text" | "code" | "math"; text: string } | { kind: "bold" | "italic"; children: Span[] };

// Each body is bounded and stops at its own delimiter, so unclosed marks cost little.
const TOKEN = new RegExp(
  [
    /\\(?<escaped>[$*`])/,
    /`(?<code>[^`\n]{1,500})`/,
    /\$\$(?<display>[^$]{1,2000})\$\$/,
    /\\\((?<round>(?:(?!\\\()[\s\S]){1,2000}?)\\\)/,
    /\\\[(?<square>(?:(?!(?<!\\)\\\[)[\s\S]){1,2000}?)\\\]/,
    /\$(?!\s)(?<inline>(?:\\[^\n]|[^$\\\n]){1,2000})(?<!\s)\$(?!\d)/,
    /(?<stars>\*+)/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);
const SPACE = /\s/;
const ALPHANUMERIC = /[A-Za-z0-9]/;

/** Splits prose into spans. A mark that is never closed stays as text. */
export function parseProse(text: string): Span[] {
  const spans: Span[] = [];
  // Where each unclosed mark lies in `spans`, by its number of stars.
  const open = new Map<number, number>();
  const addText = (piece: string) => piece && spans.push({ kind: "text", text: piece });

  function close(width: number, start: number) {
    const children = spans.splice(start).slice(1);
    spans.push({ kind: width === 2 ? "bold" : "italic", children });
    for (const [other, at] of open) if (at >= start) open.delete(other);
  }

  function addStars(run: string, before: string, after: string) {
    // Only spaces decide what opens and closes. Markdown's punctuation rule breaks bold in Chinese.
    // One bold span straight after another.
    if (run.length === 4 && open.has(2)) return;
    let left = run.length;
    if (
      left > 3 ||
      (ALPHANUMERIC.test(before) && ALPHANUMERIC.test(after) && !open.size && isProduct(run, before))
    ) {
      addText(run);
      return;
    }
    if (!SPACE.test(before)) {
      for (const [width, start] of [...open].reverse()) {
        if (left === width || run.length === 3) {
          close(width, start);
          left -= width;
        }
      }
    }
    for (const width of [2, 1]) {
      if (left < width) continue;
      if (!SPACE.test(after)) {
        open.delete(width);
        open.set(width, spans.length);
      }
      addText("*".repeat(width));
      left -= width;
    }
  }

  let position = 0;
  for (const match of text.matchAll(TOKEN)) {
    addText(text.slice(position, match.index));
    position = match.index + match[0].length;
    const { escaped, code, display, round, square, inline, stars } = match.groups ?? {};
    if (escaped) addText(escaped);
    else if (code) spans.push({ kind: "code", text: code });
    else if (stars) addStars(stars, text[match.index - 1] ?? " ", text[position] ?? " ");
    else spans.push({ kind: "math", text: (display ?? round ?? square ?? inline ?? "").trim() });
  }
  addText(text.slice(position));
  return spans;
}

/** Tells 2*3*4 and 2**8 from emphasis that starts inside a word. */
function isProduct(run: string, before: string): boolean {
  return run.length === 1 || /\d/.test(before);
}

const SIGNS: Record<string, string> = {
  pi: "π",
  mu: "μ",
  theta: "θ",
  Delta: "Δ",
  times: "×",
  le: "≤",
  ge: "≥",
  circ: "°",
};
const lower = (digits: string) => digits.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉".charAt(Number(digit)));
const raise = (digits: string) =>
  digits.replace(/[\d-]/g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".charAt("0123456789-".indexOf(sign)));

/** Writes the simple formulas that label charts in ordinary characters. Any other keeps its source. */
function plainFormula(latex: string): string {
  const plain = latex
    .replace(/\\ce\{([A-Za-z\d() ]*)\}/g, (_, body: string) => body.replace(/(?<=[A-Za-z)])\d+/g, lower))
    .replace(/\\(?:text|mathrm)\{([^{}]*)\}/g, "$1")
    .replace(/\\[dt]?frac\{(\\?\w+)\}\{(\w+)\}/g, "$1/$2")
    .replace(/_(?:\{(\d+)\}|(\d))/g, (_, many, one) => lower(many ?? one))
    .replace(/\^(?:\{(-?\d+)\}|(\d))/g, (_, many, one) => raise(many ?? one))
    .replace(/\\([A-Za-z]+)/g, (command, name) =>
      Object.hasOwn(SIGNS, name) ? (SIGNS[name] ?? command) : command,
    )
    .replace("^°", "°");
  return plain.includes("\\") ? latex : plain;
}

/** The words of prose without its marks, for places that cannot show them. */
export function plainText(text: string): string {
  const flatten = (spans: Span[]): string =>
    spans
      .map((span) =>
        "children" in span
          ? flatten(span.children)
          : span.kind === "math"
            ? plainFormula(span.text)
            : span.text,
      )
      .join("");
  return flatten(parseProse(text));
}
