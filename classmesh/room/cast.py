"""Finding agents by what people and models call them."""

from collections.abc import Sequence

from classmesh.v1.agent_pb2 import Agent

TEACHER = "teacher"
EVERYONE = ("all", "everyone")
MOST_AGENTS = 12


def role_name(agent: Agent) -> str:
    return Agent.Role.Name(agent.role).removeprefix("ROLE_").lower()


def addressed(cast: Sequence[Agent], name: str) -> list[Agent]:
    """The agents that an id, a name, a role, a skill or "all" stands for. The closest kind of match wins."""
    wanted = name.strip().removeprefix("@").casefold()
    if wanted in EVERYONE:
        return list(cast)
    for kind in range(3):
        if found := [agent for agent in cast if wanted in _names(agent)[kind]]:
            return found
    return []


def mentioned(cast: Sequence[Agent], text: str) -> Agent | None:
    """The agent that the first fitting "@" of a text names. Chinese puts no space after the name."""
    names = sorted({name for agent in cast for kind in _names(agent) for name in kind}, key=len, reverse=True)
    before, *rest = text.casefold().replace("＠", "@").split("@")
    for after in rest:
        # An address such as sam@school names nobody.
        if not _latin(before[-1:]):
            for name in names:
                if after.startswith(name) and not (_latin(name[-1]) and _latin(after[len(name) :][:1])):
                    return addressed(cast, name)[0]
        before = after
    return None


def _latin(letter: str) -> bool:
    return letter.isascii() and letter.isalnum()


def _names(agent: Agent) -> tuple[set[str], set[str], set[str]]:
    name, role = agent.name.casefold(), role_name(agent)
    return (
        {agent.id.casefold(), name} - {""},
        {*name.split(), role, f"{role}s"},
        {skill.casefold() for skill in agent.skills if skill},
    )
