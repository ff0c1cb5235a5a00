import { domToBlob } from "modern-screenshot";

// Phones refuse a canvas of more pixels than this.
const MOST_PIXELS = 16_000_000;

/** Downloads the paper down to `height` as a PNG, whatever part of it is in view, without the teacher's pointing. */
export async function savePicture(paper: HTMLElement, height: number, name: string): Promise<void> {
  const width = paper.offsetWidth;
  paper.toggleAttribute("data-saving", true);
  try {
    const blob = await domToBlob(paper, {
      width,
      height,
      scale: Math.min(2, Math.sqrt(MOST_PIXELS / (width * height)), 16_000 / height),
      style: { transform: "none" },
      font: { preferredFormat: "woff2" },
      filter: (node) => !(node instanceof Element && node.matches(".cm-laser, .cm-unseen, .katex-mathml")),
    });
    const link = Object.assign(document.createElement("a"), {
      href: URL.createObjectURL(blob),
      download: name,
    });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } finally {
    paper.removeAttribute("data-saving");
  }
}
