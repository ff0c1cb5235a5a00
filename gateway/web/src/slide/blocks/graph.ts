import { Graph, layout } from "@dagrejs/dagre";
import type { Size } from "../useSize";

export interface Point {
  x: number;
  y: number;
}
/** A box, by its centre. */
export interface Box extends Point, Size {}
export interface Link {
  source: number;
  target: number;
  label: Size;
}
export interface Drawing extends Size {
  nodes: Box[];
  links: { points: Point[]; label: Box }[];
}
type Parts = Omit<Drawing, keyof Size>;

const MARGIN = 10;
const ARROW = 46;

export function overlaps(a: Box, b: Box, gap = 0): boolean {
  return (
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 + gap &&
    Math.abs(a.y - b.y) < (a.height + b.height) / 2 + gap
  );
}

const dot = (point: Point): Box => ({ ...point, width: 0, height: 0 });

/** Moves parts so that they start at the origin, and measures them. */
function framed({ nodes, links }: Parts): Drawing {
  const boxes = [...nodes, ...links.flatMap((link) => [link.label, ...link.points.map(dot)])];
  const left = Math.min(...boxes.map((box) => box.x - box.width / 2)) - MARGIN;
  const top = Math.min(...boxes.map((box) => box.y - box.height / 2)) - MARGIN;
  const move = <T extends Point>(point: T): T => ({ ...point, x: point.x - left, y: point.y - top });
  return {
    width: Math.max(...boxes.map((box) => box.x + box.width / 2)) + MARGIN - left,
    height: Math.max(...boxes.map((box) => box.y + box.height / 2)) + MARGIN - top,
    nodes: nodes.map(move),
    links: links.map((link) => ({ points: link.points.map(move), label: move(link.label) })),
  };
}

function layered(nodes: Size[], links: Link[], rankdir: "LR" | "TB"): Parts {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ rankdir, nodesep: 24, edgesep: 18, ranksep: rankdir === "LR" ? 60 : ARROW });
  for (const [i, size] of nodes.entries()) graph.setNode(String(i), { ...size });
  for (const [i, { source, target, label }] of links.entries()) {
    if (source === target) {
      // Dagre misplaces a link from a node to itself, so it goes out to its label and back.
      graph.setNode(`turn ${i}`, { width: label.width || 1, height: label.height || 1 });
      graph.setEdge(String(source), `turn ${i}`, { width: 16, height: 16, labelpos: "c" });
      graph.setEdge(`turn ${i}`, String(source), { width: 16, height: 16, labelpos: "c" });
    } else graph.setEdge(String(source), String(target), { ...label, labelpos: "c" }, String(i));
  }
  layout(graph);
  const parts: Parts = {
    nodes: nodes.map((size, i) => ({ ...size, x: graph.node(String(i)).x, y: graph.node(String(i)).y })),
    links: links.map(({ source, target, label }, i) => {
      if (source === target) {
        const turn = { x: graph.node(`turn ${i}`).x, y: graph.node(`turn ${i}`).y };
        const out = graph.edge(String(source), `turn ${i}`).points;
        const back = graph.edge(`turn ${i}`, String(source)).points;
        return { points: [...out.slice(0, -1), turn, ...back.slice(1)], label: { ...label, ...turn } };
      }
      const { points, x, y } = graph.edge(String(source), String(target), String(i));
      return { points, label: { ...label, x: x ?? points[0].x, y: y ?? points[0].y } };
    }),
  };
  // Dagre may put siblings in reverse. Mirroring restores the order in which they were written.
  const side = rankdir === "LR" ? "y" : "x";
  const centre = parts.nodes.reduce((sum, node) => sum + node[side], 0) / nodes.length;
  if (parts.nodes.reduce((sum, node, i) => sum + i * (node[side] - centre), 0) < 0) {
    const all = [...parts.nodes, ...parts.links.flatMap((link) => [link.label, ...link.points])];
    for (const point of new Set(all)) point[side] = -point[side];
  }
  return parts;
}

/** The nodes in order, if the links join them all into one chain or one loop. */
export function singleFile(count: number, links: Link[]): number[] | undefined {
  const next = new Map(links.map((link) => [link.source, link.target]));
  const targets = new Set(links.map((link) => link.target));
  if (count < 3 || next.size !== links.length || targets.size !== links.length) return undefined;
  const order = new Set<number>();
  let node: number | undefined = [...next.keys()].find((source) => !targets.has(source)) ?? 0;
  for (; node !== undefined && !order.has(node); node = next.get(node)) order.add(node);
  return order.size === count ? [...order] : undefined;
}

/** Puts the nodes at whole steps along a track, and each link on the open stretch between two of them. */
function along(
  nodes: Size[],
  links: Link[],
  order: number[],
  track: (step: number) => Point,
): Parts | undefined {
  const boxes = nodes.map((size, i) => ({ ...size, ...track(order.indexOf(i)) }));
  const drawn: Parts["links"] = [];
  for (const { source, label } of links) {
    const points = Array.from({ length: 61 }, (_, i) => track(order.indexOf(source) + i / 60)).filter(
      (point) => !boxes.some((box) => overlaps(box, dot(point), 4)),
    );
    const [start, middle, end] = [points[0], points[points.length >> 1], points.at(-1)];
    if (!start || !middle || !end || Math.hypot(end.x - start.x, end.y - start.y) < ARROW) return undefined;
    drawn.push({ points, label: { ...label, ...middle } });
  }
  const labels = drawn.map((link) => link.label).filter((label) => label.width);
  const all = [...boxes, ...labels];
  const crowded = all.some((a, i) => all.slice(i + 1).some((b) => overlaps(a, b, 22)));
  return crowded ? undefined : { nodes: boxes, links: drawn };
}

function ring(nodes: Size[], links: Link[], order: number[], stretch: number): Parts | undefined {
  for (let radius = 90; radius < 1200; radius *= 1.07) {
    const parts = along(nodes, links, order, (step) => {
      const angle = (step / order.length) * 2 * Math.PI;
      return { x: Math.sin(angle) * radius * stretch, y: -Math.cos(angle) * radius };
    });
    if (parts) return parts;
  }
  return undefined;
}

/** A long chain, folded into rows that run back and forth. */
function snake(nodes: Size[], links: Link[], order: number[], across: number): Parts | undefined {
  const pitch = (side: keyof Size) =>
    Math.max(...nodes.map((node) => node[side])) +
    Math.max(...links.map((link) => link.label[side])) +
    ARROW +
    22;
  const cell = (index: number) => {
    const row = Math.floor(index / across);
    const column = row % 2 ? across - 1 - (index % across) : index % across;
    return { x: column * pitch("width"), y: row * pitch("height") };
  };
  return along(nodes, links, order, (step) => {
    const [from, to, part] = [cell(Math.floor(step)), cell(Math.floor(step) + 1), step % 1];
    return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
  });
}

/** Lays a graph out in each way that suits it, and keeps the one that can be drawn largest in the room. */
export function drawGraph(
  nodes: Size[],
  links: Link[],
  room: Size,
  largestScale: number,
): Drawing & { scale: number } {
  const order = singleFile(nodes.length, links);
  const across = layered(nodes, links, "LR");
  const down = layered(nodes, links, "TB");
  // A weight is how much smaller a shape may come out and still be preferred.
  const choices: [Parts | undefined, number][] =
    room.width > room.height
      ? [
          [across, 1.1],
          [down, 1],
        ]
      : [
          [down, 1.1],
          [across, 1],
        ];
  if (order && links.length === nodes.length) {
    const stretch = Math.min(2.2, Math.max(0.6, room.width / room.height));
    choices.push(
      [ring(nodes, links, order, stretch), 1.6],
      [ring(nodes, links, order, Math.sqrt(stretch)), 1.6],
    );
  } else if (order) {
    for (const count of [6, 5, 4, 3, 2])
      if (count < nodes.length) choices.push([snake(nodes, links, order, count), 0.85]);
  }
  const scored = choices.flatMap(([parts, weight]) => {
    if (!parts) return [];
    const drawing = framed(parts);
    const scale = Math.min(largestScale, room.width / drawing.width, room.height / drawing.height);
    return [{ drawing: { ...drawing, scale }, score: scale * weight }];
  });
  return scored.reduce((best, choice) => (choice.score > best.score ? choice : best)).drawing;
}

/** A path through points, with its corners rounded. */
export function curve(points: Point[]): string {
  const steps = points.map(({ x, y }, i) => {
    const next = points[i + 1];
    if (i === 0) return `M${x} ${y}`;
    return next ? `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}` : `L${x} ${y}`;
  });
  return steps.join("");
}
