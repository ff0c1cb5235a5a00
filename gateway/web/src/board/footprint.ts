// The room that a block gets on a board. It is worked out from the content and never measured, because devices'
// fonts differ and ink must line up on all of them. Each device then fits the text to that room.
import type { Block, Formula_Step, Table } from "../gen/classmesh/v1/block_pb";
import { isSideways } from "../slide/blocks/chartOption";
import { plainText } from "../slide/markup";
import type { Size } from "../slide/useSize";
import { breadth } from "../slide/words";

export const WIDTH = 1280;
export const MARGIN = 44;
export const GAP = 32;
/** The size of text that the room is meant for. */
export const TEXT = 28;

// In ems.
const LETTER = 0.56;
const LINE = 1.5;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const pixelsOf = (columns: number) => (columns * (WIDTH - 2 * MARGIN + GAP)) / 12 - GAP;
const emsOf = (columns: number) => pixelsOf(columns) / TEXT;
const lengthOf = (text: string) => breadth(plainText(text)) * LETTER;
const narrowest = (choices: number[], ems: number) =>
  choices.find((columns) => emsOf(columns) >= ems) ?? Math.max(...choices);

function heightOf(text: string, width: number): number {
  if (!text) return 0;
  const lines = text.split("\n").map((line) => lengthOf(line) / width);
  return sum(lines.map((count) => (count <= 1 ? 1 : Math.ceil(count * 1.05)))) * LINE;
}

function formulaLength(latex: string): number {
  const rows = latex.replace(/\\(begin|end)\{\w+\*?\}|\\(left|right|frac|text|ce)/g, "").split("\\\\");
  return (
    Math.max(...rows.map((row) => row.replace(/\\[a-zA-Z]+/g, "x").replace(/[{}^_&\s]/g, "").length)) * 0.62
  );
}

function formulaRoom(steps: Formula_Step[]): [number, number] {
  const beside = steps.length > 1 && steps.some(({ note }) => note);
  const share = beside ? 0.58 : 1;
  const longest = Math.max(0, ...steps.map(({ latex }) => formulaLength(latex)));
  const columns = narrowest([6, 8], longest / share + 2.5);
  const inner = emsOf(columns) - 2.5;
  const heights = steps.map(({ latex, note }) => {
    const rows = Math.max(
      latex.split("\\\\").length,
      Math.ceil((formulaLength(latex) * 0.8) / (inner * share)),
    );
    const tall = /\\([dt]?frac|i*int|sum|prod|lim|binom)/.test(latex) ? 1.3 : 0;
    const equation = (rows * 1.6 + tall) * (steps.length > 1 ? 1.1 : 1.35);
    const remark = heightOf(note, (inner * (beside ? 0.35 : 1)) / 0.78) * 0.78;
    return (beside ? Math.max(equation, remark) : equation + remark) + 1.1;
  });
  return [columns, sum(heights) + 1.3];
}

function tableRoom({ header, rows }: Table): [number, number] {
  const all = [header, ...rows.map(({ cells }) => cells)];
  const wanted = Array.from({ length: Math.max(...all.map((cells) => cells.length)) }, (_, c) =>
    Math.min(14, Math.max(2, ...all.map((cells) => lengthOf(cells[c] ?? "")))),
  );
  const padding = wanted.length * 1.5;
  const columns = narrowest([4, 6, 8, 12], (sum(wanted) + padding) * 0.8);
  const squeeze = Math.max(0.4, (emsOf(columns) / 0.8 - padding) / sum(wanted));
  const rowHeight = (cells: string[]) =>
    Math.max(LINE, ...cells.map((cell, c) => heightOf(cell, (wanted[c] ?? 2) * squeeze)));
  const space = rows.length > 6 || wanted.length > 4 ? 0.7 : 1.1;
  return [columns, sum(all.map((cells) => rowHeight(cells) + space)) * 0.85];
}

/** Columns out of twelve, and a height in ems. */
function roomOf({ kind, heading }: Block): [columns: number, height: number] {
  switch (kind.case) {
    case "text": {
      const columns = narrowest([3, 4, 6], Math.max(lengthOf(kind.value.text), lengthOf(heading)) + 1.4);
      return [columns, heightOf(kind.value.text, emsOf(columns) - 1.4) + 1];
    }
    case "callout":
      return [6, heightOf(kind.value.text, emsOf(6) - 3) + 3];
    case "points": {
      const width = emsOf(6) - 2;
      const items = kind.value.items.map(({ lead, text }) => heightOf(lead, width) + heightOf(text, width));
      return [6, sum(items) + items.length * 0.6];
    }
    case "formula":
      return formulaRoom(kind.value.steps);
    case "table":
      return tableRoom(kind.value);
    case "code": {
      const lines = kind.value.source.replaceAll("\t", "    ").trimEnd().split("\n").map(breadth);
      const columns = narrowest([6, 8], Math.max(...lines) * 0.42 + 3);
      const letters = (emsOf(columns) - 3) / 0.42;
      const rows = sum(lines.map((length) => Math.ceil(length / letters) || 1));
      return [columns, rows * (Math.max(...lines) * 0.52 + 3 < emsOf(columns) ? 1.33 : 1.2) + 1.7];
    }
    case "chart": {
      const { labels, series } = kind.value;
      const rows = isSideways(kind.value) ? labels.length * Math.max(1, series.length * 0.55) : 0;
      return [labels.length > 8 && !rows ? 8 : 6, Math.max(13, rows * 1.2 + 5)];
    }
    case "diagram": {
      const count = kind.value.nodes.length;
      return [count > 5 ? 8 : 6, Math.min(22, 4 + count * 1.8)];
    }
    case "figure":
      return [6, 15];
    case "video":
      return [6, 11.7];
    default:
      return [4, 4];
  }
}

export function footprint(block: Block): Size {
  const [columns, height] = roomOf(block);
  const heading = block.heading ? heightOf(block.heading, emsOf(columns) / 1.1) + 0.4 : 0;
  return { width: pixelsOf(columns), height: Math.ceil((Math.max(height, 2) + heading) * TEXT) };
}
