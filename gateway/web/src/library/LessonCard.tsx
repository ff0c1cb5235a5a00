import { Play } from "lucide-react";
import { Link } from "wouter";
import { useCaller } from "../api/caller";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { locale, useMessages } from "../i18n";
import { LessonActions } from "../lesson/LessonActions";
import { LessonBadges } from "../lesson/LessonBadges";
import { dateOf, titleOf } from "../lesson/lessons";
import { Thumbnail } from "../lesson/Thumbnail";
import { useEnterClass } from "../lesson/useEnterClass";
import { IconButton } from "../ui/IconButton";
import { ProblemNotice, Spinner } from "../ui/states";

export function LessonCard({ lesson, onChanged }: { lesson: Lesson; onChanged: () => void }) {
  const m = useMessages();
  const { teaches } = useCaller();
  const entering = useEnterClass(lesson.id);
  const title = titleOf(m, lesson);
  return (
    <li className="lesson-card">
      <div className="lesson-card-cover">
        <Thumbnail lesson={lesson} scene={lesson.scenes[0]} />
        {lesson.readySceneCount > 0 && (
          <IconButton
            className="primary"
            label={m.library.play(title)}
            disabled={entering.busy}
            onClick={entering.resumeOrStart}
          >
            {entering.busy ? <Spinner /> : <Play fill="currentColor" />}
          </IconButton>
        )}
      </div>
      <h3 lang={lesson.language || undefined}>
        <Link href={`/lessons/${lesson.id}`}>{title}</Link>
      </h3>
      <div className="lesson-card-meta">
        <LessonBadges lesson={lesson} />
        <span className="hint">
          {lesson.sceneCount > 0 && `${m.lesson.scenes(lesson.sceneCount)} · `}
          {dateOf(lesson.createTime, locale.get())}
        </span>
        {teaches && <LessonActions lesson={lesson} onRenamed={onChanged} onDeleted={onChanged} />}
      </div>
      <ProblemNotice problem={entering.problem} />
    </li>
  );
}
