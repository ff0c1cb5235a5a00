import { Check } from "lucide-react";
import { type Lesson, Lesson_State, Scene_State } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { Spinner } from "../ui/states";

/** The three phases overlap: scenes are written while the outline is still arriving. */
export function Phases({ lesson }: { lesson: Lesson }) {
  const m = useMessages();
  const count = (...states: Scene_State[]) =>
    lesson.scenes.filter(({ state }) => states.includes(state)).length;
  const planned = lesson.state !== Lesson_State.PLANNING;
  const total = lesson.sceneCount;
  const written = count(Scene_State.VOICING, Scene_State.READY);
  const voiced = count(Scene_State.READY);
  const phases = [
    { name: m.lesson.phases.outline, begun: true, done: planned, share: planned ? 1 : 0.35, tally: "" },
    ...[
      { name: m.lesson.phases.scenes, begun: written + count(Scene_State.WRITING) > 0, have: written },
      { name: m.lesson.phases.voice, begun: written > 0, have: voiced },
    ].map(({ have, ...phase }) => ({
      ...phase,
      done: planned && have === total,
      share: have / (total || 1),
      tally: total ? `${have}/${total}` : "",
    })),
  ];
  return (
    <ol className="phases plain-list" aria-live="polite">
      {phases.map(({ name, begun, done, share, tally }) => (
        <li key={name} className={begun ? "" : "muted"}>
          <div className="phase-bar">
            <div style={{ width: `${share * 100}%` }} />
          </div>
          {done ? <Check /> : begun && <Spinner />} {name} <span className="hint">{tally}</span>
        </li>
      ))}
    </ol>
  );
}
