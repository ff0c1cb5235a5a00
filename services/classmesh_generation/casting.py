"""Writes a cast to a teacher's wish."""

from classmesh.language import language_name
from classmesh.platform.errors import invalid
from classmesh.platform.lessons import Lessons
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Models, Use
from classmesh.platform.prompts import render
from classmesh.room.cast import MOST_AGENTS, role_name
from classmesh.script.fields import one_line
from classmesh.v1.agent_pb2 import Cast, Gender
from classmesh.v1.cast_service_pb2 import SuggestCastRequest
from classmesh.v1.common_pb2 import Person
from classmesh_generation.drafts.casts import WishedDraft

_LONGEST_WISH = 500


async def suggest_cast(mesh: Mesh, caller: Person, request: SuggestCastRequest) -> Cast:
    if len(request.wish) > _LONGEST_WISH:
        raise invalid("WISH_TOO_LONG", f"The wish can have at most {_LONGEST_WISH} characters.")
    if len(request.agents) > MOST_AGENTS:
        raise invalid("CAST_TOO_LARGE", f"A cast can have at most {MOST_AGENTS} agents.")
    lesson = await mesh.part(Lessons).get(caller.school_id, request.lesson_id)
    present = request.agents or lesson.cast
    prompt = render(
        __package__,
        "wished_cast.md",
        lesson=lesson,
        language=language_name(lesson.language),
        wish=one_line(request.wish),
        most=MOST_AGENTS,
        present=[
            {
                "name": agent.name[:80],
                "role": role_name(agent),
                "gender": "male" if agent.voice.gender == Gender.GENDER_MALE else "female",
                "persona": agent.persona[:300],
                "skills": [skill[:40] for skill in agent.skills[:8]],
                "priority": agent.priority,
            }
            for agent in present
        ],
    )
    draft = await mesh.part(Models).write(
        caller.school_id, Use.CAST, [{"role": "user", "content": prompt}], WishedDraft, live=True
    )
    return Cast(agents=draft.cast(present))
