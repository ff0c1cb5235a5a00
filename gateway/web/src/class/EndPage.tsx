import { Check, RotateCcw } from "lucide-react";
import { Link } from "wouter";
import { useCaller } from "../api/caller";
import { Face } from "../faces/Face";
import { Scene_Kind } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { Score } from "../quiz/Score";
import type { Attempts } from "../quiz/useAttempts";
import { Prose } from "../slide/Prose";
import { useClass } from "./context";

export function EndPage({ attempts }: { attempts: Attempts }) {
  const m = useMessages();
  const { lesson, session } = useClass();
  const { guest } = useCaller();
  const { leader } = session;
  const jump = (number: number) => {
    leader?.seek(number);
    leader?.play();
  };
  return (
    <div className="sheet">
      <div className="ending">
        <div className="ending-cast">
          {lesson.cast.map((agent) => (
            <Face key={agent.id} agent={agent} size={60} />
          ))}
        </div>
        <h2 className="page-title">{m.class.end}</h2>
        <p className="muted">{m.class.endText}</p>
        <ul className="ending-list plain-list" lang={lesson.language}>
          {lesson.objectives.map((objective) => (
            <li key={objective}>
              <Check /> <Prose text={objective} />
            </li>
          ))}
        </ul>
        {lesson.scenes
          .filter(({ kind }) => kind === Scene_Kind.QUIZ)
          .map(({ id, number, title }) => {
            const attempt = attempts.latest(id);
            return (
              <button
                key={id}
                type="button"
                className="ending-quiz"
                disabled={!leader}
                onClick={() => jump(number)}
              >
                <Prose text={title} />
                {attempt ? <Score attempt={attempt} /> : <span className="badge">{m.quiz.notTaken}</span>}
              </button>
            );
          })}
        <div className="btn-row">
          {leader && (
            <button type="button" className="btn" onClick={() => jump(1)}>
              <RotateCcw /> {m.class.again}
            </button>
          )}
          {!guest && (
            <Link href="/" className="btn primary">
              {m.app.toLibrary}
            </Link>
          )}
        </div>
      </div>
    </div>
  );
}
