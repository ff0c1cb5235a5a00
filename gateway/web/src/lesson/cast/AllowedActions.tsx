import { create } from "@bufbuild/protobuf";
import { lessons } from "../../api/clients";
import { useLoad } from "../../api/hooks";
import { Agent_ActionsSchema } from "../../gen/classmesh/v1/agent_pb";
import { useMessages } from "../../i18n";
import { ProblemNotice } from "../../ui/states";
import type { AgentProps } from "./AgentFields";

const load = (signal: AbortSignal) => lessons.listActions({}, { signal });

export function AllowedActions({ agent, onEdit }: AgentProps) {
  const m = useMessages();
  const { value, problem } = useLoad(load);
  const possible =
    value?.actions.filter(({ roles }) => roles.includes(agent.role)).map(({ name }) => name) ?? [];
  const allowed = agent.allowedActions?.names ?? possible;
  const toggle = (name: string, on: boolean) => {
    const names = possible.filter((each) => (each === name ? on : allowed.includes(each)));
    // With no list, the agent also gets the actions of a later role.
    onEdit({
      allowedActions: names.length < possible.length ? create(Agent_ActionsSchema, { names }) : undefined,
    });
  };
  return (
    <fieldset className="cast-actions">
      <legend>{m.casts.allowed}</legend>
      {possible.map((name) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={allowed.includes(name)}
            onChange={(event) => toggle(name, event.target.checked)}
          />
          {m.casts.actions[name] ?? name}
        </label>
      ))}
      <ProblemNotice problem={problem} tone="warn" />
    </fieldset>
  );
}
