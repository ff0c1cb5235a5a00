// biome-ignore-all lint/suspicious/noArrayIndexKey: the parts of a block are named by their position
import { type CSSProperties, useContext, useId, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Diagram } from "../../gen/classmesh/v1/block_pb";
import { SurfaceContext, useTarget } from "../context";
import { lazyLibrary, useArrivals, useLibrary } from "../lazy";
import { plainText } from "../markup";
import { Prose } from "../Prose";
import { useSize } from "../useSize";
import type { Box, Drawing } from "./graph";

const grapher = lazyLibrary(() => import("./graph"));
// Layout time grows faster than the graph, and more than this could not be read on a slide.
const MOST_NODES = 40;
const MOST_EDGES = 80;

const place = (box: Box | undefined) => box && { left: box.x - box.width / 2, top: box.y - box.height / 2 };

/** Labels are ordinary text at a fixed size. They are measured and placed, then the whole is scaled to its room. */
export function DiagramView({ id, diagram }: { id: string; diagram: Diagram }) {
  const target = useTarget(id);
  const arrow = useId();
  const { fixedHeight, theme } = useContext(SurfaceContext);
  const ref = useRef<HTMLDivElement>(null);
  const library = useLibrary(grapher);
  const arrivals = useArrivals();
  const { width, height } = useSize(ref);
  const roomHeight = fixedHeight ? height : Math.max(width * 0.6, 900);
  const [drawing, setDrawing] = useState<Drawing & { scale: number; paths: string[] }>();
  const { nodes } = diagram;
  const edges = useMemo(
    () => diagram.edges.filter((edge) => edge.source in diagram.nodes && edge.target in diagram.nodes),
    [diagram],
  );

  useLayoutEffect(() => {
    const element = ref.current;
    if (library instanceof Error) throw library;
    if (!library || !element || !width || !roomHeight) return;
    const sizes = (selector: string) =>
      [...element.querySelectorAll<HTMLElement>(selector)].map((box) => ({
        width: box.offsetWidth,
        height: box.offsetHeight,
      }));
    const labels = sizes(".cm-edge-label");
    const links = edges.map(({ source, target }, i) => ({
      source,
      target,
      label: labels[i] ?? { width: 0, height: 0 },
    }));
    const drawn = library.drawGraph(
      sizes(".cm-node"),
      links,
      { width, height: roomHeight },
      fixedHeight ? 1.45 : 0.85,
    );
    setDrawing({ ...drawn, paths: drawn.links.map((link) => library.curve(link.points)) });
  }, [library, edges, width, roomHeight, fixedHeight, theme, arrivals]);

  if (!nodes.length || nodes.length > MOST_NODES || edges.length > MOST_EDGES) {
    throw new Error("The diagram is empty or too large");
  }
  const style = {
    "--nodes": nodes.length,
    height: !fixedHeight && drawing ? drawing.height * drawing.scale : undefined,
  };
  const ends = (i: number) => ({
    "data-from": target(edges[i]?.source),
    "data-to": target(edges[i]?.target),
  });
  const name = (index: number) => plainText(nodes[index] ?? "");
  return (
    <div
      ref={ref}
      className="cm-diagram"
      style={style as CSSProperties}
      data-pending={drawing ? undefined : ""}
    >
      <div
        className="cm-graph"
        style={drawing && { width: drawing.width, height: drawing.height, scale: drawing.scale }}
      >
        <svg className="cm-fill" aria-hidden="true">
          <marker
            id={arrow}
            viewBox="0 0 10 10"
            refX="9"
            refY="5"
            markerWidth="5"
            markerHeight="5"
            orient="auto"
          >
            <path d="M0 0L10 5L0 10L2 5z" />
          </marker>
          {edges.map((_, i) => (
            <path
              key={i}
              className="cm-edge"
              d={drawing?.paths[i]}
              {...ends(i)}
              markerEnd={`url(#${arrow})`}
            />
          ))}
        </svg>
        {nodes.map((label, i) => (
          <div key={i} className="cm-node" data-target={target(i)} style={place(drawing?.nodes[i])}>
            <Prose text={label} />
          </div>
        ))}
        {edges.map(({ label }, i) => (
          <div
            key={i}
            className="cm-edge-label"
            style={place(drawing?.links[i]?.label)}
            {...ends(i)}
            hidden={!label}
            aria-hidden
          >
            <Prose text={label} />
          </div>
        ))}
      </div>
      <span className="cm-unseen">
        {edges
          .map((edge) => `${name(edge.source)} → ${name(edge.target)} ${plainText(edge.label)}`)
          .join("; ")}
      </span>
    </div>
  );
}
