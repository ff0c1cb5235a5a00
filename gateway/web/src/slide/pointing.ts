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

/** Where the laser rests, in the frame's own pixels: just before the target, so that it hides no word. */
export function laserPoint(frame: HTMLElement, target: HTMLElement): { x: number; y: number } {
  const outer = frame.getBoundingClientRect();
  const scale = outer.width / frame.offsetWidth || 1;
  // A paragraph may be centred in a much wider block.
  const words = target.dataset.kind === "text" ? target.querySelector(".cm-text > .cm-prose") : null;
  const box = (words ?? target).getBoundingClientRect();
  const x = getComputedStyle(frame).direction === "rtl" ? box.right + 12 * scale : box.left - 12 * scale;
  const y = box.top + box.height / 2;
  return { x: (x - outer.left) / scale, y: (y - outer.top) / scale };
}

/** Scrolls only the slide, never the page around it. */
export function reveal(scroller: HTMLElement, target: HTMLElement) {
  const view = scroller.getBoundingClientRect();
  const box = target.getBoundingClientRect();
  if (box.top >= view.top && box.bottom <= view.bottom) return;
  const margin = Math.max(16, (view.height - box.height) / 2);
  scroller.scrollTo({ top: scroller.scrollTop + box.top - view.top - margin });
}
