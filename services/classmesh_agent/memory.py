"""What an agent remembers of a long class, in a fixed number of characters.

[ summary of the older part | older lines that match this turn | the newest lines, filling the rest ]
"""

import asyncio
from collections.abc import Sequence

from classmesh.bus.v1.rooms_pb2 import SummarizeRoom
from classmesh.language import language_name
from classmesh.platform.lessons import Lessons
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Models, Use
from classmesh.platform.prompts import render
from classmesh.platform.workers import Delivery
from classmesh.room.log import Rooms
from classmesh.room.state import Question, RoomState, Turn
from classmesh.room.transcript import latest, line, lines
from classmesh.search.ranking import best_texts
from classmesh.v1.room_pb2 import RoomEvent, Summarized
from classmesh_agent.context import Context

# In characters.
BUDGET = 4000
_SUMMARY = 800
_RECALLED = 300
_RECALLS = 3
# The newest lines always have this much, and are left out of the summary.
_RECENT = 2000
# The summary is written again once this much has fallen out of the newest lines.
_STEP = 1500
_SEARCHED_ENTRIES = 2000


async def conversation(context: Context) -> list[str]:
    room, cast, reader = context.room, context.lesson.cast, context.agent.id
    history = [
        entry for entry in room.history if entry is not context.turn and entry not in context.questions
    ]
    older = history[: _recent_from(history)]
    remembered = []
    if room.summary.text:
        remembered.append(f"Summary of the earlier part: {room.summary.text}")
    if older:
        said = [text for entry in older[-_SEARCHED_ENTRIES:] if (text := line(entry, cast, reader))]
        found = await asyncio.to_thread(best_texts, context.lesson.language, said, context.query, _RECALLS)
        remembered += [f"Much earlier, {said[place][:_RECALLED]}" for place in sorted(found)]
    left = BUDGET - sum(len(text) + 1 for text in remembered)
    return remembered + latest(lines(history, cast, reader), left)


def summary_due(state: RoomState) -> bool:
    return sum(map(_length, state.history[state.summary.entry_count : _recent_from(state.history)])) >= _STEP


async def summarize(mesh: Mesh, delivery: Delivery[SummarizeRoom]) -> None:
    """Only what was said aloud goes in, since every agent reads the result."""
    school_id = delivery.caller.school_id
    log = mesh.part(Rooms).log(school_id, delivery.message.room_id)
    await log.catch_up()
    state = log.state
    lesson = await mesh.part(Lessons).get(school_id, state.room.lesson_id)
    while summary_due(state):
        start = end = state.summary.entry_count
        size, recent_from = 0, _recent_from(state.history)
        while end < recent_from and size < BUDGET:
            size, end = size + _length(state.history[end]), end + 1
        prompt = render(
            __package__,
            "summary.md",
            language=language_name(lesson.language),
            summary=state.summary.text,
            conversation=list(lines(state.history[start:end], lesson.cast))[::-1],
        )
        messages = [{"role": "user", "content": prompt}]
        async with mesh.part(Models).stream(school_id, Use.SUMMARY, messages, live=False) as reply:
            text = " ".join("".join([part async for part in reply]).split())
        await log.append(RoomEvent(summarized=Summarized(text=text[:_SUMMARY], entry_count=end)))
        await log.catch_up()


def _length(entry: Question | Turn) -> int:
    return len(entry.asked.text if isinstance(entry, Question) else entry.text)


def _recent_from(history: Sequence[Question | Turn]) -> int:
    start, size = len(history), 0
    while start and size < _RECENT:
        start -= 1
        size += _length(history[start])
    return start
