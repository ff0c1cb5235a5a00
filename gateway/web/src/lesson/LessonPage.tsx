import { ArrowLeft, Check } from "lucide-react";
import { useEffect } from "react";
import { Link, useLocation } from "wouter";
import { useCaller } from "../api/caller";
import { type Lesson, Lesson_Author, Lesson_State } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { Prose } from "../slide/Prose";
import { Shell } from "../ui/Shell";
import { Failure, Loading, ProblemNotice } from "../ui/states";
import { Cast } from "./cast/Cast";
import { LessonActions } from "./LessonActions";
import { LessonBadges } from "./LessonBadges";
import { isUnderWay, minutesOf, titleOf } from "./lessons";
import { Phases } from "./Phases";
import { RetryNotice } from "./RetryNotice";
import { Scenes } from "./Scenes";
import { StartButtons } from "./StartButtons";
import { Themes } from "./Themes";
import { Thumbnail } from "./Thumbnail";
import { useLesson } from "./useLesson";
import "./lesson.css";

export default function LessonPage({ id }: { id: string }) {
  const m = useMessages();
  const { lesson, problem, follow, changed } = useLesson(id, "stream");
  useEffect(() => {
    // The class is nearly always next, so its code is fetched during the wait.
    import("../class/ClassPage").catch(() => {});
  }, []);
  return (
    <Shell title={lesson ? titleOf(m, lesson) : m.app.loading} className="lesson">
      {lesson ? (
        <>
          <ProblemNotice problem={problem} tone="warn" />
          <Overview lesson={lesson} onChanged={changed} />
        </>
      ) : problem ? (
        <Failure problem={problem} onRetry={follow} />
      ) : (
        <Loading />
      )}
    </Shell>
  );
}

function Overview({ lesson, onChanged }: { lesson: Lesson; onChanged: (lesson: Lesson) => void }) {
  const m = useMessages();
  const { teaches } = useCaller();
  const [, navigate] = useLocation();
  const lang = lesson.language || undefined;
  const facts = [
    lesson.sceneCount > 0 && m.lesson.scenes(lesson.sceneCount),
    lesson.state === Lesson_State.READY && m.lesson.minutes(minutesOf(lesson)),
    lesson.audience,
  ];
  return (
    <>
      <div className="lesson-bar">
        <Link href="/" className="btn quiet small back-link">
          <ArrowLeft /> {m.app.library}
        </Link>
        {teaches && (
          <LessonActions
            lesson={lesson}
            onRenamed={onChanged}
            onDeleted={() => navigate("/", { replace: true })}
          />
        )}
      </div>
      <header className="lesson-head">
        <div className="lesson-intro">
          <div className="btn-row">
            <LessonBadges lesson={lesson} />
          </div>
          <h1 className="page-title" lang={lang}>
            {titleOf(m, lesson)}
          </h1>
          <p className="muted">{facts.filter(Boolean).join(" · ")}</p>
          {lesson.author === Lesson_Author.EXTRACTIVE && <p className="hint">{m.lesson.extractiveText}</p>}
          {lesson.author === Lesson_Author.EXAMPLE && <p className="hint">{m.lesson.exampleText}</p>}
          {isUnderWay(lesson) && <Phases lesson={lesson} />}
          {lesson.state === Lesson_State.FAILED && (
            <RetryNotice lessonId={lesson.id} problem={lesson.problem} onChanged={onChanged} />
          )}
          {lesson.castProblem?.retryable && (
            <RetryNotice lessonId={lesson.id} problem={lesson.castProblem} plays onChanged={onChanged} />
          )}
          <StartButtons lesson={lesson} />
        </div>
        <Thumbnail lesson={lesson} scene={lesson.scenes[0]} />
      </header>
      <div className="lesson-body">
        <Scenes lesson={lesson} onChanged={onChanged} />
        <aside>
          {lesson.objectives.length > 0 && (
            <section className="panel">
              <h2 className="section-title">{m.lesson.objectives}</h2>
              <ul className="objectives plain-list" lang={lang}>
                {lesson.objectives.map((objective) => (
                  <li key={objective}>
                    <Check /> <Prose text={objective} />
                  </li>
                ))}
              </ul>
            </section>
          )}
          {lesson.cast.length > 0 && <Cast lesson={lesson} onChanged={onChanged} />}
          {teaches && lesson.scenes.length > 0 && <Themes lesson={lesson} onChanged={onChanged} />}
        </aside>
      </div>
    </>
  );
}
