import { type Lesson, Lesson_Author, Lesson_State } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { Spinner } from "../ui/states";
import { isUnderWay } from "./lessons";

export function LessonBadges({ lesson }: { lesson: Lesson }) {
  const m = useMessages();
  const written = lesson.state === Lesson_State.WRITING && lesson.writtenSceneCount === lesson.sceneCount;
  return (
    <>
      {lesson.author === Lesson_Author.EXAMPLE && (
        <span className="badge info" title={m.lesson.exampleText}>
          {m.lesson.example}
        </span>
      )}
      {lesson.author === Lesson_Author.EXTRACTIVE && (
        <span className="badge warn" title={m.lesson.extractiveText}>
          {m.lesson.extractive}
        </span>
      )}
      {isUnderWay(lesson) && (
        <span className="badge info">
          <Spinner /> {written ? m.lesson.voicing : m.lesson.writing}
        </span>
      )}
      {lesson.state === Lesson_State.FAILED && <span className="badge bad">{m.lesson.unfinished}</span>}
    </>
  );
}
