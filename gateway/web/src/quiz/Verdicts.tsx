import { Check, Hourglass, X } from "lucide-react";
import { type Mark, Mark_State } from "../gen/classmesh/v1/learning_service_pb";
import { type Messages, useMessages } from "../i18n";

export function verdictOf(m: Messages, { state, score = 0, question }: Mark): [tone: string, words: string] {
  if (state === Mark_State.AWAITING_TEACHER) return ["warn", m.quiz.awaiting];
  if (state !== Mark_State.MARKED) return ["warn", m.quiz.pending];
  if (score >= (question?.points ?? 0)) return ["good", m.quiz.right];
  return score > 0 ? ["warn", m.quiz.partly] : ["bad", m.quiz.wrong];
}

/** Every question's mark at a glance, each leading to its question. */
export function Verdicts({ marks, onShow }: { marks: Mark[]; onShow: (index: number) => void }) {
  const m = useMessages();
  if (marks.some(({ state }) => state === Mark_State.WITHHELD)) return null;
  return (
    <div className="verdicts">
      {marks.map((mark, index) => {
        const [tone, words] = verdictOf(m, mark);
        const label = `${m.quiz.question(index + 1)}: ${words}`;
        const Icon = mark.state !== Mark_State.MARKED ? Hourglass : tone === "bad" ? X : Check;
        return (
          <button
            key={mark.question?.id}
            type="button"
            className={`badge ${tone}`}
            title={label}
            aria-label={label}
            onClick={() => onShow(index)}
          >
            {index + 1} <Icon />
          </button>
        );
      })}
    </div>
  );
}
