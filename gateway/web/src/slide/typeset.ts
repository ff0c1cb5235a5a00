import katex from "katex";
import "katex/contrib/mhchem";
import "katex/dist/katex.min.css";

const MAX_LENGTH = 4000;
// A macro can multiply a long body many times within the limit on expansions.
const DEFINITION = /\\(?:[gex]?def|let|futurelet|(?:re)?newcommand|providecommand)(?![a-zA-Z])/;
// These are refused outside display mode, which is not used because it cannot wrap.
const DISPLAY_ONLY = /\\(begin|end)\{(align|gather|equation)\*?\}/g;

/** Draws LaTeX into an element. Returns false if it cannot be drawn. */
export function typeset(latex: string, element: HTMLElement, display: boolean): boolean {
  if (latex.length > MAX_LENGTH || DEFINITION.test(latex)) return false;
  const source = latex.replace(
    DISPLAY_ONLY,
    (_, edge, name) => `\\${edge}{${name === "align" ? "aligned" : "gathered"}}`,
  );
  try {
    katex.render(display ? `\\displaystyle ${source}` : source, element, {
      trust: false,
      strict: "ignore",
      maxExpand: 1000,
      maxSize: 8,
    });
    return true;
  } catch {
    return false;
  }
}
