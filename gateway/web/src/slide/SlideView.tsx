import { type RefObject, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Scene, Theme } from "../gen/classmesh/v1/lesson_pb";
import { SurfaceContext } from "./context";
import { fitTall, fitWide, HEIGHT, WIDTH } from "./fit";
import { useArrivals } from "./lazy";
import { type Marks, useMarks } from "./marks";
import { type Playback, PlaybackContext, usePlayback } from "./playback";
import { findTarget, reveal } from "./pointing";
import { SlideContent } from "./SlideContent";
import { themeName } from "./theme";
import { useSize } from "./useSize";
import { directionOf } from "./words";
import "./styles/slide.css";
import "./styles/layouts.css";
import "./styles/lists.css";
import "./styles/tall.css";

export interface SlideViewProps extends Marks, Playback {
  scene: Scene;
  theme: Theme;
  language: string;
  /** "wide" is 16:9, scaled to fit. "tall" reflows to the box's width and scrolls. */
  shape?: "wide" | "tall";
  /** An inert picture of the slide, drawn only once it nears the screen. */
  thumbnail?: boolean;
}

/** Shows a scene, filling its parent box. A quiz, or a scene with no content yet, shows as a title card. */
export function SlideView({
  scene,
  theme,
  language,
  shape = "wide",
  thumbnail = false,
  playingVideo,
  onVideoEnd,
  muted,
  ...marks
}: SlideViewProps) {
  const boxRef = useRef<HTMLDivElement>(null);
  const sheetRef = useRef<HTMLDivElement>(null);
  const frameRef = useRef<HTMLDivElement>(null);
  const dotRef = useRef<HTMLDivElement>(null);
  const wide = shape === "wide" || thumbnail;
  const name = themeName(theme);
  const surface = useMemo(
    () => ({ language, theme: name, fixedHeight: wide, thumbnail }),
    [language, name, wide, thumbnail],
  );
  const box = useSize(boxRef);
  const shown = useSeen(boxRef, !thumbnail) && box.width > 0;
  const arrivals = useArrivals();
  const reflowWidth = wide ? 0 : box.width;
  const frameSize = useSize(frameRef);

  useLayoutEffect(() => {
    if (shown && frameRef.current) (wide ? fitWide : fitTall)(frameRef.current);
  }, [
    shown,
    scene.id,
    scene.title,
    scene.brief,
    scene.number,
    scene.content,
    surface,
    arrivals,
    reflowWidth,
  ]);

  const drawn = useMemo(() => ({}), [shown, scene.id, scene.content, surface, arrivals, frameSize]);
  const selecting = useMarks(frameRef, dotRef, marks, drawn);
  const blocks = scene.content.case === "slide" ? scene.content.value.blocks : [];
  const playback = usePlayback(blocks, { playingVideo, onVideoEnd, muted });

  const { laser, spotlight } = marks;
  useEffect(() => {
    const [sheet, frame] = [sheetRef.current, frameRef.current];
    if (!sheet || !frame || wide) return;
    const followed =
      findTarget(frame, playingVideo) ?? findTarget(frame, laser) ?? findTarget(frame, spotlight);
    if (followed) reveal(sheet, followed);
  }, [spotlight, laser, playingVideo, wide, drawn]);

  // A new scene starts at its top.
  useLayoutEffect(() => {
    if (!wide) sheetRef.current?.scrollTo({ top: 0, behavior: "instant" });
  }, [scene.id, wide]);

  // A thumbnail covers its box, so that rounding leaves no hairline at an edge.
  const scale = (thumbnail ? Math.max : Math.min)(
    box.width / WIDTH,
    (box.height || (box.width * HEIGHT) / WIDTH) / HEIGHT,
  );
  return (
    <div
      ref={boxRef}
      className="cm-slide"
      data-shape={wide ? "wide" : "tall"}
      data-thumbnail={thumbnail || undefined}
      aria-hidden={thumbnail || undefined}
      inert={thumbnail}
    >
      <div
        ref={sheetRef}
        className="cm-sheet"
        data-slide-theme={name}
        lang={language || undefined}
        dir={directionOf(language)}
        style={wide ? { scale } : undefined}
        tabIndex={wide ? undefined : 0}
      >
        <div ref={frameRef} className="cm-frame" {...selecting}>
          <SurfaceContext value={surface}>
            <PlaybackContext value={playback}>
              {shown && <SlideContent key={scene.id} scene={scene} theme={name} />}
            </PlaybackContext>
          </SurfaceContext>
          {!thumbnail && <div ref={dotRef} className="cm-laser" />}
        </div>
      </div>
    </div>
  );
}

/** Whether an element has come near the screen, or `always`. */
function useSeen(ref: RefObject<HTMLElement | null>, always: boolean): boolean {
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    if (always || seen || !ref.current) return;
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setSeen(true),
      { rootMargin: "300px" },
    );
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref, always, seen]);
  return always || seen;
}
