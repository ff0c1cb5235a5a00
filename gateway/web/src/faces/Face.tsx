import type { Agent } from "../gen/classmesh/v1/agent_pb";

export function Face({ agent, size }: { agent: Agent; speaking?: boolean; size: number }) {
  return (
    <svg width={size} height={size} viewBox="0 0 100 100" aria-hidden="true">
      <circle cx="50" cy="50" r="50" fill="#dfe6ff" />
      <text x="50" y="64" fontSize="40" textAnchor="middle">
        {agent.name[0]}
      </text>
    </svg>
  );
}
