import { Face } from "../faces/Face";
import { useMessages } from "../i18n";
import { Prose } from "../slide/Prose";
import { useClass } from "./context";

/** Who has the floor, what they are saying, and who is listening. */
export function Captions() {
  const m = useMessages();
  const { lesson, room, view, agentOf } = useClass();
  const live = view.phase === "thinking" || view.phase === "answer";
  const turn = live ? room.turns[view.live.turn] : undefined;
  const speaker = agentOf(view.caption?.agentId || turn?.agentId);
  const question = room.questions.findLast(({ id, status }) =>
    turn ? turn.questionIds.includes(id) : status === "open",
  );
  const text = view.caption?.text ?? turn?.draft;
  const idle = { thinking: m.class.thinking, ended: m.class.askMore };

  return (
    <section className="captions" aria-label={m.class.captions} data-speaking={view.speaking}>
      <div className="speaker">{speaker && <Face agent={speaker} speaking={view.speaking} size={68} />}</div>
      <div className="caption">
        <p className="caption-who">
          <strong>{speaker?.name}</strong>
          <span className="voice-bars" aria-hidden>
            <i /> <i /> <i /> <i />
          </span>
          {live && question ? (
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
            <li key={agent.id} title={`${agent.name} · ${m.roles[agent.role]}`}>
              <Face agent={agent} size={40} />
              <span>{agent.name}</span>
            </li>
          ))}
      </ul>
    </section>
  );
}
