import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import { Face } from "../../faces/Face";
import type { Agent } from "../../gen/classmesh/v1/agent_pb";
import { useMessages } from "../../i18n";
import { IconButton } from "../../ui/IconButton";
import { MOST_AGENTS, newAgent, TEACHER } from "./agents";

interface Props {
  agents: Agent[];
  chosenId?: string;
  onChoose: (id: string) => void;
  onEdit: (agents: Agent[]) => void;
}

export function Roster({ agents, chosenId, onChoose, onEdit }: Props) {
  const m = useMessages();
  const at = agents.findIndex(({ id }) => id === chosenId);
  const others = agents.filter(({ id }) => id !== chosenId);
  const moveTo = (place: number) =>
    onEdit([...others.slice(0, place), ...agents.slice(at, at + 1), ...others.slice(place)]);
  return (
    <fieldset className="cast-roster" aria-label={m.lesson.cast}>
      {agents.map((agent) => (
        <label key={agent.id} className="choice">
          <input
            type="radio"
            name="agent"
            checked={agent.id === chosenId}
            onChange={() => onChoose(agent.id)}
          />
          <Face agent={agent} size={34} />
          <strong>{agent.name || m.casts.unnamed}</strong>
          <span className="hint">{m.roles[agent.role]}</span>
        </label>
      ))}
      <div className="cast-tools">
        <button
          type="button"
          className="btn small"
          disabled={agents.length >= MOST_AGENTS}
          onClick={() => onEdit([...agents, newAgent(agents)])}
        >
          <Plus /> {m.casts.add}
        </button>
        <IconButton className="small" label={m.casts.up} disabled={at < 1} onClick={() => moveTo(at - 1)}>
          <ArrowUp />
        </IconButton>
        <IconButton
          className="small"
          label={m.casts.down}
          disabled={at === others.length}
          onClick={() => moveTo(at + 1)}
        >
          <ArrowDown />
        </IconButton>
        <IconButton
          className="small"
          label={m.casts.remove}
          disabled={chosenId === TEACHER}
          onClick={() => onEdit(others)}
        >
          <Trash2 />
        </IconButton>
      </div>
    </fieldset>
  );
}
