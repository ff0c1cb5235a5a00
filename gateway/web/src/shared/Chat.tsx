import { useEffect, useRef } from "react";
import { Face } from "../faces/Face";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { isWriting, textOf } from "../room/fold";
import { Prose } from "../slide/Prose";
import { ProblemNotice } from "../ui/states";
import { useRoom } from "./useRoom";

/** A private chat, as text only: the class is still being heard. */
export function Chat(props: { chatId: string; lesson: Lesson; empty?: string; onRetry?: () => void }) {
  const m = useMessages();
  const { room, problem } = useRoom(props.chatId);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (room) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [room]);

  const asked = (room?.questions ?? []).map(({ id, asked, afterTurns }) => ({
    order: afterTurns - 0.5,
    node: (
      <p key={id} className="chat-question" dir="auto">
        {asked.text}
      </p>
    ),
  }));
  const said = (room?.turns ?? []).map((turn, order) => {
    const agent = props.lesson.cast.find(({ id }) => id === turn.agentId);
    const writing = room && isWriting(room, turn);
    const text = writing && turn.draft.length > textOf(turn).length ? turn.draft : textOf(turn);
    const node = (text || writing) && (
      <div key={turn.id} className="chat-answer">
        {agent && <Face agent={agent} size={32} />}
        <p dir="auto">
          <strong>{agent?.name}</strong>
          {text ? <Prose text={text} /> : <span className="muted skeleton">{m.class.thinking}</span>}
        </p>
      </div>
    );
    return { order, node };
  });
  const unanswered = room?.questions.some(({ status }) => status === "unanswered");
  return (
    <div ref={list} className="chat" role="log">
      {room && asked.length === 0 && props.empty && <p className="muted">{props.empty}</p>}
      {[...asked, ...said].sort((a, b) => a.order - b.order).map(({ node }) => node)}
      {unanswered && <ProblemNotice problem={room?.problem} onRetry={props.onRetry} />}
      <ProblemNotice problem={problem} />
    </div>
  );
}
