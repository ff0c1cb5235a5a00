"""Asks a model who should speak next."""

import asyncio
from collections.abc import Sequence

from pydantic import BaseModel

from classmesh.platform.errors import ClassmeshError
from classmesh.platform.models import Models, Use, read_draft
from classmesh.platform.prompts import render
from classmesh.platform.telemetry import log
from classmesh.room.cast import addressed, role_name
from classmesh.room.state import RoomState
from classmesh.room.transcript import latest, lines
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.room_pb2 import Discussion
from classmesh_director.discussion import END, LEARNER, spoken_turns, turn_limit

# The choice is made while the last turn is on air. Past this, taking turns is better than silence.
_PATIENCE_S = 5.0
_CONVERSATION = 2000


class _Pick(BaseModel):
    next: str


async def ask_model(
    models: Models, school_id: str, state: RoomState, cast: Sequence[Agent], options: Sequence[str]
) -> str:
    """The option that the model names, or "" for a reply that names none. Raises the provider's errors."""
    if state.discussion is None:
        return ""
    spoken = spoken_turns(state)
    prompt = render(
        __package__,
        "next_speaker.md",
        topic=" ".join(state.discussion.topic.split()),
        follow_up=state.discussion.kind == Discussion.KIND_FOLLOW_UP,
        turns=len(spoken),
        limit=turn_limit(state),
        agents=[
            (agent, role_name(agent), sum(turn.agent_id == agent.id for turn in spoken))
            for agent in cast
            if agent.id in options
        ],
        learner=LEARNER if LEARNER in options else "",
        end=END if END in options else "",
        conversation=latest(lines(state.history, cast), _CONVERSATION),
    )
    schema = {
        "type": "object",
        "properties": {"next": {"type": "string", "enum": list(options)}},
        "required": ["next"],
        "additionalProperties": False,
    }
    messages = [{"role": "user", "content": prompt}]
    async with models.stream(school_id, Use.DIRECTOR, messages, schema=schema, max_tokens=60) as reply:
        text = "".join([part async for part in reply])
    try:
        text = read_draft(text, _Pick).next
    except ValueError:
        text = text.strip("\"'`*. \n")
    named = addressed(cast, text)
    return text if text in options else named[0].id if len(named) == 1 else ""


async def pick(
    models: Models, school_id: str, state: RoomState, cast: Sequence[Agent], options: Sequence[str]
) -> str:
    """Like ask_model, but any failure gives "", which leaves the choice to the rules."""
    try:
        async with asyncio.timeout(_PATIENCE_S):
            return await ask_model(models, school_id, state, cast, options)
    except (TimeoutError, ClassmeshError) as error:
        log.warning("the rules chose the speaker", reason=getattr(error, "reason", "TOO_SLOW"))
        return ""
