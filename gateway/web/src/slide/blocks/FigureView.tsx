// biome-ignore-all lint/suspicious/noArrayIndexKey: the parts of a block are named by their position
import { type CSSProperties, useContext, useLayoutEffect, useRef, useState } from "react";
import { type Figure, Figure_Shape_Kind as Kind } from "../../gen/classmesh/v1/block_pb";
import { SurfaceContext, useTarget } from "../context";
import { lazyLibrary, useArrivals, useLibrary } from "../lazy";
import { Prose } from "../Prose";
import { useSize } from "../useSize";
import type { Point } from "./graph";
import type { Label, LabelledPlane } from "./labels";
import type { Plane, Rect } from "./plane";
import "../styles/figure.css";

const drawer = lazyLibrary(() => import("./labels"));
const MOST_SHAPES = 60;
// Room around a shape for the width of its line, a dot or an arrowhead.
const RIM = 9;

const pathOf = (runs: Point[][]) =>
  runs.map((run) => `M${run.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}h0`).join("");

/** Like a diagram's, the labels are ordinary text that is measured and placed, and the whole is scaled. */
export function FigureView({ id, figure }: { id: string; figure: Figure }) {
  const target = useTarget(id);
  const { fixedHeight, theme } = useContext(SurfaceContext);
  const ref = useRef<HTMLDivElement>(null);
  const library = useLibrary(drawer);
  const arrivals = useArrivals();
  const room = useSize(ref);
  const [plane, setPlane] = useState<LabelledPlane>();

  useLayoutEffect(() => {
    if (library instanceof Error) throw library;
    if (!library || !ref.current || !room.width || !room.height) return;
    const sizes = [...ref.current.querySelectorAll<HTMLElement>(".cm-label")].map((label) => ({
      width: label.offsetWidth,
      height: label.offsetHeight,
    }));
    setPlane(library.drawFigure(figure, sizes, room, fixedHeight ? 1.2 : 0.8));
  }, [library, figure, room, fixedHeight, theme, arrivals]);

  if (figure.shapes.length > MOST_SHAPES) throw new Error("The figure is too large");
  return (
    <div ref={ref} className="cm-figure" data-pending={plane ? undefined : ""}>
      <div
        className="cm-graph"
        style={plane && { width: plane.width, height: plane.height, scale: plane.scale }}
      >
        {plane && <Axes {...plane} />}
        {figure.shapes.map(({ kind, label }, i) => {
          const runs = plane?.traces[i] ?? [];
          const box = boxOf(runs, plane?.area);
          const at = plane?.labels[i];
          const hue = kind === Kind.POINT ? "var(--s-ink)" : `var(--s-c${colourOf(figure, i)})`;
          const style = { left: box.x, top: box.y, width: box.width, height: box.height, "--hue": hue };
          return (
            <div key={i} className="cm-shape" data-target={target(i)} style={style as CSSProperties}>
              <Shape kind={kind} runs={runs} box={box} label={at} />
              <div
                className="cm-label"
                hidden={!label}
                style={at && { left: at.x - box.x, top: at.y - box.y }}
              >
                <Prose text={label} />
              </div>
            </div>
          );
        })}
      </div>
    </div>
  );
}

function colourOf({ shapes }: Figure, index: number): number {
  return (shapes.slice(0, index).filter(({ kind }) => kind !== Kind.POINT).length % 7) + 1;
}

function boxOf(runs: Point[][], area: Rect | undefined): Rect {
  const points = runs.flat();
  if (!area || !points.length) return { x: 0, y: 0, width: 0, height: 0 };
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => Math.max(area.y, Math.min(area.y + area.height, y)));
  const [x, y] = [Math.min(...xs) - RIM, Math.min(...ys) - RIM];
  return { x, y, width: Math.max(...xs) + RIM - x, height: Math.max(...ys) + RIM - y };
}

function Shape({ kind, runs, box, label }: { kind: Kind; runs: Point[][]; box: Rect; label?: Label }) {
  const [before, end] = runs.at(-1)?.slice(-2) ?? [];
  const path = pathOf(runs);
  const view = `${box.x} ${box.y} ${box.width} ${box.height}`;
  const within = (value: number, low: number, length: number) => Math.max(low, Math.min(low + length, value));
  return (
    <>
      <svg className="cm-fill" viewBox={view} aria-hidden="true" data-shape-kind={Kind[kind]?.toLowerCase()}>
        <path className="cm-halo" d={path} />
        <path className="cm-stroke" d={path} pathLength={1} />
        {kind === Kind.ARROW && before && end && (
          <path
            className="cm-arrowhead"
            d="M3 0L-14 7L-10 0L-14-7z"
            transform={`translate(${end.x} ${end.y}) rotate(${(Math.atan2(end.y - before.y, end.x - before.x) * 180) / Math.PI})`}
          />
        )}
      </svg>
      {label?.leader && (
        <svg className="cm-fill cm-leader" viewBox={view} aria-hidden="true">
          <line
            x1={label.leader.x}
            y1={label.leader.y}
            x2={within(label.leader.x, label.x, label.width)}
            y2={within(label.leader.y, label.y, label.height)}
          />
        </svg>
      )}
    </>
  );
}

function Axes({ area, axes }: Plane) {
  if (!axes) return null;
  const { x: left, y: top, width, height } = area;
  const [right, bottom] = [left + width, top + height];
  const grid = [
    ...axes.x.map(({ at }) => `M${at} ${top}V${bottom}`),
    ...axes.y.map(({ at }) => `M${left} ${at}H${right}`),
  ];
  const { x, y } = axes.origin;
  return (
    <svg className="cm-fill cm-axes" aria-hidden="true">
      <path className="cm-grid" d={grid.join("")} />
      <path d={`M${left} ${y}H${right + 14}m-8-5l8 5l-8 5M${x} ${bottom}V${top - 14}m-5 8l5-8l5 8`} />
      {axes.x.map(({ at, text }) => (
        <text key={at} x={at} y={bottom + 27} textAnchor="middle">
          {text}
        </text>
      ))}
      {axes.y.map(({ at, text }) => (
        <text key={at} x={left - 11} y={at + 5} textAnchor="end">
          {text}
        </text>
      ))}
    </svg>
  );
}
