import { create } from "@bufbuild/protobuf";
import { newId } from "../../api/clients";
import {
  type Agent,
  Agent_Role,
  AgentSchema,
  Gender,
  type Voice,
  VoiceSchema,
} from "../../gen/classmesh/v1/agent_pb";

export const TEACHER = "teacher";
export const MOST_AGENTS = 12;

/** A voice of that gender that none of the others has. */
export function freeVoice(gender: Gender, others: Agent[]): Voice {
  let variant = 0;
  while (others.some(({ voice }) => voice?.gender === gender && voice.variant === variant)) variant++;
  return create(VoiceSchema, { gender, variant });
}

export function newAgent(others: Agent[]): Agent {
  const seed = newId().slice(0, 6);
  const voice = freeVoice(others.length % 2 ? Gender.MALE : Gender.FEMALE, others);
  return create(AgentSchema, {
    id: `agent-${seed}`,
    face: seed,
    role: Agent_Role.STUDENT,
    priority: 5,
    voice,
  });
}

/** The first agent whose name is missing or taken. */
export function misnamed(agents: Agent[]): Agent | undefined {
  const names = agents.map(({ name }) => name.trim().toLowerCase());
  return agents[names.findIndex((name, at) => !name || names.indexOf(name) < at)];
}
