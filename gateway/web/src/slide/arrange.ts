import type { Block } from "../gen/classmesh/v1/block_pb";
import { Slide_Layout as Layout, type Scene, type Slide } from "../gen/classmesh/v1/lesson_pb";
import { breadth } from "./words";

/** A layout as it is drawn. "rail" is a stack whose title stands in a panel at the side. */
export type Look =
  "cover" | "stack" | "rail" | "split" | "feature" | "cards" | "steps" | "compare" | "statement";

export interface Arrangement {
  look: Look;
  /** Regions that stand side by side. */
  columns: Block[][];
  /** Blocks in a row beneath the columns. */
  foot: Block[];
  /** Whether there is room for the theme's picture. */
  art: boolean;
}

const VISUALS = new Set(["chart", "diagram", "table", "formula", "code", "figure", "video"]);

export function isVisual(block: Block): boolean {
  return VISUALS.has(block.kind.case ?? "");
}

/** Roughly the lines that blocks need in a narrow column. */
function lines(blocks: Block[]): number {
  const of = (text: string) => Math.ceil(breadth(text) / 42) + 0.6;
  let sum = 0;
  for (const { kind, heading } of blocks) {
    if (heading) sum += 1;
    if (kind.case === "points")
      for (const item of kind.value.items) sum += of(item.text) + (item.lead ? 1 : 0);
    else if (kind.case === "text") sum += of(kind.value.text);
    else if (kind.case === "callout") sum += of(kind.value.text) + 1.5;
    else if (kind.case === "formula") sum += kind.value.steps.length * 4;
    else sum += 20;
  }
  return sum;
}

function around(look: Look, blocks: Block[], chosen: Block[][]): Arrangement {
  const placed = new Set(chosen.flat());
  return { look, columns: chosen, foot: blocks.filter((block) => !placed.has(block)), art: false };
}

function stack(blocks: Block[], number: number, headBreadth: number): Arrangement {
  const light = !blocks.some(isVisual) && lines(blocks) <= 15;
  // Lessons made from a document are mostly stacks, so neighbours take turns between two looks.
  const look = light && number % 2 && headBreadth <= 52 ? "rail" : "stack";
  return { look, columns: [blocks], foot: [], art: light };
}

function split(blocks: Block[]): Arrangement {
  const visuals = blocks.filter(isVisual);
  const words = blocks.filter((block) => !isVisual(block));
  const [first] = visuals;
  if (first && visuals.length === 1) return around("split", blocks, [words, visuals]);
  if (first && words.length && visuals.length === 2 && lines(words) > 8)
    return around("split", blocks, [words, visuals]);
  if (first && visuals.length === 2)
    return around(
      "split",
      blocks,
      visuals.map((block) => [block]),
    );
  const half = first ? Math.ceil(blocks.length / 2) : Math.floor(blocks.length / 2);
  return around("split", blocks, [blocks.slice(0, half), blocks.slice(half)]);
}

/** Decides where blocks go. A layout that lacks the blocks it is meant for gives way to one that suits them. */
export function arrange(
  { layout, blocks, subtitle }: Pick<Slide, "layout" | "blocks" | "subtitle">,
  { number, title }: Scene,
): Arrangement {
  const [first] = blocks;
  if (layout === Layout.COVER && (blocks.length < 3 || lines(blocks) <= 9)) {
    return { look: "cover", columns: first ? [blocks] : [], foot: [], art: lines(blocks) <= 9 };
  }
  if (!first) return { look: "statement", columns: [], foot: [], art: false };

  const visual = blocks.find(isVisual);
  const list = blocks.find((block) => block.kind.case === "points");
  const prose = blocks.find((block) => block.kind.case === "text" || block.kind.case === "callout");
  const formula = blocks.find((block) => block.kind.case === "formula");
  const hero =
    prose && formula && blocks.indexOf(formula) < blocks.indexOf(prose) ? formula : (prose ?? formula);
  const sides = blocks.filter((block) => block.kind.case !== "callout");

  if (layout === Layout.STATEMENT && hero && lines(blocks) <= 18)
    return around("statement", blocks, [[hero]]);
  if (layout === Layout.CARDS && list) return around("cards", blocks, [[list]]);
  if (layout === Layout.STEPS && list) return around("steps", blocks, [[list]]);
  if ((layout === Layout.COMPARE || layout === Layout.CARDS) && blocks.length > 1) {
    const headed = blocks.filter((block) => block.heading);
    const facing = [headed, sides, blocks].find((group) => group.length > 1) ?? blocks;
    const count = facing.length === 3 && (facing === headed || layout === Layout.CARDS) ? 3 : 2;
    return around(
      "compare",
      blocks,
      facing.slice(0, count).map((block) => [block]),
    );
  }
  if (visual && (layout === Layout.FEATURE || blocks.length === 1))
    return around("feature", blocks, [[visual]]);
  if (blocks.length > 1 && (layout === Layout.SPLIT || (visual && layout !== Layout.STACK)))
    return split(blocks);
  if (hero && blocks.length === 1 && layout !== Layout.STACK && lines(blocks) <= 7) {
    return around("statement", blocks, [[hero]]);
  }
  return stack(blocks, number, breadth(title) + breadth(subtitle) / 3);
}

/** How many cards stand in a row, so that rows come out nearly even. */
export function cardColumns(count: number): number {
  if (count === 4) return 2;
  return Math.max(1, Math.ceil(count / Math.ceil(count / (count < 7 || count === 9 ? 3 : 4))));
}
