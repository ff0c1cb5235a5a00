import { Square, TextQuote } from "lucide-react";
import { useAction } from "../api/hooks";
import { Face } from "../faces/Face";
import {
  type Discussion,
  Discussion_Kind,
  TurnGranted_Purpose as Purpose,
  TurnEnded_Outcome,
} from "../gen/classmesh/v1/room_pb";
import { type Messages, useMessages } from "../i18n";
import { type Turn, textOf } from "../room/state";
import { Prose } from "../slide/Prose";
import { IconButton } from "../ui/IconButton";
import { ProblemNotice } from "../ui/states";
import { useStore } from "../ui/store";
import { useClass } from "./context";

/** How far a discussion has come, from the turns before the one on air. */
function progressOf(m: Messages, discussion: Discussion, before: Turn[], turn?: Turn): string | undefined {
  if (turn?.purpose === Purpose.ANSWER) return m.live.answering;
  const spoken = before.filter((each) => each.outcome !== TurnEnded_Outcome.FAILED && textOf(each));
  const argued = spoken.filter(({ purpose }) => purpose === Purpose.CONTRIBUTE).length;
  const debate = discussion.kind === Discussion_Kind.DEBATE;
  if (turn?.purpose === Purpose.SUM_UP || (debate && argued >= discussion.rounds * 2)) return m.live.summing;
  if (!debate) return undefined;
  return spoken.length ? m.live.round(Math.floor(argued / 2) + 1, discussion.rounds) : m.live.opening;
}

/** The topic of the discussion under way and, for a debate, its sides. */
export function DiscussionBar({ discussion, onRead }: { discussion: Discussion; onRead: () => void }) {
  const m = useMessages();
  const { lesson, room, view, session } = useClass();
  const { host, readAhead } = session;
  const reading = useStore(readAhead);
  const ending = useAction();
  const debate = discussion.kind === Discussion_Kind.DEBATE;
  const before = room.turns.slice(0, view.live.turn).filter((turn) => turn.discussion === discussion);
  const progress = progressOf(m, discussion, before, view.turn);
  const followUp = discussion.kind === Discussion_Kind.FOLLOW_UP;
  const read = () => {
    readAhead.set(!reading);
    if (!reading) onRead();
  };

  return (
    <section
      className="discussion"
      aria-label={debate ? m.live.debate : m.live.discussion}
      data-debate={debate}
    >
      <div className="discussion-topic">
        <p>
          <span className="badge info">
            {debate ? m.live.debate : followUp ? m.live.followUp : m.live.discussion}
          </span>
          <span role="status">{progress}</span>
        </p>
        <h2 lang={lesson.language} dir="auto" title={discussion.topic}>
          <Prose text={discussion.topic} />
        </h2>
      </div>
      {debate && (
        <div className="benches">
          <Bench place="for" agentIds={discussion.forAgentIds} />
          <Bench place="moderator" agentIds={[discussion.openerId]} />
          <Bench place="against" agentIds={discussion.againstAgentIds} />
        </div>
      )}
      <div className="discussion-tools">
        <IconButton label={m.live.readAhead} aria-pressed={reading} onClick={read}>
          <TextQuote />
        </IconButton>
        {host && (
          <IconButton
            label={debate ? m.live.endDebate : m.live.endDiscussion}
            disabled={ending.busy}
            onClick={() => ending.run((requestId) => host.endDiscussion(requestId))}
          >
            <Square fill="currentColor" />
          </IconButton>
        )}
      </div>
      <ProblemNotice problem={ending.problem} onDismiss={ending.clear} />
    </section>
  );
}

function Bench({ place, agentIds }: { place: "for" | "against" | "moderator"; agentIds: string[] }) {
  const m = useMessages();
  const { view, agentOf } = useClass();
  return (
    <div className="bench" data-place={place}>
      <strong>{m.live.places[place]}</strong>
      <ul className="plain-list" aria-label={m.live.places[place]}>
        {agentIds.map((id) => {
          const [agent, current] = [agentOf(id), view.turn?.agentId === id];
          return (
            <li key={id} aria-current={current}>
              {agent && <Face agent={agent} size={36} speaking={current && view.speaking} />}
              <span>{agent?.name}</span>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
