import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { type KeyboardEvent, type RefObject, useEffectEvent, useLayoutEffect, useState } from "react";
import type { Size } from "../slide/useSize";
import { type Camera, overview } from "./camera";
import { WIDTH } from "./footprint";

const STEP = 1.3;
const NUDGE = 90;

/** Pans and zooms the paper in its viewport. While `drawing`, one pointer is the pen's, and two still pinch. */
export function useCamera(
  viewRef: RefObject<HTMLDivElement | null>,
  paperRef: RefObject<HTMLDivElement | null>,
  view: Size,
  { height, paperHeight }: { height: number; paperHeight: number },
  drawing: boolean,
) {
  const [behaviour] = useState(() => zoom<HTMLDivElement, unknown>().clickDistance(5));
  const viewport = () => select(viewRef.current as HTMLDivElement);
  const now = (): Camera => zoomTransform(viewRef.current as HTMLDivElement);
  const pan = (x: number, y: number) => behaviour.translateBy(viewport(), x / now().k, y / now().k);
  const accepts = useEffectEvent((event: MouseEvent | TouchEvent) => {
    if (event.type === "wheel") return event.ctrlKey || event.metaKey;
    if (event.target instanceof HTMLVideoElement) return false;
    if ("touches" in event) return !drawing || event.touches.length > 1;
    return event.button === 1 || (event.button === 0 && !drawing);
  });

  useLayoutEffect(() => {
    behaviour
      .filter((event) => accepts(event))
      // A trackpad's pinch comes in small steps, and a mouse's wheel in large ones.
      .wheelDelta(({ deltaY }) => -Math.max(-35, Math.min(35, deltaY)) / 100)
      .on("zoom", ({ transform: { x, y, k }, sourceEvent }) => {
        const paper = paperRef.current;
        if (!paper) return;
        paper.toggleAttribute("data-gliding", !sourceEvent && paper.style.transform !== "");
        paper.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
      });
    const element = viewport().call(behaviour).on("dblclick.zoom", null);
    const scroll = (event: WheelEvent) => {
      event.preventDefault();
      if (accepts(event)) return;
      const unit = event.deltaMode ? -30 : -1;
      pan(event.deltaX * unit, event.deltaY * unit);
      paperRef.current?.removeAttribute("data-gliding");
    };
    element.on("wheel.scroll", scroll, { passive: false });
    return () => void element.on(".zoom .scroll", null);
  }, [behaviour]);

  useLayoutEffect(() => {
    behaviour.scaleExtent([Math.min(0.25, overview(view, height).k), 5]).translateExtent([
      [0, 0],
      [WIDTH, paperHeight],
    ]);
  }, [behaviour, view, height, paperHeight]);

  const moveTo = ({ x, y, k }: Camera) => {
    const screen: [[number, number], [number, number]] = [
      [0, 0],
      [view.width, view.height],
    ];
    const wanted = zoomIdentity.translate(x, y).scale(k);
    behaviour.transform(viewport(), behaviour.constrain()(wanted, screen, behaviour.translateExtent()));
  };
  const zoomIn = () => behaviour.scaleBy(viewport(), STEP);
  const zoomOut = () => behaviour.scaleBy(viewport(), 1 / STEP);
  const fit = () => moveTo(overview(view, height));
  const keys: Record<string, () => void> = {
    ArrowLeft: () => pan(NUDGE, 0),
    ArrowRight: () => pan(-NUDGE, 0),
    ArrowUp: () => pan(0, NUDGE),
    ArrowDown: () => pan(0, -NUDGE),
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
    "0": fit,
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const act = keys[event.key];
    if (!act || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  };
  return { now, moveTo, zoomIn, zoomOut, fit, onKeyDown };
}
