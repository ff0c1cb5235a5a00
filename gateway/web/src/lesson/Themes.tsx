import { useState } from "react";
import { lessons } from "../api/clients";
import { useAction } from "../api/hooks";
import { type Lesson, Theme } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { ProblemNotice } from "../ui/states";
import { Thumbnail } from "./Thumbnail";

const THEMES = ["STUDIO", "PAPER", "MIDNIGHT", "MEADOW", "CHALK", "PLAY"] as const;

export function Themes({ lesson, onChanged }: { lesson: Lesson; onChanged: (lesson: Lesson) => void }) {
  const m = useMessages();
  const action = useAction();
  const [wanted, setWanted] = useState<Theme>();
  const pick = async (theme: Theme) => {
    setWanted(theme);
    await action.run(async (requestId) =>
      onChanged(await lessons.updateLesson({ requestId, lessonId: lesson.id, theme })),
    );
    setWanted((latest) => (latest === theme ? undefined : latest));
  };
  return (
    <section className="panel">
      <h2 className="section-title">{m.lesson.theme}</h2>
      <fieldset className="themes" aria-label={m.lesson.theme}>
        {THEMES.map((name) => (
          <label key={name} className="choice">
            <input
              type="radio"
              name="theme"
              checked={(wanted ?? (lesson.theme || Theme.STUDIO)) === Theme[name]}
              onChange={() => pick(Theme[name])}
            />
            <Thumbnail lesson={{ ...lesson, theme: Theme[name] }} scene={lesson.scenes[0]} />
            {m.lesson.themes[name]}
          </label>
        ))}
      </fieldset>
      <ProblemNotice problem={action.problem} />
    </section>
  );
}
