import { useLayoutEffect, useRef } from "react";
import { lazyLibrary, useArrivals, useLibrary } from "./lazy";

const typesetter = lazyLibrary(() => import("./typeset"));

/** A formula, or its source if it cannot be drawn. */
export function Tex({ latex, display = false }: { latex: string; display?: boolean }) {
  const ref = useRef<HTMLSpanElement>(null);
  const library = useLibrary(typesetter);
  const arrivals = useArrivals();
  const short = !display && latex.length < 12;

  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const drawn = library && !(library instanceof Error) && library.typeset(latex, element, display);
    if (!drawn) element.textContent = latex;
    element.toggleAttribute("data-source", !drawn);
  }, [library, latex, display]);

  // Widths in ems hold at any size, so the style sheet can shrink a formula to its container.
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element || short) return;
    const em = Number.parseFloat(getComputedStyle(element).fontSize);
    const pieces = [...element.querySelectorAll<HTMLElement>(".katex-html > :not(.katex-newline)")];
    const widths = pieces.map((piece) => ((piece.offsetWidth + 1) / em) * 1.03);
    element.style.setProperty("--whole", String(widths.reduce((sum, width) => sum + width, 0.1)));
    element.style.setProperty("--piece", String(Math.max(0.1, ...widths)));
  }, [library, latex, short, arrivals]);

  return (
    <span
      ref={ref}
      className="cm-tex"
      dir="ltr"
      data-short={short || undefined}
      data-pending={library ? undefined : ""}
    />
  );
}
