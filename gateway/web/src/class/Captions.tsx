import { Face } from "../faces/Face";
import type { Agent } from "../gen/classmesh/v1/agent_pb";
import { useMessages } from "../i18n";
import { Prose } from "../slide/Prose";
import { recoveryOf } from "./Conversation";
import { useClass } from "./context";

/** Who has the floor, what they are saying, and who is listening. */
export function Captions({ onAddress }: { onAddress: (agent: Agent) => void }) {
  const m = useMessages();
  const { lesson, room, view, me, speakers, agentOf } = useClass();
  const live = view.phase === "thinking" || view.phase === "answer";
  const { turn } = view;
  const speaker = agentOf(view.caption?.agentId || turn?.agentId);
  const question = room.questions.findLast(({ id, status }) =>
    turn ? turn.questionIds.includes(id) : status === "open",
  );
  const text = view.caption?.text ?? turn?.draft;
  const idle = { thinking: room.held ? "" : m.class.thinking, ended: room.ended ? "" : m.class.askMore };
  const recovery = recoveryOf(m, lesson.cast, turn, room.turns[view.live.turn - 1]);
  const addressing = (agent: Agent) => ({
    "aria-label": m.live.askAgent(agent.name),
    title: `${agent.name} · ${m.roles[agent.role]}`,
    disabled: room.ended || me?.muted || !speakers.includes(agent),
    onClick: () => onAddress(agent),
  });

  return (
    <section className="captions" aria-label={m.class.captions} data-speaking={view.speaking}>
      {speaker && (
        <button type="button" className="speaker" {...addressing(speaker)}>
          <Face agent={speaker} speaking={view.speaking} size={68} />
        </button>
      )}
      <div className="caption">
        <p className="caption-who">
          <strong>{speaker?.name}</strong>
          <span className="voice-bars" aria-hidden>
            <i /> <i /> <i /> <i />
          </span>
          {recovery && <span className="badge warn">{recovery}</span>}
          {live && question && !view.paused ? (
            <span className="caption-question">{m.class.answering(question.asked.text)}</span>
          ) : (
            <span>{view.paused ? m.class.paused : speaker && m.roles[speaker.role]}</span>
          )}
        </p>
        {text ? (
          <p className="caption-text" lang={lesson.language} data-draft={!view.caption}>
            <Prose text={text} />
          </p>
        ) : (
          <p className={`caption-idle ${live ? "skeleton" : ""}`}>{idle[view.phase as keyof typeof idle]}</p>
        )}
      </div>
      <ul className="listeners plain-list wide-only" aria-label={m.lesson.cast}>
        {lesson.cast
          .filter((agent) => agent !== speaker)
          .map((agent) => (
            <li key={agent.id}>
              <button type="button" {...addressing(agent)}>
                <Face agent={agent} size={40} />
                <span>{agent.name}</span>
              </button>
            </li>
          ))}
      </ul>
    </section>
  );
}
