import { SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { useCaller } from "../api/caller";
import { Face } from "../faces/Face";
import type { Agent } from "../gen/classmesh/v1/agent_pb";
import type { Lesson } from "../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../i18n";
import { IconButton } from "../ui/IconButton";
import { VoiceDialog } from "./VoiceDialog";

export function Cast({ lesson, onChanged }: { lesson: Lesson; onChanged: (lesson: Lesson) => void }) {
  const m = useMessages();
  const { teaches } = useCaller();
  const [editing, setEditing] = useState<Agent>();
  return (
    <section className="panel">
      <h2 className="section-title">{m.lesson.cast}</h2>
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
              <IconButton className="small" label={m.voice.of(agent.name)} onClick={() => setEditing(agent)}>
                <SlidersHorizontal />
              </IconButton>
            )}
          </li>
        ))}
      </ul>
      {editing && (
        <VoiceDialog
          lesson={lesson}
          agent={editing}
          onChanged={onChanged}
          onClose={() => setEditing(undefined)}
        />
      )}
    </section>
  );
}
