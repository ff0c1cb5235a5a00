"""A lesson's progress. It is derived from what storage holds, so a late or second watcher misses nothing."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import suppress

from classmesh.bus.v1.lessons_pb2 import LessonChanged
from classmesh.platform.identity import checked_id
from classmesh.platform.mesh import Mesh
from classmesh.v1.common_pb2 import Person, Problem
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh.v1.lesson_service_pb2 import GetLessonRequest, LessonEvent, WatchLessonRequest

# Storage's notice can be lost.
_POLL_S = 2.0


async def watch_lesson(
    mesh: Mesh, caller: Person, request: WatchLessonRequest
) -> AsyncGenerator[LessonEvent]:
    lesson_id = checked_id(request.lesson_id, "lesson")
    changed, progress = asyncio.Event(), Progress()
    async with mesh.bus.listening(caller.school_id, LessonChanged, lesson_id, lambda *_: changed.set()):
        while True:
            changed.clear()
            since = GetLessonRequest(lesson_id=lesson_id, since_revision=progress.revision or 0)
            lesson = await mesh.call(caller, since, Lesson)
            for event in progress.events(lesson):
                yield event
            if lesson.state in (Lesson.STATE_READY, Lesson.STATE_FAILED):
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _POLL_S)


class Progress:
    """Remembers what one watcher has been told."""

    def __init__(self) -> None:
        self.revision: int | None = None
        self._ready: set[str] = set()
        self._problems: dict[str, Problem] = {}

    def events(self, lesson: Lesson) -> Iterator[LessonEvent]:
        if self.revision is None:
            yield LessonEvent(accepted=LessonEvent.Accepted(lesson_id=lesson.id))
        elif self.revision == lesson.revision:
            return
        self.revision = lesson.revision
        yield LessonEvent(progress=lesson)
        if lesson.cast_problem.retryable and self._problems.get("") != lesson.cast_problem:
            self._problems[""] = lesson.cast_problem
            yield LessonEvent(problem=lesson.cast_problem)
        for scene in lesson.scenes:
            if scene.state == Scene.STATE_READY and scene.id not in self._ready:
                self._ready.add(scene.id)
                yield LessonEvent(scene_ready=LessonEvent.SceneReady(number=scene.number, title=scene.title))
            if scene.HasField("problem") and self._problems.get(scene.id) != scene.problem:
                self._problems[scene.id] = scene.problem
                event = LessonEvent(problem=scene.problem)
                event.problem.message = f"Scene {scene.number}: {scene.problem.message}"
                yield event
        if lesson.state == Lesson.STATE_READY:
            yield LessonEvent(done=LessonEvent.Done(lesson_id=lesson.id, scene_count=lesson.scene_count))
        elif lesson.state == Lesson.STATE_FAILED:
            yield LessonEvent(failed=lesson.problem)
