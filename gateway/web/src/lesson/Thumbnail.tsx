import { memo } from "react";
import type { Lesson, Scene } from "../gen/classmesh/v1/lesson_pb";
import { SlideView } from "../slide/SlideView";
import { isUnderWay } from "./lessons";

const Slide = memo(SlideView);

export function Thumbnail({ lesson, scene }: { lesson: Lesson; scene?: Scene }) {
  return (
    <div className={`thumb ${!scene && isUnderWay(lesson) ? "skeleton" : ""}`} aria-hidden>
      <div className="thumb-slide" inert>
        {scene && <Slide scene={scene} theme={lesson.theme} language={lesson.language} thumbnail />}
      </div>
    </div>
  );
}
