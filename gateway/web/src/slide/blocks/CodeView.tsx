// biome-ignore-all lint/suspicious/noArrayIndexKey: the parts of a block are named by their position
import { type CSSProperties, useContext, useMemo } from "react";
import type { Code } from "../../gen/classmesh/v1/block_pb";
import { SurfaceContext, useTarget } from "../context";
import { lazyLibrary, useLibrary } from "../lazy";
import { breadth } from "../words";

const highlighter = lazyLibrary(() => import("./highlight"));

export function CodeView({ id, code }: { id: string; code: Code }) {
  const target = useTarget(id);
  const { thumbnail } = useContext(SurfaceContext);
  const library = useLibrary(highlighter, !thumbnail && code.language !== "");
  const source = code.source.replace(/\r\n?/g, "\n").replaceAll("\t", "    ").trimEnd();
  const lines = useMemo(
    () =>
      library && !(library instanceof Error)
        ? library.highlightLines(source, code.language)
        : source.split("\n").map((text) => [{ text, scope: undefined }]),
    [library, source, code.language],
  );
  const longest = source.split("\n").reduce((most, line) => Math.max(most, breadth(line)), 1);
  return (
    <div className="cm-code" dir="ltr" style={{ "--longest": longest } as CSSProperties}>
      <ol data-numbered={(code.language && lines.length > 1) || undefined}>
        {lines.map((tokens, i) => (
          <li key={i} data-target={target(i)}>
            <code>
              {tokens.map(({ text, scope }, t) => (
                <span key={t} data-scope={scope}>
                  {text}
                </span>
              ))}
            </code>
          </li>
        ))}
      </ol>
    </div>
  );
}
