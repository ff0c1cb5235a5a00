import { Check, Hourglass, X } from "lucide-react";
import { type FormEvent, useState } from "react";
import { useCaller } from "../api/caller";
import { learning } from "../api/clients";
import { useAction } from "../api/hooks";
import { type Attempt, type Mark, Mark_State } from "../gen/classmesh/v1/learning_service_pb";
import { explain, useMessages } from "../i18n";
import { Prose } from "../slide/Prose";
import { submitOnEnter } from "../ui/keys";
import { ProblemNotice, Spinner } from "../ui/states";
import { rounded } from "./Score";
import { verdictOf } from "./Verdicts";

interface Props {
  attemptId: string;
  mark: Mark;
  onMarked: (attempt: Attempt) => void;
}

export function Marking(props: Props) {
  const { mark } = props;
  const m = useMessages();
  const { teaches } = useCaller();
  const [overriding, setOverriding] = useState(false);
  const { key, points = 0, options = [] } = mark.question ?? {};
  const written = options.length === 0;
  const awaiting = mark.state === Mark_State.AWAITING_TEACHER;
  const score = mark.score ?? 0;
  const [tone, verdict] = verdictOf(m, mark);

  if (mark.state === Mark_State.WITHHELD) return null;
  return (
    <div className="marking">
      <div className="btn-row">
        {mark.state === Mark_State.MARKED ? (
          <span className={`badge ${tone}`}>
            {verdict} · {rounded(score)}/{points}
          </span>
        ) : (
          <span className="badge warn">
            {awaiting ? <Hourglass /> : <Spinner />} {verdict}
          </span>
        )}
        {mark.problem && <span className="hint">{explain(m, mark.problem)}</span>}
        {teaches && written && !awaiting && !overriding && (
          <button type="button" className="btn quiet small" onClick={() => setOverriding(true)}>
            {m.quiz.override}
          </button>
        )}
      </div>
      {[...new Set([mark.feedback, key?.explanation])].map(
        (text) =>
          text && (
            <p key={text}>
              <Prose text={text} />
            </p>
          ),
      )}
      {written && key?.text && (
        <p>
          <strong>{m.quiz.modelAnswer}</strong> <Prose text={key.text} />
        </p>
      )}
      {key?.rubric.map((criterion, index) => {
        const met = mark.rubricMet[index];
        return (
          <p key={criterion} className="criterion" data-met={met}>
            {met === undefined && <span aria-hidden>•</span>}
            {met === true && <Check role="img" aria-label={m.quiz.met} />}
            {met === false && <X role="img" aria-label={m.quiz.notMet} />}
            <Prose text={criterion} />
          </p>
        );
      })}
      {teaches && (awaiting || overriding) && <TeacherMark {...props} onClose={() => setOverriding(false)} />}
    </div>
  );
}

function TeacherMark({ attemptId, mark, onMarked, onClose }: Props & { onClose: () => void }) {
  const m = useMessages();
  const saving = useAction();
  const { id: questionId, points = 0 } = mark.question ?? {};
  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const given = { score: Number(form.get("score")), feedback: String(form.get("feedback")) };
    saving.run(async (requestId) => {
      onMarked(await learning.setMark({ requestId, attemptId, questionId, ...given }));
      onClose();
    });
  };
  return (
    <form className="teacher-mark" onSubmit={submit}>
      <label className="field">
        {m.quiz.outOf(points)}
        <input
          name="score"
          type="number"
          required
          min={0}
          max={points}
          step="any"
          defaultValue={mark.score}
        />
      </label>
      <label className="field">
        {m.quiz.feedback}
        <input name="feedback" autoComplete="off" defaultValue={mark.feedback} onKeyDown={submitOnEnter} />
      </label>
      <button type="submit" className="btn" disabled={saving.busy}>
        {m.quiz.saveMark}
      </button>
      <ProblemNotice problem={saving.problem} />
    </form>
  );
}
