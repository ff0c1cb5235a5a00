"""Lets only a few of a school's jobs onto the bus at once, so that its backlog never stands before another's.

The rest are held in the database, and go out oldest lesson first.
"""

from sqlalchemy import ColumnElement, and_, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.bus.v1.lessons_pb2 import Job, PlanJob, VoiceJob, WriteJob
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.identity import system
from classmesh.platform.mesh import Mesh
from classmesh.platform.shares import VOICING_JOBS, writing_jobs
from classmesh_storage.lesson_rows import of_lesson
from classmesh_storage.tables import jobs, now

# How long a job may wait unclaimed before the sweep takes its queue item for lost.
QUEUED_US = 60_000_000
MOST_UNFINISHED = 1000


def row_of(school_id: str, job: Job) -> ColumnElement[bool]:
    return and_(
        of_lesson(jobs, school_id, job.lesson_id),
        jobs.c.step == job.step,
        jobs.c.scene_id == job.scene_id,
        jobs.c.revision == job.revision,
    )


async def require_room_for_a_lesson(db: AsyncConnection, school_id: str) -> None:
    unfinished = select(func.count(jobs.c.lesson_id.distinct())).where(jobs.c.school_id == school_id)
    if (await db.scalar(unfinished) or 0) >= MOST_UNFINISHED:
        message = f"Your school has {MOST_UNFINISHED:,} lessons waiting. Try again when some are done."
        raise ClassmeshError(Code.RESOURCE_EXHAUSTED, "TOO_MANY_LESSONS", message)


async def release(mesh: Mesh, db: AsyncConnection, school_id: str) -> list[Job]:
    """Marks as queued the held jobs that there is room for. Enqueue them after the commit."""
    own, voice, released = jobs.c.school_id == school_id, jobs.c.step == Job.STEP_VOICE, []
    for kind, most in ((~voice, writing_jobs(mesh.settings)), (voice, VOICING_JOBS)):
        room = most - (await db.scalar(select(func.count()).where(own, ~jobs.c.held, kind)) or 0)
        order = jobs.c.lesson_time, jobs.c.scene_number, jobs.c.step
        first = select(jobs).where(own, jobs.c.held, kind).order_by(*order).limit(max(room, 0))
        for row in (await db.execute(first.with_for_update(skip_locked=True))).all():
            job = Job(lesson_id=row.lesson_id, step=row.step, scene_id=row.scene_id, revision=row.revision)
            await db.execute(
                update(jobs).where(row_of(school_id, job)).values(held=False, due_time=now() + QUEUED_US)
            )
            released.append(job)
    return released


async def enqueue(mesh: Mesh, school_id: str, job: Job) -> None:
    kind = {Job.STEP_WRITE: WriteJob, Job.STEP_VOICE: VoiceJob}.get(job.step, PlanJob)
    await mesh.bus.enqueue(system(school_id), kind(job=job))
