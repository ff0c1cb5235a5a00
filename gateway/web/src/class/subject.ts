import type { Block } from "../gen/classmesh/v1/block_pb";
import type { Scene } from "../gen/classmesh/v1/lesson_pb";
import type { Messages } from "../i18n";

/** A few words by which a learner knows the block, part or drawing that they have selected. */
export function labelOf(m: Messages, target: string, scene: Scene | undefined, drawings: Block[]): string {
  if (target === "title") return scene?.title ?? "";
  const [id, number] = target.split(".");
  const slide = scene?.content.case === "slide" ? scene.content.value.blocks : [];
  const block = [...slide, ...drawings].find((each) => each.id === id);
  if (!block?.kind.case) return m.live.board;
  return wordsOf(block, Number(number) - 1) || block.heading || m.live.blocks[block.kind.case];
}

function wordsOf({ kind }: Block, part: number): string | undefined {
  switch (kind.case) {
    case "text":
    case "callout":
      return kind.value.text;
    case "points":
      return kind.value.items[part]?.lead || kind.value.items[part]?.text;
    case "formula":
      return kind.value.steps[part] && `$${kind.value.steps[part].latex.trim()}$`;
    case "table":
      return kind.value.rows[part]?.cells.join(", ");
    case "diagram":
      return kind.value.nodes[part];
    case "code":
      return kind.value.source.split("\n")[part]?.trim();
    case "figure":
      return kind.value.shapes[part]?.label;
    default:
      return undefined;
  }
}
