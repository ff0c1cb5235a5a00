import { MessageCircleQuestion } from "lucide-react";
import { useCaller } from "../api/caller";
import { Face } from "../faces/Face";
import { TurnEnded_Outcome } from "../gen/classmesh/v1/room_pb";
import { explain, useMessages } from "../i18n";
import { isWriting, type Question, type Turn, textOf } from "../room/fold";
import { Prose } from "../slide/Prose";
import { Blank, Notice } from "../ui/states";
import { useClass } from "./context";
import { RoomProblem } from "./Notices";

export function Conversation() {
  const m = useMessages();
  const { room } = useClass();
  const entries = [
    ...room.questions.map((question) => ({
      order: question.afterTurns - 0.5,
      node: <Asked key={`question ${question.id}`} question={question} />,
    })),
    ...room.turns.map((turn, order) => ({ order, node: <Said key={turn.id} turn={turn} /> })),
  ].sort((a, b) => a.order - b.order);

  if (entries.length === 0) {
    return (
      <Blank icon={<MessageCircleQuestion />} title={m.class.noQuestions} text={m.class.noQuestionsText} />
    );
  }
  return (
    <div className="conversation">
      {entries.map(({ node }) => node)}
      {room.questions.some(({ status }) => status === "unanswered") && <RoomProblem />}
      <div aria-current />
    </div>
  );
}

function Asked({ question: { asked } }: { question: Question }) {
  const m = useMessages();
  const { personId } = useCaller();
  return (
    <div className="asked">
      <p className="hint">
        {asked.personId === personId ? m.class.you : asked.personName} ·{" "}
        {m.lesson.scene(asked.position?.sceneNumber ?? 1)}
      </p>
      <p dir="auto">{asked.text}</p>
    </div>
  );
}

function Said({ turn }: { turn: Turn }) {
  const m = useMessages();
  const { room, view, agentOf } = useClass();
  const agent = agentOf(turn.agentId);
  const writing = isWriting(room, turn);
  const voiced = textOf(turn);
  const text = writing && turn.draft.length > voiced.length ? turn.draft : voiced;
  const failed = turn.outcome === TurnEnded_Outcome.FAILED;
  if (!text && !writing && !failed) return null;
  return (
    <div className="said">
      {agent && (
        <Face agent={agent} size={32} speaking={view.speaking && room.turns[view.live.turn] === turn} />
      )}
      <div>
        <strong>{agent?.name}</strong> {turn.cut && <span className="hint">{m.class.interrupted}</span>}
        {text && (
          <p>
            <Prose text={text} />
          </p>
        )}
        {!text && writing && <p className="muted skeleton">{m.class.thinking}</p>}
        {failed && <Notice tone="warn">{turn.problem ? explain(m, turn.problem) : m.app.failed}</Notice>}
      </div>
    </div>
  );
}
