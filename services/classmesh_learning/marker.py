"""The job that has the model mark a short answer."""

from sqlalchemy import select, update

from classmesh.bus.v1.learning_pb2 import MarkingJob
from classmesh.platform.database import Database
from classmesh.platform.identity import system
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Models, Use
from classmesh.platform.telemetry import explained
from classmesh.platform.workers import Delivery
from classmesh.v1.learning_service_pb2 import Mark
from classmesh_learning.tables import attempts, marks
from classmesh_learning.verdicts import check_language, marking_messages, models_mark, rubric_of, verdict_type

_MOST_TOKENS = 1500


class Marker:
    def __init__(self, mesh: Mesh) -> None:
        self._bus = mesh.bus
        self._database = mesh.part(Database)
        self._models = mesh.part(Models)

    async def queue(self, school_id: str, attempt_id: str, position: int) -> None:
        job = MarkingJob(attempt_id=attempt_id, position=position)
        await self._bus.enqueue(system(school_id), job, key=f"{attempt_id}.{position}")

    async def sweep(self) -> None:
        """Queues every pending mark, in case a crash lost its job. A spare job finds nothing to do."""
        query = select(marks.c.school_id, marks.c.attempt_id, marks.c.position)
        async with self._database.read() as db:
            pending = (await db.execute(query.filter_by(state=Mark.STATE_PENDING))).all()
        for row in pending:
            await self.queue(*row)

    async def mark(self, delivery: Delivery[MarkingJob]) -> None:
        school_id, job = delivery.caller.school_id, delivery.message
        # Reading and writing only while it is pending means that a teacher's mark always stands.
        pending = (
            marks.c.school_id == school_id,
            marks.c.attempt_id == job.attempt_id,
            marks.c.position == job.position,
            marks.c.state == Mark.STATE_PENDING,
        )
        query = select(marks.c.mark, attempts.c.language, attempts.c.audience).join(attempts).where(*pending)
        async with self._database.read() as db:
            row = (await db.execute(query)).first()
        if row is None:
            return
        mark, retry = row.mark, None
        try:
            verdict = await self._models.write(
                school_id,
                Use.MARKING,
                marking_messages(mark, row.language, row.audience),
                verdict_type(len(rubric_of(mark.question))),
                check=lambda verdict: check_language(verdict, row.language),
                max_tokens=_MOST_TOKENS,
            )
            mark = models_mark(mark, verdict)
        except Exception as error:
            failure = explained(error)
            mark.problem.CopyFrom(failure.problem)
            if failure.outage or (failure.retryable and not delivery.last):
                retry = failure
            else:
                mark.state = Mark.STATE_AWAITING_TEACHER
        async with self._database.write(school_id, job.attempt_id) as db:
            await db.execute(update(marks).where(*pending).values(state=mark.state, mark=mark))
        if retry:
            raise retry
