import type { Rect } from "./blocks/plane";

/** The element that a cue names. A part that does not exist stands for its block. */
export function findTarget(frame: HTMLElement, name: string | undefined): HTMLElement | undefined {
  if (!name) return undefined;
  const targets = [...frame.querySelectorAll<HTMLElement>("[data-target]")];
  const named = (wanted: string | undefined) => targets.find((target) => target.dataset.target === wanted);
  return named(name) ?? named(name.split(".")[0]);
}

/** Marks the target as lit and the rest as dim, except where the laser points. With no target, clears both. */
export function light(frame: HTMLElement, lit: HTMLElement | undefined, pointed: HTMLElement | undefined) {
  const bright = [lit, pointed].filter((element) => element !== undefined);
  for (const target of frame.querySelectorAll<HTMLElement>("[data-target]")) {
    const block = target.parentElement?.closest("[data-target]");
    // A part of a dim block is already dimmed with it.
    const dim =
      lit &&
      !bright.some((element) => target.contains(element) || element.contains(target)) &&
      (!block || bright.some((element) => block.contains(element)));
    target.toggleAttribute("data-lit", target === lit);
    target.toggleAttribute("data-dim", Boolean(dim));
  }
}

/** An element's box in the frame's own pixels, however the frame is scaled. */
export function placeIn(frame: HTMLElement, element: Element): Rect {
  const [outer, box] = [frame.getBoundingClientRect(), element.getBoundingClientRect()];
  const scale = outer.width / frame.offsetWidth || 1;
  const [x, y] = [(box.left - outer.left) / scale, (box.top - outer.top) / scale];
  return { x, y, width: box.width / scale, height: box.height / scale };
}

/** Where the laser rests, in the frame's own pixels: just before the target, so that it hides no word, or on a shape's line. */
export function laserPoint(frame: HTMLElement, target: HTMLElement): { x: number; y: number } {
  const line = target.querySelector<SVGPathElement>(":scope > svg > .cm-stroke");
  const view = line?.ownerSVGElement?.viewBox.baseVal;
  if (line && view?.width) {
    const box = placeIn(frame, target);
    const { x, y } = line.getPointAtLength(line.getTotalLength() * 0.4);
    const down = Math.max(0, Math.min(1, (y - view.y) / view.height));
    return { x: box.x + ((x - view.x) / view.width) * box.width, y: box.y + down * box.height };
  }
  // A paragraph may be centred in a much wider block.
  const words = target.dataset.kind === "text" ? target.querySelector(".cm-text > .cm-prose") : null;
  const { x, y, width, height } = placeIn(frame, words ?? target);
  return { x: getComputedStyle(frame).direction === "rtl" ? x + width + 12 : x - 12, y: y + height / 2 };
}

/** Scrolls only the slide, never the page around it. */
export function reveal(scroller: HTMLElement, target: HTMLElement) {
  const view = scroller.getBoundingClientRect();
  const box = target.getBoundingClientRect();
  if (box.top >= view.top && box.bottom <= view.bottom) return;
  const margin = Math.max(16, (view.height - box.height) / 2);
  scroller.scrollTo({ top: scroller.scrollTop + box.top - view.top - margin });
}
