"""Lessons as storage has them, cached for the services that read one on every turn."""

from cachetools import TTLCache

from classmesh.bus.v1.lessons_pb2 import LessonChanged
from classmesh.platform.identity import system
from classmesh.platform.mesh import Mesh
from classmesh.platform.topology import ANY
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.lesson_service_pb2 import GetLessonRequest


class Lessons:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        # The lifetime bounds how long a lost notice leaves an old lesson in use.
        self._known: TTLCache[tuple[str, str], Lesson] = TTLCache(maxsize=1000, ttl=60)
        self._newest: TTLCache[tuple[str, str], int] = TTLCache(maxsize=10_000, ttl=60)
        self._listening = False

    async def get(self, school_id: str, lesson_id: str) -> Lesson:
        """The whole lesson, answer keys included. It is shared, so do not change it."""
        if not self._listening:
            self._listening = True
            listener = self._mesh.bus.listening(ANY, LessonChanged, ANY, self._changed)
            await self._mesh.resources.enter_async_context(listener)
        key = school_id, lesson_id
        lesson = self._known.get(key)
        if lesson is None or lesson.revision < self._newest.get(key, 0):
            lesson = await self._mesh.call(system(school_id), GetLessonRequest(lesson_id=lesson_id), Lesson)
            self._known[key] = lesson
        return lesson

    def _changed(self, school_id: str, notice: LessonChanged) -> None:
        key = school_id, notice.lesson_id
        self._known.pop(key, None)
        self._newest[key] = max(notice.revision, self._newest.get(key, 0))
