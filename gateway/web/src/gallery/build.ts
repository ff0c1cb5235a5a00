import { create, type MessageInitShape } from "@bufbuild/protobuf";
import type { BlockSchema, Callout_Tone, Chart_Kind, Figure_Shape_Kind } from "../gen/classmesh/v1/block_pb";
import { type Scene, SceneSchema, type Slide_Layout } from "../gen/classmesh/v1/lesson_pb";

export type Draft = Pick<
  Exclude<MessageInitShape<typeof BlockSchema>, { $typeName: string }>,
  "kind" | "heading"
>;

/** An item is its text, or "lead|text". */
export function points(items: string[], heading = "", ordered = false): Draft {
  const parts = items.map((item) => item.split("|").reverse());
  return {
    heading,
    kind: { case: "points", value: { ordered, items: parts.map(([text, lead]) => ({ text, lead })) } },
  };
}

export const text = (text: string): Draft => ({ kind: { case: "text", value: { text } } });

export const callout = (tone: Callout_Tone, text: string): Draft => ({
  kind: { case: "callout", value: { tone, text } },
});

export const code = (language: string, source: string): Draft => ({
  kind: { case: "code", value: { language, source } },
});

export function formula(...steps: [latex: string, note?: string][]): Draft {
  return { kind: { case: "formula", value: { steps: steps.map(([latex, note]) => ({ latex, note })) } } };
}

export function table([header, ...rows]: string[][]): Draft {
  return { kind: { case: "table", value: { header, rows: rows.map((cells) => ({ cells })) } } };
}

export function chart(
  kind: Chart_Kind,
  labels: string[],
  series: [string, number[]][],
  xTitle = "",
  yTitle = "",
): Draft {
  const value = { kind, labels, xTitle, yTitle, series: series.map(([name, values]) => ({ name, values })) };
  return { kind: { case: "chart", value } };
}

export function diagram(nodes: string[], edges: [number, number, string?][]): Draft {
  const value = { nodes, edges: edges.map(([source, target, label]) => ({ source, target, label })) };
  return { kind: { case: "diagram", value } };
}

/** Its numbers are x and y by turns. */
export type Outline = [kind: Figure_Shape_Kind, label: string, numbers: number[], radius?: number];

export function figure(axes: boolean, outlines: Outline[]): Draft {
  const shapes = outlines.map(([kind, label, numbers, radius]) => {
    const points = numbers.flatMap((x, i) => (i % 2 ? [] : [{ x, y: numbers[i + 1] }]));
    return { kind, label, radius, points };
  });
  return { kind: { case: "figure", value: { axes, shapes } } };
}

export function sampled(f: (x: number) => number, from: number, to: number): number[] {
  const xs = Array.from({ length: 161 }, (_, i) => from + ((to - from) * i) / 160);
  return xs.flatMap((x) => [x, Number.isFinite(f(x)) ? f(x) : Number.NaN]);
}

export const video = (mediaId: string): Draft => ({
  kind: { case: "video", value: { mediaId, description: "A leaf in sunlight" } },
});

export function slide(
  layout: Slide_Layout,
  title: string,
  blocks: Draft[],
  subtitle = "",
  number = 1,
): Scene {
  const value = { layout, subtitle, blocks: blocks.map((block, i) => ({ ...block, id: `b${i + 1}` })) };
  return create(SceneSchema, { id: title, number, title, content: { case: "slide", value } });
}
