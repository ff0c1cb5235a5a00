import { rooms } from "../api/clients";
import { useAction } from "../api/hooks";
import { useClass } from "../class/context";
import { QuestionChanged_Status } from "../gen/classmesh/v1/room_pb";
import { useMessages } from "../i18n";
import { type Question, textOf } from "../room/fold";
import { Prose } from "../slide/Prose";
import { ProblemNotice } from "../ui/states";

const TONES = {
  queued: "warn",
  open: "info",
  closed: "good",
  unanswered: "bad",
  merged: "info",
  dismissed: "",
};

export function MyQuestion({ question: { id, asked, status } }: { question: Question }) {
  const m = useMessages().shared.member;
  const { roomId, room, me } = useClass();
  const { run, busy, problem } = useAction();
  const shared = status === "merged" ? room.questions.find((other) => other.id === asked.sameAs) : undefined;
  const answered = shared ?? { id, status };
  const answer = room.turns.findLast((turn) => turn.questionIds.includes(answered.id) && textOf(turn));
  const change = (status: QuestionChanged_Status) =>
    run((requestId) => rooms.updateQuestion({ requestId, roomId, questionId: id, status }));
  return (
    <article className="question-card">
      <p dir="auto">
        <strong>{asked.text}</strong>
      </p>
      {shared && (
        <p className="hint">
          {m.merged} <q dir="auto">{shared.asked.text || asked.text}</q>
        </p>
      )}
      {answer && answered.status === "closed" && (
        <p dir="auto">
          <Prose text={textOf(answer)} />
        </p>
      )}
      <ProblemNotice problem={problem} />
      <div className="btn-row">
        <span className={`badge ${TONES[answered.status]}`}>{m.status[answered.status]}</span>
        {!room.ended && shared && (
          <button
            type="button"
            className="btn small"
            disabled={busy || me?.muted}
            onClick={() => change(QuestionChanged_Status.OPEN)}
          >
            {m.reopen}
          </button>
        )}
        {status === "queued" && (
          <button
            type="button"
            className="btn small"
            disabled={busy}
            onClick={() => change(QuestionChanged_Status.DISMISSED)}
          >
            {m.withdraw}
          </button>
        )}
      </div>
    </article>
  );
}
