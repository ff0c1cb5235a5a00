import { Shuffle } from "lucide-react";
import { useState } from "react";
import { newId } from "../../api/clients";
import { Face } from "../../faces/Face";
import { type Agent, Agent_Role } from "../../gen/classmesh/v1/agent_pb";
import type { Lesson } from "../../gen/classmesh/v1/lesson_pb";
import { useMessages } from "../../i18n";
import { IconButton } from "../../ui/IconButton";
import { AllowedActions } from "./AllowedActions";
import { TEACHER } from "./agents";
import { VoiceFields } from "./VoiceFields";

const ROLES = [Agent_Role.ASSISTANT, Agent_Role.STUDENT, Agent_Role.MODERATOR, Agent_Role.EXPERT];

export interface AgentProps {
  lesson: Lesson;
  agent: Agent;
  others: Agent[];
  onEdit: (fields: Partial<Agent>) => void;
}

const splitSkills = (text: string) =>
  text
    .split(/[,，、]/)
    .map((skill) => skill.trim())
    .filter(Boolean);

export function AgentFields(props: AgentProps) {
  const { lesson, agent, onEdit } = props;
  const m = useMessages();
  // What was typed is shown while it still says the same, so that a trailing comma stays.
  const [typed, setTyped] = useState("");
  const skills = agent.skills.join(", ");
  return (
    <>
      <div className="cast-pair">
        <label className="field">
          {m.casts.name}
          <input
            value={agent.name}
            maxLength={80}
            dir="auto"
            // biome-ignore lint/a11y/noAutofocus: a new agent needs a name first
            autoFocus={!agent.name}
            onChange={(event) => onEdit({ name: event.target.value })}
          />
        </label>
        <label className="field">
          {m.casts.role}
          <select
            value={agent.role}
            disabled={agent.id === TEACHER}
            onChange={(event) => onEdit({ role: Number(event.target.value) })}
          >
            {(agent.id === TEACHER ? [Agent_Role.TEACHER] : ROLES).map((role) => (
              <option key={role} value={role}>
                {m.roles[role]}
              </option>
            ))}
          </select>
        </label>
      </div>
      <Faces {...props} />
      <label className="field">
        {m.casts.persona}
        <textarea
          className="text-input"
          rows={3}
          maxLength={2000}
          dir="auto"
          lang={lesson.language}
          placeholder={m.casts.personaExample}
          value={agent.persona}
          onChange={(event) => onEdit({ persona: event.target.value })}
        />
      </label>
      <label className="field">
        {m.casts.skills}
        <input
          dir="auto"
          placeholder={m.casts.skillsExample}
          value={splitSkills(typed).join(", ") === skills ? typed : skills}
          onChange={(event) => {
            setTyped(event.target.value);
            onEdit({ skills: splitSkills(event.target.value) });
          }}
        />
      </label>
      <VoiceFields {...props} />
      <details className="cast-more">
        <summary>{m.casts.more}</summary>
        <div className="cast-pair">
          <label className="field">
            {m.casts.model}
            <input
              value={agent.model}
              maxLength={200}
              spellCheck={false}
              autoCapitalize="off"
              placeholder={m.casts.schoolModel}
              onChange={(event) => onEdit({ model: event.target.value })}
            />
          </label>
          <label className="field">
            {m.casts.priority(agent.priority)}
            <input
              type="range"
              min={0}
              max={10}
              value={agent.priority}
              onChange={(event) => onEdit({ priority: event.target.valueAsNumber })}
            />
          </label>
        </div>
        <p className="hint">{m.casts.moreText}</p>
        <AllowedActions {...props} />
      </details>
    </>
  );
}

const someFaces = () => Array.from({ length: 7 }, () => newId().slice(0, 12));

function Faces({ agent, onEdit }: AgentProps) {
  const m = useMessages();
  const [offered, setOffered] = useState(() => [agent.face, ...someFaces()]);
  const faces = offered.includes(agent.face) ? offered : [agent.face, ...offered.slice(1)];
  return (
    <fieldset className="cast-faces" aria-label={m.casts.face}>
      {faces.map((face, at) => (
        <label key={face} className="choice">
          <input
            type="radio"
            name="face"
            aria-label={`${m.casts.face} ${at + 1}`}
            checked={face === agent.face}
            onChange={() => onEdit({ face })}
          />
          <Face agent={{ ...agent, face }} size={48} />
        </label>
      ))}
      <IconButton label={m.casts.otherFaces} onClick={() => setOffered([agent.face, ...someFaces()])}>
        <Shuffle />
      </IconButton>
    </fieldset>
  );
}
