// biome-ignore-all lint/suspicious/noArrayIndexKey: strokes have no state of their own
import { memo, type PointerEvent, useEffect, useRef, useState } from "react";
import type { Point } from "../slide/blocks/graph";
import { WIDTH } from "./footprint";
import { PENS, pack, pathOf, type Stroke } from "./ink";

// A stroke that has not come back from the class by now was refused or lost.
const ECHO_MS = 5000;

type Drawn = Omit<Stroke, "personId">;

interface InkLayerProps {
  strokes: Stroke[];
  height: number;
  /** The pen in hand, if any. */
  pen?: number;
  onStroke: (stroke: Drawn) => void;
}

const Line = memo(function Line({ pen, points }: Drawn) {
  const { colour, width, opacity } = PENS[pen] ?? PENS[0];
  return <path d={pathOf(points)} style={{ stroke: colour, strokeWidth: width, opacity }} />;
});

export function InkLayer({ strokes, height, pen, onStroke }: InkLayerProps) {
  const trail = useRef<Point[]>(undefined);
  const [wet, setWet] = useState<number[]>();
  const [sent, setSent] = useState<Drawn[]>([]);

  useEffect(() => {
    const echoed = ({ points }: Drawn) =>
      strokes.some((stroke) => stroke.points[0] === points[0] && String(stroke.points) === String(points));
    setSent((all) => (all.some(echoed) ? all.filter((stroke) => !echoed(stroke)) : all));
  }, [strokes]);

  function extend(event: PointerEvent<SVGSVGElement>) {
    if (!trail.current || !event.isPrimary) return;
    const paper = event.currentTarget.getBoundingClientRect();
    const scale = WIDTH / paper.width;
    const moves = event.nativeEvent.getCoalescedEvents?.() ?? [];
    for (const { clientX, clientY } of moves.length ? moves : [event]) {
      trail.current.push({
        x: Math.max(0, Math.min(WIDTH, (clientX - paper.left) * scale)),
        y: Math.max(0, Math.min(height, (clientY - paper.top) * scale)),
      });
    }
    setWet(trail.current.flatMap(({ x, y }) => [x, y]));
  }

  function drop() {
    trail.current = undefined;
    setWet(undefined);
  }

  function begin(event: PointerEvent<SVGSVGElement>) {
    // A second finger makes it a pinch.
    if (!event.isPrimary || event.button !== 0) return drop();
    event.currentTarget.setPointerCapture(event.pointerId);
    trail.current = [];
    extend(event);
  }

  function finish() {
    if (trail.current && pen !== undefined) {
      const stroke = { pen, points: pack(trail.current) };
      setSent((all) => [...all, stroke]);
      setTimeout(() => setSent((all) => all.filter((other) => other !== stroke)), ECHO_MS);
      onStroke(stroke);
    }
    drop();
  }

  return (
    <svg
      className="board-ink"
      width={WIDTH}
      height={height}
      aria-hidden="true"
      data-drawing={pen === undefined ? undefined : ""}
      onPointerDown={begin}
      onPointerMove={extend}
      onPointerUp={finish}
      onPointerCancel={drop}
    >
      {[...strokes, ...sent].map((stroke, i) => (
        <Line key={i} pen={stroke.pen} points={stroke.points} />
      ))}
      {wet && pen !== undefined && <Line pen={pen} points={wet} />}
    </svg>
  );
}
