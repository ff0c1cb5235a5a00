"""A room's conversation as prompts show it, with humans and AI agents told apart."""

from collections.abc import Iterable, Iterator, Sequence

from classmesh.room.cast import role_name
from classmesh.room.state import Question, Turn
from classmesh.v1.agent_pb2 import Agent


def line(entry: Question | Turn, cast: Sequence[Agent], reader_id: str = "") -> str:
    """What was said aloud, or "" if nothing was. One line, so that no text can pass for another speaker's."""
    if isinstance(entry, Question):
        if entry.status in ("queued", "merged", "dismissed"):
            return ""
        return " ".join(f"{entry.asked.person_name} (human): {entry.asked.text}".split())
    if not entry.text:
        return ""
    agent = next((agent for agent in cast if agent.id == entry.agent_id), None)
    who = (
        "You"
        if entry.agent_id == reader_id
        else f"{agent.name} (AI {role_name(agent)})"
        if agent
        else "An AI agent"
    )
    return f"{who}: {entry.text}{'' if entry.whole else ' [broken off]'}"


def lines(history: Sequence[Question | Turn], cast: Sequence[Agent], reader_id: str = "") -> Iterator[str]:
    """Newest first."""
    return filter(None, (line(entry, cast, reader_id) for entry in reversed(history)))


def latest(newest_first: Iterable[str], budget: int) -> list[str]:
    """As many of the newest lines as fit `budget` characters, oldest first. The oldest may lose its end."""
    kept: list[str] = []
    for text in newest_first:
        if budget <= 1:
            break
        kept.append(text if len(text) < budget else f"{text[: budget - 2]}…")
        budget -= len(text) + 1
    return kept[::-1]
