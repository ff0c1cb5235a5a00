import bash from "highlight.js/lib/languages/bash";
import c from "highlight.js/lib/languages/c";
import cpp from "highlight.js/lib/languages/cpp";
import csharp from "highlight.js/lib/languages/csharp";
import css from "highlight.js/lib/languages/css";
import go from "highlight.js/lib/languages/go";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import json from "highlight.js/lib/languages/json";
import python from "highlight.js/lib/languages/python";
import r from "highlight.js/lib/languages/r";
import rust from "highlight.js/lib/languages/rust";
import sql from "highlight.js/lib/languages/sql";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import { createLowlight } from "lowlight";

const lowlight = createLowlight({
  bash,
  c,
  cpp,
  csharp,
  css,
  go,
  java,
  javascript,
  json,
  python,
  r,
  rust,
  sql,
  typescript,
  xml,
});

export interface Token {
  text: string;
  /** The highlighter's name for it, such as "keyword". */
  scope?: string;
}
type Tree = ReturnType<typeof lowlight.highlight>;

/** Highlights a whole listing and cuts it into lines, so that a comment of many lines keeps its colour. */
export function highlightLines(source: string, language: string): Token[][] {
  const lines: Token[][] = [[]];
  function add(text: string, scope?: string) {
    text.split("\n").forEach((piece, i) => {
      if (i) lines.push([]);
      if (piece) lines.at(-1)?.push({ text: piece, scope });
    });
  }
  function walk(nodes: Tree["children"], scope?: string) {
    for (const node of nodes) {
      if (node.type === "text") add(node.value, scope);
      if (node.type === "element")
        walk(node.children, String(node.properties.className).match(/hljs-(\w+)/)?.[1]);
    }
  }
  if (lowlight.registered(language)) walk(lowlight.highlight(language, source).children);
  else add(source);
  return lines;
}
