import { createElement, Fragment, memo, type ReactNode } from "react";
import { parseProse, type Span } from "./markup";
import { Tex } from "./Tex";
import "./styles/prose.css";

// Longer than a real word, such as a web address: better broken than shrunk to fit.
const LONG_RUN = /(\S{24,})/;

function words(text: string): ReactNode {
  const pieces = text.split(LONG_RUN);
  return together(
    pieces.map((piece, i) => (i % 2 ? createElement("span", { className: "cm-run" }, piece) : piece)),
  );
}

function together(nodes: ReactNode[]): ReactNode {
  return createElement(Fragment, null, ...nodes);
}

function show(span: Span): ReactNode {
  switch (span.kind) {
    case "bold":
      return <strong>{together(span.children.map(show))}</strong>;
    case "italic":
      return <em>{together(span.children.map(show))}</em>;
    case "code":
      return <code dir="ltr">{words(span.text)}</code>;
    case "math":
      return <Tex latex={span.text} />;
    case "text":
      return words(span.text);
  }
}

/** Inline text with bold, italic, code and formulas. It takes its font and colour from its parent. */
export const Prose = memo(function Prose({ text }: { text: string }) {
  return (
    <span className="cm-prose" dir="auto">
      {together(parseProse(text).map(show))}
    </span>
  );
});
