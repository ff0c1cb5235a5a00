import { Bookmark, Trash2 } from "lucide-react";
import { type FormEvent, useState } from "react";
import { casts } from "../../api/clients";
import { useAction } from "../../api/hooks";
import type { Agent } from "../../gen/classmesh/v1/agent_pb";
import { useMessages } from "../../i18n";
import { IconButton } from "../../ui/IconButton";
import { ProblemNotice } from "../../ui/states";
import { useSavedCasts } from "./useSavedCasts";

interface Props {
  agents: Agent[];
  isSound: () => boolean;
  onUse: (agents: Agent[]) => void;
}

export function SavedCasts({ agents, isSound, onUse }: Props) {
  const m = useMessages();
  const saved = useSavedCasts();
  const action = useAction();
  const [name, setName] = useState("");
  const [doomed, setDoomed] = useState<string>();

  const keep = (event: FormEvent) => {
    event.preventDefault();
    if (!isSound()) return;
    const cast = { name, agents };
    action.run(async (requestId) => {
      await casts.createCast({ requestId, cast });
      setName("");
      await saved.reload();
    }, JSON.stringify(cast));
  };
  const remove = (castId: string) => action.run(() => casts.deleteCast({ castId }).then(saved.reload));

  return (
    <details className="cast-more">
      <summary>{m.casts.saved}</summary>
      <ul className="cast-saved plain-list">
        {saved.value?.map((cast) => (
          <li key={cast.id}>
            <button
              type="button"
              className="btn small quiet"
              aria-label={m.casts.use(cast.name)}
              title={cast.agents.map((agent) => agent.name).join(", ")}
              onClick={() => onUse(cast.agents)}
            >
              <Bookmark /> <span>{cast.name}</span>
            </button>
            {doomed === cast.id ? (
              <button
                type="button"
                className="btn small danger"
                // biome-ignore lint/a11y/noAutofocus: it takes the place of the button that had the focus
                autoFocus
                onBlur={() => setDoomed(undefined)}
                onClick={() => remove(cast.id)}
              >
                {m.casts.reallyDelete}
              </button>
            ) : (
              <IconButton
                className="small"
                label={m.casts.delete(cast.name)}
                onClick={() => setDoomed(cast.id)}
              >
                <Trash2 />
              </IconButton>
            )}
          </li>
        ))}
      </ul>
      <form onSubmit={keep}>
        <label className="field">
          {m.casts.nameIt}
          <input value={name} maxLength={80} dir="auto" onChange={(event) => setName(event.target.value)} />
        </label>
        <button type="submit" className="btn small" disabled={!name.trim() || action.busy}>
          {m.casts.keep}
        </button>
      </form>
      <ProblemNotice problem={action.problem ?? saved.problem} />
    </details>
  );
}
