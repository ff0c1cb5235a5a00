import type { Rect } from "../slide/blocks/plane";
import type { Size } from "../slide/useSize";
import { WIDTH } from "./footprint";

/** The board is scaled by k, then moved by x and y of the screen's pixels. */
export interface Camera {
  x: number;
  y: number;
  k: number;
}

// At this scale the board's text is 12 pixels high.
const READABLE = 0.43;
const NARROW = 640;
const PADDING = 20;

/** The least move along one axis that shows a stretch, or its start if it is too long. */
function showing(offset: number, start: number, length: number, room: number): number {
  return Math.max(-start, Math.min(offset, room - start - length));
}

const padded = ({ x, y, width, height }: Rect): Rect => ({
  x: x - PADDING,
  y: y - PADDING,
  width: width + 2 * PADDING,
  height: height + 2 * PADDING,
});

/** Shows a block, and above all one part of it: the board's whole width on a big screen, the block's on a phone. */
export function follow(now: Camera, view: Size, block: Rect, part = block, rightToLeft = false): Camera {
  const box = padded(block);
  const across = view.width / (view.width < NARROW ? Math.max(box.width, 520) : WIDTH);
  const k = Math.max(READABLE, across * 0.7, Math.min(across, view.height / box.height));
  let [x, y] = [(now.x * k) / now.k, (now.y * k) / now.k];
  if (view.width < NARROW) x = view.width / 2 - (box.x + box.width / 2) * k;
  for (const shown of [box, padded(part)]) {
    // Of something too wide, the side where reading starts.
    const hidden = rightToLeft ? Math.max(0, shown.width * k - view.width) : 0;
    x = showing(x, shown.x * k + hidden, shown.width * k, view.width);
    y = showing(y, shown.y * k, shown.height * k, view.height);
  }
  return { x, y, k };
}

/** Shows the whole board. */
export function overview(view: Size, height: number): Camera {
  const k = Math.min(view.width / WIDTH, view.height / height);
  return { x: (view.width - WIDTH * k) / 2, y: 0, k };
}
