"""Hands a lesson's jobs to workers, takes in their results, and queues again what was dropped."""

from collections.abc import Sequence
from typing import Any

from google.protobuf.empty_pb2 import Empty
from sqlalchemy import ColumnElement, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.bus.v1.lessons_pb2 import (
    Assignment,
    ClaimJobRequest,
    Failure,
    Job,
    Outline,
    ReportJobRequest,
    Voiced,
    Written,
)
from classmesh.platform import metrics
from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.identity import derived_id
from classmesh.platform.mesh import Mesh
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.common_pb2 import Person, Problem
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh_storage.dispatch import QUEUED_US, enqueue, release, row_of
from classmesh_storage.lesson_rows import HEAD, body_of, lesson_row, of_lesson, scene_of
from classmesh_storage.recasting import recast
from classmesh_storage.revisions import Revision, revising
from classmesh_storage.shortfalls import left_out
from classmesh_storage.tables import jobs, lessons, now, scenes
from classmesh_storage.videos import put_video, video_of

_LEASE_US = 15_000_000
_SWEPT_AT_ONCE = 500


async def _lease(db: AsyncConnection, claim: str, *where: ColumnElement[bool]) -> None:
    result = await db.execute(update(jobs).where(*where).values(claim=claim, due_time=now() + _LEASE_US))
    if not result.rowcount:
        raise ClassmeshError(
            Code.FAILED_PRECONDITION, "JOB_GONE", "That job is over, or someone else has it."
        )


async def claim_job(mesh: Mesh, caller: Person, request: ClaimJobRequest) -> Assignment:
    job, school_id = request.job, caller.school_id
    async with revising(mesh, school_id, job.lesson_id) as revision:
        free = (
            [] if request.take_over else [or_(jobs.c.claim.in_(["", request.claim]), jobs.c.due_time < now())]
        )
        await _lease(revision.db, request.claim, row_of(school_id, job), *free)
        if job.step == Job.STEP_WRITE:
            planned = scenes.c.id == job.scene_id, scenes.c.state == Scene.STATE_PLANNED
            await revision.set_scenes(*planned, state=Scene.STATE_WRITING)
        wishes = select(lessons.c.wishes).where(of_lesson(lessons, school_id, job.lesson_id))
        assignment = Assignment(lesson=revision.lesson, wishes=await revision.db.scalar(wishes))
        outline = select(*scenes.c[HEAD]).where(of_lesson(scenes, school_id, job.lesson_id))
        heads = await revision.db.execute(outline.order_by(scenes.c.number))
        assignment.lesson.scenes.extend(map(scene_of, heads))
        for own in await revision.scene_rows(scenes.c.id == job.scene_id):
            assignment.lesson.scenes[own.number - 1].CopyFrom(scene_of(own))
            assignment.parts.extend(own.parts)
            assignment.script = own.script
    return assignment


async def report_job(mesh: Mesh, caller: Person, request: ReportJobRequest) -> Empty:
    job = request.job
    async with revising(mesh, caller.school_id, job.lesson_id) as revision:
        await _lease(revision.db, request.claim, row_of(caller.school_id, job), jobs.c.claim == request.claim)
        match request.WhichOneof("result"):
            case "outline":
                await _outlined(revision, request.outline)
            case "cast":
                await _cast(revision, request.cast)
            case "written":
                await _written(revision, job, request.written)
            case "voiced":
                await _voiced(revision, job, request.voiced)
            case "failure":
                await _failed(revision, job, request.failure)
    return Empty()


async def _outlined(revision: Revision, outline: Outline) -> None:
    lesson = revision.lesson

    def briefed(entry: Outline.Entry) -> dict[str, Any]:
        step = Job.STEP_WRITE if entry.scene.brief else Job.STEP_OUTLINE
        return {"brief": entry.scene.brief, "parts": list(entry.parts), "step": step}

    if lesson.scene_count:
        for entry in outline.entries:
            if entry.scene.brief:
                waiting = scenes.c.number == entry.scene.number, scenes.c.step == Job.STEP_OUTLINE
                await revision.set_scenes(*waiting, **briefed(entry))
        return
    lesson.title = lesson.title or outline.title
    lesson.language = outline.language or lesson.language
    await revision.add_scenes(
        [
            {"id": derived_id(lesson.id, number), "number": number, "state": Scene.STATE_PLANNED}
            | {"kind": entry.scene.kind, "title": entry.scene.title}
            | briefed(entry)
            for number, entry in enumerate(outline.entries, 1)
        ]
    )


async def _cast(revision: Revision, result: Lesson) -> None:
    lesson = revision.lesson
    row = await lesson_row(revision.db, revision.school_id, lesson.id)
    await replace_cast(revision, row.wishes.cast or result.cast)
    if result.HasField("cast_problem"):
        lesson.cast_problem.CopyFrom(result.cast_problem)
    lesson.objectives.extend(result.objectives)
    lesson.audience = result.audience
    lesson.theme = lesson.theme or result.theme
    revision.changed = True


async def replace_cast(revision: Revision, cast: Sequence[Agent]) -> None:
    lesson = revision.lesson
    for row in await revision.scene_rows(scenes.c.state == Scene.STATE_READY):
        if recast(row.body, lesson.cast, cast):
            problem = left_out(row.problem) or clips_missing(row.body)
            await revision.set_scenes(scenes.c.id == row.id, body=row.body, problem=problem)
    del lesson.cast[:]
    lesson.cast.extend(cast)
    lesson.ClearField("cast_problem")


async def _written(revision: Revision, job: Job, written: Written) -> None:
    (row,) = await revision.scene_rows(scenes.c.id == job.scene_id)
    body = body_of(written.scene)
    put_video(body, video_of(row.body))
    await revision.set_scenes(
        scenes.c.id == job.scene_id,
        body=body,
        script=written.script,
        state=Scene.STATE_VOICING,
        step=Job.STEP_VOICE,
        problem=left_out(written.problem),
    )


async def _voiced(revision: Revision, job: Job, voiced: Voiced) -> None:
    (row,) = await revision.scene_rows(scenes.c.id == job.scene_id)
    body: Scene = row.body
    del body.narration[:]
    body.narration.extend(voiced.cues)
    put_video(body, video_of(body))
    recast(body, [voiced.agent], revision.lesson.cast)
    await revision.set_scenes(
        scenes.c.id == job.scene_id,
        body=body,
        state=Scene.STATE_READY,
        step=0,
        problem=left_out(row.problem) or clips_missing(body),
    )


async def _failed(revision: Revision, job: Job, failure: Failure) -> None:
    if failure.halts or not job.scene_id:
        revision.halt, revision.changed = failure.problem, True
        await revision.set_scenes(scenes.c.state == Scene.STATE_WRITING, state=Scene.STATE_PLANNED)
        return
    own = scenes.c.id == job.scene_id
    (row,) = await revision.scene_rows(own)
    # When a rewrite fails, the scene still lacks what it lacked.
    lacking = left_out(row.problem) if row.state == Scene.STATE_READY else None
    await revision.set_scenes(own, step=0, problem=lacking or failure.problem)
    # A scene that only lacked clips still plays.
    await revision.set_scenes(own, scenes.c.state != Scene.STATE_READY, state=Scene.STATE_FAILED)


def clips_missing(scene: Scene) -> Problem | None:
    causes = [cue.speech.problem for cue in scene.narration if cue.speech.HasField("problem")]
    if not causes:
        return None
    count = "1 sentence has" if len(causes) == 1 else f"{len(causes)} sentences have"
    return Problem(reason="CLIPS_MISSING", message=f"{count} no audio. {causes[0].message}", retryable=True)


async def sweep(mesh: Mesh) -> None:
    """Queues the jobs whose holder has gone quiet, or that have waited too long. A spare item is harmless."""
    await _release_held(mesh)
    overdue = (
        select(jobs)
        .where(~jobs.c.held, jobs.c.due_time < now())
        .order_by(jobs.c.due_time)
        .limit(_SWEPT_AT_ONCE)
    )
    async with mesh.part(Database).read() as db:
        if not (await db.execute(overdue)).first():
            return
    # It passes over jobs whose lesson is being changed, so the two can never wait for each other.
    async with mesh.part(Database).write("sweep") as db:
        found = [
            (
                row.school_id,
                Job(lesson_id=row.lesson_id, step=row.step, scene_id=row.scene_id, revision=row.revision),
            )
            for row in await db.execute(overdue.with_for_update(skip_locked=True))
        ]
        for school_id, job in found:
            await db.execute(
                update(jobs).where(row_of(school_id, job)).values(claim="", due_time=now() + QUEUED_US)
            )
    for school_id, job in found:
        await enqueue(mesh, school_id, job)


async def _release_held(mesh: Mesh) -> None:
    """A finished job releases the next. This covers those that were deleted, or that raced."""
    async with mesh.part(Database).read() as db:
        held = select(jobs.c.school_id, func.count()).where(jobs.c.held).group_by(jobs.c.school_id)
        schools = (await db.execute(held)).all()
    metrics.HELD_JOBS.set(sum(count for _, count in schools))
    for school_id, _ in schools:
        async with mesh.part(Database).write(school_id, "held jobs") as db:
            released = await release(mesh, db, school_id)
        for job in released:
            await enqueue(mesh, school_id, job)


async def hasten_unclaimed(mesh: Mesh) -> None:
    """Makes waiting jobs due now, since the last run may have died between a commit and its queue items."""
    async with mesh.part(Database).write() as db:
        await db.execute(update(jobs).where(~jobs.c.held, jobs.c.claim == "").values(due_time=0))
