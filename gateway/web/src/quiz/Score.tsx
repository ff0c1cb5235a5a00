import { type Attempt, Mark_State } from "../gen/classmesh/v1/learning_service_pb";
import { useMessages } from "../i18n";

export const rounded = (score: number) => Math.round(score * 100) / 100;

/** Counts only what has been marked, and says how much has not. */
export function Score({ attempt }: { attempt: Attempt }) {
  const m = useMessages();
  const marked = attempt.marks.filter(({ state }) => state === Mark_State.MARKED);
  const earned = marked.reduce((sum, { score }) => sum + (score ?? 0), 0);
  const possible = marked.reduce((sum, { question }) => sum + (question?.points ?? 0), 0);
  const waiting = attempt.marks.length - marked.length;
  if (attempt.marks.some(({ state }) => state === Mark_State.WITHHELD))
    return <span className="muted">{m.shared.results.withheld}</span>;
  return (
    <span className="score">
      {marked.length > 0 && <strong>{m.quiz.score(rounded(earned), possible)}</strong>}
      {waiting > 0 && <span className="badge warn">{m.quiz.unmarked(waiting)}</span>}
    </span>
  );
}
