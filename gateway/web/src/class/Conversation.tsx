import { MessageCircleQuestion } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useCaller } from "../api/caller";
import { Face } from "../faces/Face";
import type { Agent } from "../gen/classmesh/v1/agent_pb";
import { Discussion_Kind, TurnEnded_Outcome } from "../gen/classmesh/v1/room_pb";
import { explain, type Messages, useMessages } from "../i18n";
import { actionsOf } from "../player/cues";
import { aired } from "../player/view";
import { isWriting, type Question, type RoomState, type Turn, textOf } from "../room/state";
import { Prose } from "../slide/Prose";
import { Blank, Notice } from "../ui/states";
import { useStore } from "../ui/store";
import { useClass } from "./context";

/** Says so if a turn makes up for the one before it, which failed. */
export function recoveryOf(m: Messages, cast: Agent[], turn?: Turn, before?: Turn): string | undefined {
  if (!turn || before?.outcome !== TurnEnded_Outcome.FAILED || before.discussion !== turn.discussion) return;
  if (before.questionIds[0] !== turn.questionIds[0]) return;
  if (before.agentId === turn.agentId) return m.live.retrying;
  return m.live.handedOn(cast.find(({ id }) => id === before.agentId)?.name ?? "");
}

/** The host's screen may be projected, so a question that has not been let through shows only to its asker. */
export function publicQuestions(room: RoomState, personId: string): Question[] {
  const through = ["open", "closed", "unanswered"];
  return room.questions.filter(
    ({ asked, status }) => asked.personId === personId || through.includes(status),
  );
}

export function Conversation({ children }: { children: ReactNode }) {
  const { personId } = useCaller();
  const m = useMessages();
  const { lesson, room, view, session, agentOf } = useClass();
  const readAhead = useStore(session.readAhead);
  const turns = aired(room, view);
  const said = (heard: Turn, order: number) => {
    const onAir = heard.id === view.turn?.id ? view.turn : undefined;
    // An answer can be read as it is written. A discussion keeps pace with the voice, and so does a turn
    // that asks a question, whose later words would give the answer away.
    const ahead = onAir && (readAhead || !onAir.discussion || onAir.questionIds.length);
    const turn = ahead && actionsOf(onAir.cues, "poll").length === 0 ? onAir : heard;
    const writing = isWriting(room, turn);
    const voiced = textOf(turn);
    const text = turn === onAir && writing && turn.draft.length > voiced.length ? turn.draft : voiced;
    const before = turns[order - 1];
    // A failure is told once: by the turn that makes up for it, or by the room's problem, or else here.
    const next = room.turns[order + 1];
    const told = next
      ? recoveryOf(m, lesson.cast, next, turn)
      : !room.ended && (room.problem || !room.returned);
    const failed = turn.outcome === TurnEnded_Outcome.FAILED && !told;
    return (
      <Said
        key={turn.id}
        {...{ turn, text, writing, failed }}
        agent={agentOf(turn.agentId)}
        speaking={view.speaking && !!onAir}
        opens={turn.discussion !== before?.discussion}
        recovery={recoveryOf(m, lesson.cast, turn, before)}
      />
    );
  };
  // A question that waited in the queue stands by its answer.
  const answeredAt = new Map(
    turns.flatMap((turn, n) => turn.questionIds.map((id) => [id, n] as const)).reverse(),
  );
  const entries = [
    ...publicQuestions(room, personId)
      .filter(({ afterTurns }) => !room.ended || afterTurns < turns.length)
      .map((question) => ({
        order: (answeredAt.get(question.id) ?? question.afterTurns) - 0.5,
        node: <Asked key={`question ${question.id}`} question={question} />,
      })),
    ...turns.map((turn, order) => ({ order, node: said(turn, order) })),
  ].sort((a, b) => a.order - b.order);

  if (entries.length === 0) {
    if (room.ended)
      return <Blank icon={<MessageCircleQuestion />} title={m.live.replay} text={m.live.replayText} />;
    return (
      <Blank icon={<MessageCircleQuestion />} title={m.class.noQuestions} text={m.class.noQuestionsText} />
    );
  }
  return (
    <div className="conversation">
      {entries.map(({ node }) => node)}
      {children}
      <div aria-current />
    </div>
  );
}

const Asked = memo(function Asked({ question: { asked, status } }: { question: Question }) {
  const m = useMessages();
  const { personId } = useCaller();
  const standing = m.live.statuses[status as keyof typeof m.live.statuses];
  return (
    <div className="asked">
      <p className="hint">
        {asked.personId === personId ? m.class.you : asked.personName} ·{" "}
        {m.lesson.scene(asked.position?.sceneNumber ?? 1)}
        {standing && ` · ${standing}`}
      </p>
      <p dir="auto">{asked.text}</p>
    </div>
  );
});

interface SaidProps {
  turn: Turn;
  agent?: Agent;
  text: string;
  writing: boolean;
  failed: boolean;
  speaking: boolean;
  /** It is the first turn of its discussion. */
  opens: boolean;
  recovery?: string;
}

const Said = memo(function Said(props: SaidProps) {
  const { turn, agent, text, writing, failed, speaking, opens, recovery } = props;
  const m = useMessages();
  const { discussion } = turn;
  return (
    <>
      {opens && discussion && discussion.kind !== Discussion_Kind.FOLLOW_UP && (
        <h3 className="conversation-topic" dir="auto">
          <Prose text={discussion.topic} />
        </h3>
      )}
      {(text || writing || failed) && (
        <div className="said">
          {agent && <Face agent={agent} size={32} speaking={speaking} />}
          <div>
            <strong>{agent?.name}</strong>{" "}
            <span className="hint">{turn.cut ? m.class.interrupted : recovery}</span>
            {text && (
              <p>
                <Prose text={text} />
              </p>
            )}
            {!text && writing && <p className="muted skeleton">{m.class.thinking}</p>}
            {failed && <Notice tone="warn">{turn.problem ? explain(m, turn.problem) : m.app.failed}</Notice>}
          </div>
        </div>
      )}
    </>
  );
});
