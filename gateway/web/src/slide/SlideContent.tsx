import { ListChecks } from "lucide-react";
import { memo, useContext } from "react";
import type { Block } from "../gen/classmesh/v1/block_pb";
import { type Scene, Scene_Kind, Slide_Layout } from "../gen/classmesh/v1/lesson_pb";
import { Art } from "./Art";
import { arrange, isVisual } from "./arrange";
import { BlockView } from "./BlockView";
import { SurfaceContext, useTarget } from "./context";
import { Prose } from "./Prose";
import type { ThemeName } from "./theme";
import { breadth, word } from "./words";

function show(blocks: Block[]) {
  return blocks.map((block) => <BlockView key={block.id} block={block} />);
}

function lengthClass(title: string): string {
  const length = breadth(title);
  if (length <= 26) return "short";
  return length <= 56 ? "medium" : "long";
}

/** A slide's title and blocks in their regions. The style sheets do the rest. */
export const SlideContent = memo(function SlideContent({ scene, theme }: { scene: Scene; theme: ThemeName }) {
  const { language, thumbnail } = useContext(SurfaceContext);
  const titleTarget = useTarget("title");
  const quiz = scene.kind === Scene_Kind.QUIZ || scene.content.case === "quiz";
  const slide =
    scene.content.case === "slide"
      ? scene.content.value
      : { layout: Slide_Layout.COVER, subtitle: thumbnail ? "" : scene.brief, blocks: [] };
  const { look, columns, foot, art } = arrange(slide, scene);

  return (
    <div
      className="cm-page"
      data-look={look}
      data-art={art || undefined}
      data-bare={!columns.length || undefined}
    >
      {art && <Art theme={theme} seed={scene.title} quiz={quiz} />}
      <header className="cm-head" data-length={lengthClass(scene.title)}>
        {quiz && (
          <p className="cm-kicker">
            <ListChecks aria-hidden /> {word("quiz", language)}
          </p>
        )}
        <h2 data-target={titleTarget()}>
          <Prose text={scene.title} />
        </h2>
        {slide.subtitle && (
          <p className="cm-subtitle">
            <Prose text={slide.subtitle} />
          </p>
        )}
      </header>
      {columns.length > 0 && (
        <div className="cm-body">
          <div className="cm-columns">
            {columns.map((blocks) => (
              <div
                key={blocks[0]?.id ?? ""}
                className="cm-column"
                data-visual={blocks.some(isVisual) || undefined}
              >
                {show(blocks)}
              </div>
            ))}
          </div>
          {foot.length > 0 && <div className="cm-foot">{show(foot)}</div>}
        </div>
      )}
    </div>
  );
});
