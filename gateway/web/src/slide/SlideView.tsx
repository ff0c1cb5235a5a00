import type { Scene, Theme } from "../gen/classmesh/v1/lesson_pb";
import { BlockView } from "./BlockView";

export interface SlideViewProps {
  scene: Scene;
  theme: Theme;
  language: string;
  spotlight?: string;
  laser?: string;
  shape?: "wide" | "tall";
  thumbnail?: boolean;
}

export function SlideView({ scene, language, thumbnail }: SlideViewProps) {
  const blocks = scene.content.case === "slide" && !thumbnail ? scene.content.value.blocks : [];
  return (
    <div lang={language} aria-hidden={thumbnail}>
      <h2 data-target="title">{scene.title}</h2>
      {blocks.map((block) => (
        <BlockView key={block.id} block={block} />
      ))}
    </div>
  );
}
