"""The generation service: a request and its materials become an outline, scenes and a cast."""

import asyncio
from functools import partial

from classmesh.bus.v1.lessons_pb2 import PlanJob, VoiceJob, WriteJob
from classmesh.language import detect_language
from classmesh.platform import topology
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Models
from classmesh.platform.shares import VOICING_JOBS, writing_jobs
from classmesh.v1.cast_service_pb2 import SuggestCastRequest
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.lesson_service_pb2 import CreateLessonRequest
from classmesh_generation.author import Author
from classmesh_generation.casting import suggest_cast
from classmesh_generation.examples import add_examples
from classmesh_generation.extractive.author import ExtractiveAuthor
from classmesh_generation.model_author import ModelAuthor
from classmesh_generation.requests import create_lesson
from classmesh_generation.worker import handle

# A replica takes on this many schools' shares of jobs, which then take turns for the provider's slots.
_SCHOOLS = 4


async def start(mesh: Mesh) -> None:
    await mesh.part(Models).load()
    authors: dict[int, Author] = {
        Lesson.AUTHOR_MODEL: ModelAuthor(mesh),
        Lesson.AUTHOR_EXTRACTIVE: ExtractiveAuthor(),
    }
    work, calls = partial(handle, mesh, authors), _SCHOOLS * writing_jobs(mesh.settings)
    await mesh.answer(CreateLessonRequest, partial(create_lesson, mesh))
    await mesh.answer(SuggestCastRequest, partial(suggest_cast, mesh))
    await mesh.consume(topology.job_consumer(PlanJob), PlanJob, work, concurrency=calls)
    await mesh.consume(topology.job_consumer(WriteJob), WriteJob, work, concurrency=calls)
    await mesh.consume(topology.job_consumer(VoiceJob), VoiceJob, work, concurrency=_SCHOOLS * VOICING_JOBS)
    # A newcomer's first page should hold the examples, but start-up must not depend on other services.
    await asyncio.wait([mesh.tasks.spawn(add_examples(mesh))], timeout=1.5)
    # Loads the detector, so that the first lesson does not wait for it.
    mesh.tasks.spawn(asyncio.to_thread(detect_language, "lesson"))
