import { Pencil } from "lucide-react";
import { useState } from "react";
import { useCaller } from "../../api/caller";
import { Face } from "../../faces/Face";
import type { Agent } from "../../gen/classmesh/v1/agent_pb";
import type { Lesson } from "../../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../../i18n";
import { IconButton } from "../../ui/IconButton";
import { CastEditor } from "./CastEditor";

export function Cast({ lesson, onChanged }: { lesson: Lesson; onChanged: (lesson: Lesson) => void }) {
  const m = useMessages();
  const { teaches } = useCaller();
  const [opened, setOpened] = useState<string>();
  // It outlives the dialog, which a stray click or Escape can close.
  const [draft, setDraft] = useState<Agent[]>();
  return (
    <section className="panel">
      <div className="cast-heading">
        <h2 className="section-title">{m.lesson.cast}</h2>
        {draft && !opened && <span className="badge warn">{m.casts.unsaved}</span>}
        {teaches && (
          <button type="button" className="btn small" onClick={() => setOpened("teacher")}>
            {m.casts.edit}
          </button>
        )}
      </div>
      <ul className="cast plain-list">
        {lesson.cast.map((agent) => (
          <li key={agent.id}>
            <Face agent={agent} size={44} />
            <div>
              <strong>{agent.name}</strong> <span className="hint">{m.roles[agent.role]}</span>
              <p className="hint" lang={lesson.language} title={agent.persona}>
                {agent.persona}
              </p>
            </div>
            {teaches && (
              <IconButton
                className="small"
                label={m.casts.editAgent(agent.name)}
                onClick={() => setOpened(agent.id)}
              >
                <Pencil />
              </IconButton>
            )}
          </li>
        ))}
      </ul>
      {opened && (
        <CastEditor
          lesson={lesson}
          agents={draft ?? lesson.cast}
          first={opened}
          onEdit={setDraft}
          onClose={() => setOpened(undefined)}
          onDone={(saved) => {
            if (saved) onChanged(saved);
            setDraft(undefined);
            setOpened(undefined);
          }}
        />
      )}
    </section>
  );
}
