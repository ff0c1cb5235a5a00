import { type Lesson, Lesson_Author, Lesson_State } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { Spinner } from "../ui/states";
import { isUnderWay } from "./lessons";

export function LessonBadges({ lesson }: { lesson: Lesson }) {
  const m = useMessages();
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
          <Spinner /> {m.lesson.writing}
        </span>
      )}
      {lesson.state === Lesson_State.FAILED && <span className="badge bad">{m.lesson.unfinished}</span>}
    </>
  );
}
