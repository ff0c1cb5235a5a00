export const WIDTH = 1280;
export const HEIGHT = 720;

// Sizes of body text, in the slide's own pixels.
const LARGEST = 34;
const COMFORTABLE = 24;
const SMALLEST = 3;
const PHONE_LARGEST = 18;
const PHONE_SMALLEST = 15;
// Below this, breaking a word is better than shrinking further.
const BREAK_WORDS_BELOW = 16;

/** The largest size, in halves, that fits. `low` if none does. */
export function largestFitting(low: number, high: number, fits: (size: number) => boolean): number {
  if (fits(high)) return high;
  let [good, bad] = [low * 2, high * 2];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    if (fits(middle / 2)) good = middle;
    else bad = middle;
  }
  return good / 2;
}

function setSize(frame: HTMLElement, size: number) {
  frame.style.setProperty("--size", `${size}px`);
  frame.toggleAttribute("data-tight", size < BREAK_WORDS_BELOW);
}

function fitsAcross(frame: HTMLElement, selector = "h2, h3, p, .cm-table"): boolean {
  const boxes = frame.querySelectorAll(selector);
  return [...boxes].every((box) => box.scrollWidth <= box.clientWidth + 1);
}

/** A long word in the title shrinks only the title. */
function capTitle(frame: HTMLElement, bodySize: number) {
  setSize(frame, bodySize);
  const fits = (size: number) => {
    frame.style.setProperty("--title-cap", `${size}px`);
    return fitsAcross(frame, "h2");
  };
  fits(largestFitting(Math.round(bodySize * 0.8), bodySize * 3, fits));
}

/** Sets the largest text that fits a 16:9 slide, in the layout's dense form if that is clearly better. */
export function fitWide(frame: HTMLElement) {
  const fits = (size: number) => {
    setSize(frame, size);
    return frame.offsetHeight <= HEIGHT && fitsAcross(frame);
  };
  frame.toggleAttribute("data-dense", false);
  capTitle(frame, LARGEST);
  let size = largestFitting(SMALLEST, LARGEST, fits);
  if (size < COMFORTABLE) {
    frame.toggleAttribute("data-dense", true);
    if (fits(size + 2)) size = largestFitting(size + 2, LARGEST, fits);
    else frame.toggleAttribute("data-dense", false);
  }
  setSize(frame, size);
}

/** Sets the largest text at which a box that grows with its content is no taller than `height`. */
export function fitBox(box: HTMLElement, height: number, largest: number) {
  const size = largestFitting(SMALLEST, largest, (candidate) => {
    setSize(box, candidate);
    return box.offsetHeight <= height && fitsAcross(box);
  });
  setSize(box, size);
}

/** An upright slide scrolls, so only its width limits the text. */
export function fitTall(frame: HTMLElement) {
  frame.toggleAttribute("data-dense", false);
  capTitle(frame, PHONE_LARGEST);
  const size = largestFitting(PHONE_SMALLEST, PHONE_LARGEST, (candidate) => {
    setSize(frame, candidate);
    return fitsAcross(frame);
  });
  setSize(frame, size);
}
