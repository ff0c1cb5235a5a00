"""What storage accepts from people: texts and casts."""

import re
from collections.abc import Sequence

from classmesh.platform.errors import ClassmeshError, invalid
from classmesh.room.cast import EVERYONE, MOST_AGENTS, TEACHER
from classmesh.script.actions import ACTIONS
from classmesh.v1.agent_pb2 import Agent, Gender, Voice

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
# An id is a token of a subject. The director's own options have an underscore, so no id does.
_AGENT_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")
_MOST_SKILLS = 8


def checked_text(value: str, name: str, most: int, *, optional: bool = False) -> str:
    reason = f"BAD_{name.upper()}"
    if not (optional or value.strip()):
        raise invalid(reason, f"The {name} cannot be empty.")
    if len(value) > most:
        raise invalid(reason, f"The {name} can have at most {most:,} characters.")
    if _CONTROL.search(value):
        raise invalid(reason, f"The {name} cannot hold control characters.")
    return value


def checked_line(value: str, name: str, most: int, *, optional: bool = False) -> str:
    return " ".join(checked_text(value, name, most, optional=optional).split())


def checked_cast(agents: Sequence[Agent]) -> list[Agent]:
    """Tidied copies of the agents, in their order."""
    if len(agents) > MOST_AGENTS:
        raise invalid("CAST_TOO_LARGE", f"A cast can have at most {MOST_AGENTS} agents.")
    cast = []
    for number, agent in enumerate(agents, 1):
        try:
            cast.append(_checked_agent(agent))
        except ClassmeshError as error:
            raise invalid(error.reason, f"Agent {number}: {error.message}") from None
    teachers = [(a.id, a.role) for a in cast if a.id == TEACHER or a.role == Agent.ROLE_TEACHER]
    if teachers != [(TEACHER, Agent.ROLE_TEACHER)]:
        raise invalid("ONE_TEACHER", f'A cast has exactly one teacher, whose id is "{TEACHER}".')
    if len({agent.id for agent in cast}) < len(cast):
        raise invalid("BAD_AGENT_ID", "Two agents have the same id.")
    if len({agent.name.casefold() for agent in cast}) < len(cast):
        raise invalid("SAME_NAME", "Two agents have the same name, so learners could not tell them apart.")
    return cast


def _checked_agent(agent: Agent) -> Agent:
    if not _AGENT_ID.fullmatch(agent.id) or agent.id in EVERYONE:
        message = 'An id is up to 40 small letters, digits and hyphens, and is not "all" or "everyone".'
        raise invalid("BAD_AGENT_ID", message)
    if not agent.role or agent.role not in Agent.Role.values():
        raise invalid("BAD_ROLE", "The role must be teacher, assistant, student, moderator or expert.")
    if not 0 <= agent.priority <= 10:
        raise invalid("BAD_PRIORITY", "The priority must be from 0 to 10.")
    if len(agent.skills) > _MOST_SKILLS:
        raise invalid("BAD_SKILL", f"An agent can have at most {_MOST_SKILLS} skills.")
    model = checked_line(agent.model, "model", 200, optional=True)
    if " " in model:
        raise invalid("BAD_MODEL", "A model's name has no spaces.")
    allowed = set(agent.allowed_actions.names)
    if unknown := allowed - ACTIONS.keys():
        raise invalid("BAD_ACTION", f"There is no action {min(unknown)[:40]!r}.")
    skills = (checked_line(skill, "skill", 40, optional=True) for skill in agent.skills)
    return Agent(
        id=agent.id,
        name=checked_line(agent.name, "name", 80),
        role=agent.role,
        persona=checked_line(agent.persona, "persona", 2000, optional=True),
        face=checked_text(agent.face, "face", 200, optional=True),
        voice=_checked_voice(agent.voice),
        model=model,
        priority=agent.priority,
        allowed_actions=Agent.Actions(names=sorted(allowed)) if agent.HasField("allowed_actions") else None,
        skills=dict.fromkeys(filter(None, skills)),
    )


def _checked_voice(voice: Voice) -> Voice:
    checked_text(voice.id, "voice", 200, optional=True)
    for name, value, least, most in [
        ("rate", voice.rate_percent, -50, 100),
        ("pitch", voice.pitch_semitones, -6, 6),
        ("volume", voice.volume_percent, -90, 50),
        ("variant", voice.variant, 0, 1000),
        ("gender", voice.gender, 0, max(Gender.values())),
    ]:
        if not least <= value <= most:
            raise invalid("BAD_VOICE", f"A voice's {name} must be from {least} to {most}.")
    return voice
