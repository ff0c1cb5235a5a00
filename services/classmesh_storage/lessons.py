"""Keeps lessons: adding, reading, listing, changing, retrying and deleting them."""

from collections.abc import Sequence

from google.protobuf.empty_pb2 import Empty
from sqlalchemy import delete, insert, select, update

from classmesh.bus.v1.lessons_pb2 import AddLessonRequest, Job, LessonChanged
from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError, Code, invalid, not_found
from classmesh.platform.identity import checked_id, derived_id
from classmesh.platform.mesh import Mesh
from classmesh.platform.objects import Objects
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.common_pb2 import Person
from classmesh.v1.lesson_pb2 import Lesson, Scene, Theme
from classmesh.v1.lesson_service_pb2 import (
    DeleteLessonRequest,
    GetLessonRequest,
    ListLessonsRequest,
    ListLessonsResponse,
    RetryLessonRequest,
    UpdateLessonRequest,
)
from classmesh_storage.casts import read_cast
from classmesh_storage.checks import checked_cast, checked_line, checked_text
from classmesh_storage.jobs import replace_cast
from classmesh_storage.lesson_rows import body_of, lesson_row, of_lesson, read_lesson, scene_of, shown_to
from classmesh_storage.listing import newest_first
from classmesh_storage.revisions import Revision, folded, revising
from classmesh_storage.shortfalls import RECASTING, left_out
from classmesh_storage.tables import changes, jobs, lessons, now, room_events, rooms, scenes
from classmesh_storage.videos import change_video


async def add_lesson(mesh: Mesh, caller: Person, request: AddLessonRequest) -> Lesson:
    head = Lesson()
    head.CopyFrom(request.lesson)
    del head.scenes[:]
    head.revision = 0
    head.create_time.FromMicroseconds(created := now())
    row = {"lesson": head, "wishes": request.wishes, "create_time": created}
    async with revising(mesh, caller.school_id, head.id, new=row) as revision:
        revision.changed = not revision.lesson.revision
        if revision.changed and request.lesson.scenes:
            await revision.add_scenes(
                [
                    {"id": scene.id, "number": number, "kind": scene.kind, "state": Scene.STATE_READY}
                    | {"title": scene.title, "brief": scene.brief, "step": 0, "body": body_of(scene)}
                    for number, scene in enumerate(request.lesson.scenes, 1)
                ]
            )
    return await get_lesson(mesh, caller, GetLessonRequest(lesson_id=head.id))


async def get_lesson(mesh: Mesh, caller: Person, request: GetLessonRequest) -> Lesson:
    async with mesh.part(Database).read() as db:
        return await read_lesson(db, caller, request.lesson_id, request.since_revision)


async def list_lessons(mesh: Mesh, caller: Person, request: ListLessonsRequest) -> ListLessonsResponse:
    query = select(lessons).where(lessons.c.school_id == caller.school_id, lessons.c.lesson.is_not(None))
    if words := folded(checked_text(request.query, "search", 4000, optional=True)):
        query = query.where(lessons.c.words.contains(words, autoescape=True))
    async with mesh.part(Database).read() as db:
        rows, token = await newest_first(db, lessons, query, request.page_size, request.page_token)
        found: dict[str, Lesson] = {row.id: row.lesson for row in rows}
        first = scenes.c.school_id == caller.school_id, scenes.c.lesson_id.in_(found), scenes.c.number == 1
        for row in await db.execute(select(scenes).where(*first)):
            scene = shown_to(caller, scene_of(row))
            del scene.narration[:]
            found[row.lesson_id].scenes.append(scene)
    return ListLessonsResponse(lessons=found.values(), next_page_token=token)


async def update_lesson(mesh: Mesh, caller: Person, request: UpdateLessonRequest) -> Lesson:
    async with revising(mesh, caller.school_id, request.lesson_id) as revision:
        if await _is_new(revision, caller, "update", request.request_id):
            revision.changed = True
            if request.HasField("title"):
                revision.lesson.title = checked_line(request.title, "title", 200)
            if request.HasField("video"):
                await change_video(revision, mesh.part(Objects), request.video)
            if request.HasField("theme"):
                if not request.theme or request.theme not in Theme.values():
                    raise invalid("BAD_THEME", "There is no such theme.")
                revision.lesson.theme = request.theme
            if request.HasField("cast"):
                await _replace_cast(revision, request.cast.agents)
            elif request.HasField("cast_id"):
                await _replace_cast(revision, (await read_cast(revision.db, caller, request.cast_id)).agents)
    return await get_lesson(mesh, caller, GetLessonRequest(lesson_id=request.lesson_id))


async def retry_lesson(mesh: Mesh, caller: Person, request: RetryLessonRequest) -> Lesson:
    async with revising(mesh, caller.school_id, request.lesson_id) as revision:
        chosen = [scenes.c.id == checked_id(request.scene_id, "scene")] if request.scene_id else []
        if chosen and not await revision.scene_rows(*chosen):
            raise not_found("scene")
        if await _is_new(revision, caller, "retry", request.request_id):
            if revision.halt:
                revision.halt, revision.changed = None, True
            if revision.lesson.HasField("cast_problem") and not chosen:
                revision.lesson.cast_problem.CopyFrom(RECASTING)
                revision.changed = True
            # A scene that is still being worked on has nothing to try again yet.
            failed = [*chosen, scenes.c.problem.is_not(None), scenes.c.step == 0]
            for row in await revision.scene_rows(*failed):
                if left_out(row.problem):
                    await revision.set_scenes(scenes.c.id == row.id, step=Job.STEP_WRITE)
            await revision.set_scenes(
                *failed, scenes.c.body.is_(None), state=Scene.STATE_PLANNED, step=Job.STEP_WRITE, problem=None
            )
            await revision.set_scenes(
                *failed, scenes.c.state == Scene.STATE_FAILED, state=Scene.STATE_VOICING
            )
            await revision.set_scenes(*failed, step=Job.STEP_VOICE, problem=None)
    return await get_lesson(mesh, caller, GetLessonRequest(lesson_id=request.lesson_id))


async def delete_lesson(mesh: Mesh, caller: Person, request: DeleteLessonRequest) -> Empty:
    key = caller.school_id, checked_id(request.lesson_id, "lesson")
    change = _change_id(caller, "delete", request.request_id)
    async with mesh.part(Database).write(*key) as db:
        if await db.scalar(select(changes.c.id).where(of_lesson(changes, *key), changes.c.id == change)):
            return Empty()
        row = await lesson_row(db, *key, lock=True)
        for table in (scenes, jobs, changes, rooms, room_events):
            await db.execute(delete(table).where(of_lesson(table, *key)))
        await db.execute(
            update(lessons).where(of_lesson(lessons, *key)).values(lesson=None, halt=None, words="")
        )
        if request.request_id:
            await db.execute(insert(changes), {"school_id": key[0], "lesson_id": key[1], "id": change})
    notice = LessonChanged(lesson_id=row.id, revision=row.lesson.revision + 1)
    await mesh.bus.announce(caller.school_id, notice, about=row.id)
    return Empty()


def _change_id(caller: Person, kind: str, request_id: str) -> str:
    return derived_id(caller.id, kind, request_id)


async def _is_new(revision: Revision, caller: Person, kind: str, request_id: str) -> bool:
    """Records a request, and returns False if it has been carried out before."""
    if not request_id:
        return True
    key, change = (revision.school_id, revision.lesson.id), _change_id(caller, kind, request_id)
    if await revision.db.scalar(select(changes.c.id).where(of_lesson(changes, *key), changes.c.id == change)):
        return False
    await revision.db.execute(insert(changes), {"school_id": key[0], "lesson_id": key[1], "id": change})
    return True


async def _replace_cast(revision: Revision, agents: Sequence[Agent]) -> None:
    lesson, cast = revision.lesson, checked_cast(agents)
    if not lesson.cast:
        # The job that writes the first cast also writes the objectives, and would be dropped.
        message = "The lesson's first cast is not written yet. Change it once it is."
        raise ClassmeshError(Code.FAILED_PRECONDITION, "CAST_NOT_READY", message)
    await replace_cast(revision, cast)
