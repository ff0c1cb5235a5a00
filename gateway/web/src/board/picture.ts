import { domToBlob } from "modern-screenshot";

// Phones refuse a canvas of more pixels than this.
const MOST_PIXELS = 16_000_000;

function dataUrl(blob: Blob): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result), onerror: reject });
    reader.readAsDataURL(blob);
  });
}

/** The blocks' fonts. The library's own search for them sets a base address, which the app's policy forbids. */
async function embeddedFonts(): Promise<string> {
  const bare = (family: string) => family.replaceAll('"', "");
  const loaded = [...document.fonts]
    .filter(({ status }) => status === "loaded")
    .map(({ family }) => bare(family));
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const faces = rules.map(async (rule) => {
    if (!(rule instanceof CSSFontFaceRule)) return "";
    const [family, source] = [
      bare(rule.style.getPropertyValue("font-family")),
      rule.style.getPropertyValue("src"),
    ];
    const url = source.match(/url\("?([^")]+)/)?.[1];
    if (!url || !/^(Slide|KaTeX)/.test(family) || !loaded.includes(family)) return "";
    const file = await (await fetch(url)).blob();
    return rule.cssText.replace(source, `url("${await dataUrl(file)}")`);
  });
  return (await Promise.all(faces)).join("") || "/* The system's fonts. */";
}

/** Downloads the paper down to `height` as a PNG, whatever part of it is in view. */
export async function savePicture(paper: HTMLElement, height: number, name: string): Promise<void> {
  const width = paper.offsetWidth;
  paper.toggleAttribute("data-saving", true);
  try {
    const blob = await domToBlob(paper, {
      width,
      height,
      scale: Math.min(2, Math.sqrt(MOST_PIXELS / (width * height)), 16_000 / height),
      style: { transform: "none" },
      font: { cssText: await embeddedFonts() },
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
