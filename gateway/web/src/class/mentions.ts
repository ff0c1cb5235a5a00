import type { Agent } from "../gen/classmesh/v1/agent_pb";

/** The agents that an unfinished "@" before the caret may name, and where it starts. */
export function mentionAt(text: string, caret: number, cast: Agent[]): { start: number; agents: Agent[] } {
  // An address such as sam@school names nobody.
  const found = /(?<![a-z0-9])[@＠]([^@＠\n]*)$/i.exec(text.slice(0, caret));
  if (!found) return { start: caret, agents: [] };
  const typed = (found[1] ?? "").toLowerCase();
  const fit = (words: string[]) => words.some((each) => each.toLowerCase().startsWith(typed));
  const named = cast.filter(({ name }) => fit([name, ...name.split(" ")]));
  return {
    start: found.index,
    agents: [...new Set([...named, ...cast.filter(({ skills }) => fit(skills))])],
  };
}
