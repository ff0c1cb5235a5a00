"""Carries out a lesson's jobs. Storage decides which there are, and refuses the results of stale ones."""

import asyncio
from collections.abc import Mapping
from contextlib import aclosing
from typing import Any

from google.protobuf.empty_pb2 import Empty

from classmesh.bus.v1.lessons_pb2 import Assignment, ClaimJobRequest, Failure, Job, ReportJobRequest, Voiced
from classmesh.bus.v1.scripts_pb2 import CompileRequest, CompileResponse
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.identity import new_id
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import ProviderError
from classmesh.platform.outages import outlasting
from classmesh.platform.telemetry import explained, log
from classmesh.platform.workers import Delivery
from classmesh.script.targets import targets
from classmesh.v1.common_pb2 import Person, Problem
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh_generation.author import Author, Commission
from classmesh_generation.drafts.casts import stock_cast
from classmesh_generation.library import Library

# Renewing the lease is also how a job learns that its lesson was deleted.
_RENEW_S = 2.0
_OVER = {"JOB_GONE", "LESSON_NOT_FOUND"}
# Failures of the model that one prompt can cause and the next escape.
_LOCAL = {"CONTEXT_EXCEEDED", "DECLINED", "REQUEST_REFUSED"}


async def handle(mesh: Mesh, authors: Mapping[int, Author], delivery: Delivery[Any]) -> None:
    run = _Run(mesh, delivery.caller, delivery.message.job)
    try:
        assignment = await run.claim(take_over=delivery.attempt > 1)
        try:
            await run.holding_lease(authors, assignment)
        except Exception as raised:
            error = explained(raised)
            # The model layer has already retried its own failures; the queue retries the mesh's.
            again = error.outage or (error.retryable and not delivery.last and not _of_model(error))
            if again or error.reason in _OVER:
                raise error from None
            await run.give_up(assignment, error)
    except ClassmeshError as error:
        if error.reason not in _OVER:
            raise


def _of_model(error: ClassmeshError) -> bool:
    return isinstance(error, ProviderError)


def _halts(error: ClassmeshError) -> bool:
    if not isinstance(error, ProviderError):
        return False
    return error.kind == "UNREACHABLE" or (
        error.code == Code.FAILED_PRECONDITION and error.kind not in _LOCAL
    )


def compile_request(lesson: Lesson, scene: Scene, script: str, *, silent: bool = False) -> CompileRequest:
    teacher = next(agent for agent in lesson.cast if agent.id == "teacher")
    return CompileRequest(
        id=scene.id,
        script=script,
        language=lesson.language,
        agent=teacher,
        cast=[agent for agent in lesson.cast if agent.id != teacher.id],
        targets=targets(scene),
        silent=silent,
    )


class _Run:
    """One attempt at one job."""

    def __init__(self, mesh: Mesh, caller: Person, job: Job) -> None:
        self._mesh = mesh
        self._caller = caller
        self._job = job
        self._claim = new_id()

    async def claim(self, *, take_over: bool) -> Assignment:
        request = ClaimJobRequest(job=self._job, claim=self._claim, take_over=take_over)
        return await self._mesh.call(self._caller, request, Assignment)

    async def holding_lease(self, authors: Mapping[int, Author], assignment: Assignment) -> None:
        async with asyncio.TaskGroup() as group:
            renewing = group.create_task(self._renew())
            await self._work(authors[assignment.lesson.author], assignment)
            renewing.cancel()

    async def give_up(self, assignment: Assignment, error: ClassmeshError) -> None:
        log.warning("lesson job failed", step=Job.Step.Name(self._job.step), reason=error.reason)
        if self._job.step == Job.STEP_CAST and (assignment.lesson.cast or not _halts(error)):
            stock = stock_cast(assignment.lesson.language)
            lack = (
                "objectives" if assignment.wishes.cast else "cast and objectives, so a stock cast teaches it"
            )
            message = f"The model could not write this lesson's {lack}. {error.problem.message}"
            stock.cast_problem.CopyFrom(Problem(reason="STOCK_CAST", message=message, retryable=True))
            await self._report(cast=stock)
        else:
            await self._report(failure=Failure(problem=error.problem, halts=_halts(error)))

    async def _work(self, author: Author, assignment: Assignment) -> None:
        lesson, job, school_id = assignment.lesson, self._job, self._caller.school_id
        scene = next((scene for scene in lesson.scenes if scene.id == job.scene_id), Scene())
        if job.step == Job.STEP_VOICE:
            request = compile_request(lesson, scene, assignment.script)
            compiled = await self._mesh.call(self._caller, request, CompileResponse)
            await self._report(voiced=Voiced(cues=compiled.cues, agent=request.agent))
            return
        library = self._mesh.part(Library)
        document = await library.document(school_id, lesson.material_ids) if lesson.material_ids else None
        commission = Commission(school_id, lesson, assignment.wishes, document)
        if job.step == Job.STEP_OUTLINE:
            async with aclosing(author.outline(commission)) as outlines:
                async for outline in outlines:
                    await self._report(outline=outline)
        elif job.step == Job.STEP_CAST:
            await self._report(cast=await author.cast(commission))
        else:
            await self._report(written=await author.scene(commission, scene, assignment.parts))

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(_RENEW_S)
            try:
                await self._report()
            except ClassmeshError as error:
                # Storage may be restarting, which is no reason to throw away half a scene.
                if not error.retryable:
                    raise

    async def _report(self, **result: Any) -> None:
        request = ReportJobRequest(job=self._job, claim=self._claim, **result)
        # The result has been paid for.
        await outlasting(lambda: self._mesh.call(self._caller, request, Empty))
