import type { Block } from "../gen/classmesh/v1/block_pb";
import { Prose } from "./Prose";

export function BlockView({ block: { id, kind } }: { block: Block }) {
  const texts =
    kind.case === "points"
      ? kind.value.items.map((item) => item.text)
      : kind.case === "text" || kind.case === "callout"
        ? [kind.value.text]
        : [];
  return (
    <div data-target={id}>
      {texts.map((text, i) => (
        <p key={text} data-target={`${id}.${i + 1}`}>
          <Prose text={text} />
        </p>
      ))}
    </div>
  );
}
