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
from classmesh_generation.review import Review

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
    review, names = Review(), {agent.name.casefold() for agent in present}

    def check(draft: WishedDraft) -> None:
        new = [each for each in draft.agents if each.name.casefold() not in names]
        bare = [each.name for each in new if not (each.persona and "gender" in each.model_fields_set)]
        review.object_once([f"{name} is new, and needs a gender and a persona." for name in bare])

    messages = [{"role": "user", "content": prompt}]
    models = mesh.part(Models)
    draft = await models.write(caller.school_id, Use.CAST, messages, WishedDraft, check=check, live=True)
    return Cast(agents=draft.cast(present))
