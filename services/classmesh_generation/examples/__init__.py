"""Model-written lessons that every school starts with. The files hold drafts, as a model would send them."""

import asyncio
from importlib import resources

from pydantic import BaseModel

from classmesh.bus.v1.lessons_pb2 import AddLessonRequest
from classmesh.bus.v1.school_pb2 import ListSchoolsRequest, ListSchoolsResponse
from classmesh.bus.v1.scripts_pb2 import CompileResponse
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.identity import NO_SCHOOL, derived_id, system
from classmesh.platform.mesh import Mesh
from classmesh.v1.lesson_pb2 import Lesson
from classmesh_generation.drafts.casts import CastDraft
from classmesh_generation.drafts.outlines import OutlineDraft, brief_entries
from classmesh_generation.drafts.quizzes import QuizDraft
from classmesh_generation.drafts.slides import SlideDraft
from classmesh_generation.worker import compile_request

# The last is the newest, and so the first in a library.
NAMES = ("seasons", "binary-search")


class Example(BaseModel):
    request: str
    cast: CastDraft
    outline: OutlineDraft
    scenes: list[SlideDraft | QuizDraft]


def example_id(school_id: str, name: str) -> str:
    return derived_id(school_id, "example", name)


def load_example(name: str) -> Example:
    return Example.model_validate_json((resources.files(__package__) / f"{name}.json").read_bytes())


async def add_examples(mesh: Mesh) -> None:
    """Storage remembers every id, so an example is added once, and stays deleted."""
    while True:
        try:
            schools = await mesh.call(system(NO_SCHOOL), ListSchoolsRequest(), ListSchoolsResponse)
            for school_id in schools.school_ids:
                for name in NAMES:
                    await _add(mesh, school_id, name)
        except ClassmeshError as error:
            if not error.retryable:
                raise
            # The other services may not have started yet.
            await asyncio.sleep(1)
        else:
            return


async def _add(mesh: Mesh, school_id: str, name: str) -> None:
    example, caller = load_example(name), system(school_id)
    lesson = example.cast.lesson()
    lesson.id, lesson.author = example_id(school_id, name), Lesson.AUTHOR_EXAMPLE
    lesson.title, lesson.language, lesson.topic = (
        example.outline.title,
        example.outline.language,
        example.request,
    )
    planned = example.outline.planned(fixed=True)
    entries = brief_entries(example.outline.briefs, [scene.number for scene in planned])
    for scene, entry, draft in zip(planned, entries, example.scenes, strict=True):
        written, _ = draft.written()
        scene.MergeFrom(entry.scene)
        scene.MergeFrom(written.scene)
        scene.id = derived_id(lesson.id, scene.number)
        request = compile_request(lesson, scene, written.script, silent=True)
        scene.narration.extend((await mesh.call(caller, request, CompileResponse)).cues)
        lesson.scenes.append(scene)
    try:
        await mesh.call(caller, AddLessonRequest(lesson=lesson), Lesson)
    except ClassmeshError as error:
        if error.reason != "LESSON_NOT_FOUND":
            raise
