import { type Lesson, Scene_Kind, Scene_State } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { Prose } from "../slide/Prose";
import { Spinner } from "../ui/states";
import { isUnderWay } from "./lessons";
import { RetryNotice } from "./RetryNotice";
import { SceneVideo } from "./SceneVideo";
import { Thumbnail } from "./Thumbnail";

export function Scenes({ lesson, onChanged }: { lesson: Lesson; onChanged: (lesson: Lesson) => void }) {
  const m = useMessages();
  const working = isUnderWay(lesson);
  const labels: Partial<Record<Scene_State, string>> = {
    [Scene_State.WRITING]: m.lesson.writing,
    [Scene_State.VOICING]: m.lesson.voicing,
  };
  if (lesson.scenes.length === 0 && !working) return null;
  return (
    <section className="panel">
      <h2 className="section-title">{m.lesson.outline}</h2>
      <ol className="outline plain-list">
        {lesson.scenes.map((scene) => (
          <li key={scene.id}>
            <Thumbnail lesson={lesson} scene={scene} />
            <div className="outline-text">
              <div className="btn-row">
                <span className="hint">{m.lesson.scene(scene.number)}</span>
                {scene.kind === Scene_Kind.QUIZ && <span className="badge">{m.quiz.title}</span>}
                {scene.state === Scene_State.PLANNED && <span className="badge">{m.lesson.planned}</span>}
                {labels[scene.state] && (
                  <span className="badge info">
                    <Spinner /> {labels[scene.state]}
                  </span>
                )}
              </div>
              <h3 lang={lesson.language}>
                <Prose text={scene.title} />
              </h3>
              <p className="hint" lang={lesson.language}>
                <Prose text={scene.brief} />
              </p>
              <SceneVideo lesson={lesson} scene={scene} onChanged={onChanged} />
            </div>
            {(scene.state === Scene_State.FAILED || (scene.state === Scene_State.READY && scene.problem)) && (
              <RetryNotice
                lessonId={lesson.id}
                sceneId={scene.id}
                problem={scene.problem}
                plays={scene.state === Scene_State.READY}
                onChanged={onChanged}
              />
            )}
          </li>
        ))}
        {lesson.scenes.length === 0 &&
          [1, 2, 3].map((n) => (
            <li key={n} className="skeleton" aria-hidden>
              <div className="thumb" />
              <div className="outline-ghost" />
            </li>
          ))}
      </ol>
    </section>
  );
}
