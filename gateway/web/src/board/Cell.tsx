import { type CSSProperties, useContext, useLayoutEffect, useRef } from "react";
import { BlockView } from "../slide/BlockView";
import { SurfaceContext } from "../slide/context";
import { fitBox } from "../slide/fit";
import { useArrivals } from "../slide/lazy";
import { TEXT, WIDTH } from "./footprint";
import type { Placed } from "./layout";

/** One block in its place, with its text fitted to it. A fresh one is drawn on, part by part. */
export function Cell({ placed, fresh, mirrored }: { placed: Placed; fresh: boolean; mirrored: boolean }) {
  const { block, x, y, width, height, drawn, changed } = placed;
  const ref = useRef<HTMLDivElement>(null);
  const surface = useContext(SurfaceContext);
  const arrivals = useArrivals();

  useLayoutEffect(() => {
    if (ref.current) fitBox(ref.current, height, TEXT);
  }, [block, height, surface, arrivals]);

  useLayoutEffect(() => {
    const parts = [...(ref.current?.querySelectorAll<HTMLElement>(".cm-block [data-target]") ?? [])];
    const [start, end] = changed ?? [0, parts.length];
    parts.forEach((part, i) => {
      part.style.setProperty("--turn", String(Math.max(0, i - start) / (end - start || 1)));
      part.toggleAttribute("data-new", i >= start && i < end);
      part.toggleAttribute("data-cut", start === end && i === Math.min(start, parts.length - 1));
    });
  }, [block, changed]);

  const hue = block.kind.case === "text" ? `var(--s-c${(drawn % 4) + 1})` : undefined;
  const style = { left: mirrored ? WIDTH - x - width : x, top: y, width, minHeight: height, "--hue": hue };
  return (
    <div
      ref={ref}
      className="board-cell"
      data-fresh={fresh ? (changed ? "edit" : "draw") : undefined}
      style={style as CSSProperties}
    >
      <BlockView block={block} />
    </div>
  );
}
