"""Checks a request for a lesson, and has storage begin it."""

import asyncio

from classmesh.bus.v1.lessons_pb2 import AddLessonRequest, Wishes
from classmesh.language import base_language, detect_language, language_name, language_tag
from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.identity import id_for_request
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Models
from classmesh.script.fields import printable
from classmesh.v1.agent_pb2 import Cast
from classmesh.v1.cast_service_pb2 import GetCastRequest
from classmesh.v1.common_pb2 import Person
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.lesson_service_pb2 import CreateLessonRequest
from classmesh_generation.author import MOST_SCENES
from classmesh_generation.extractive.author import require_substance
from classmesh_generation.library import Library

_LONGEST_TOPIC = 4000
_MOST_MATERIALS = 20


async def create_lesson(mesh: Mesh, caller: Person, request: CreateLessonRequest) -> Lesson:
    if len(request.topic) > _LONGEST_TOPIC:
        message = (
            f"The topic can have at most {_LONGEST_TOPIC:,} characters. Upload longer text as a document."
        )
        raise invalid("TOPIC_TOO_LONG", message)
    topic, material_ids = printable(request.topic).strip(), list(dict.fromkeys(request.material_ids))
    if not topic and not material_ids:
        raise invalid("NOTHING_TO_TEACH", "Give a topic or a document.")
    if len(material_ids) > _MOST_MATERIALS:
        raise invalid("TOO_MANY_MATERIALS", f"A lesson can have at most {_MOST_MATERIALS} documents.")
    if not 0 <= request.scene_count <= MOST_SCENES:
        raise invalid("BAD_SCENE_COUNT", f"A lesson has from 1 to {MOST_SCENES} scenes.")
    try:
        language = language_tag(request.language) if request.language.strip() else ""
    except ValueError as error:
        raise invalid("BAD_LANGUAGE", str(error)) from None

    materials = await mesh.part(Library).materials(caller.school_id, material_ids)
    connected = await mesh.part(Models).connected(caller.school_id)
    if not connected and not materials:
        message = (
            "A lesson from a topic needs a model. Connect one in Settings, or add a document to teach from."
        )
        raise ClassmeshError(Code.FAILED_PRECONDITION, "MODEL_NOT_CONNECTED", message)
    if materials:
        own = max(materials, key=lambda material: material.character_count).language
        if not connected:
            # The lesson is the document's own sentences, which nothing here can translate.
            if language and base_language(language) != base_language(own):
                message = f"Translating from {language_name(own)} needs a model. Connect one in Settings."
                raise ClassmeshError(Code.FAILED_PRECONDITION, "MODEL_NOT_CONNECTED", message)
            language = own
            document = await mesh.part(Library).document(caller.school_id, material_ids)
            await asyncio.to_thread(require_substance, document)
        elif not topic:
            language = language or own

    lesson = Lesson(
        id=id_for_request(caller, "lesson", request.request_id),
        author=Lesson.AUTHOR_MODEL if connected else Lesson.AUTHOR_EXTRACTIVE,
        topic=topic,
        material_ids=material_ids,
        language=language or await asyncio.to_thread(detect_language, topic),
    )
    wishes = Wishes(scene_count=request.scene_count, language=language)
    if request.cast_id:
        wishes.cast.extend((await mesh.call(caller, GetCastRequest(cast_id=request.cast_id), Cast)).agents)
    return await mesh.call(caller, AddLessonRequest(lesson=lesson, wishes=wishes), Lesson)
