"""Every change to a lesson is one transaction that makes one revision, with the jobs that it then needs."""

import unicodedata
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Row, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.bus.v1.lessons_pb2 import LessonChanged
from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.mesh import Mesh
from classmesh.v1.common_pb2 import Problem
from classmesh.v1.lesson_pb2 import Lesson
from classmesh_storage.dispatch import enqueue, release, require_room_for_a_lesson
from classmesh_storage.lesson_rows import lesson_row, of_lesson
from classmesh_storage.progress import Standing, settle
from classmesh_storage.tables import jobs, lessons, scenes


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@dataclass
class Revision:
    """A lesson that is being changed. Set `changed` after editing `lesson` or `halt`."""

    db: AsyncConnection
    school_id: str
    lesson: Lesson
    halt: Problem | None
    changed: bool = False

    @property
    def number(self) -> int:
        return self.lesson.revision + 1

    async def scene_rows(self, *where: ColumnElement[bool]) -> list[Row[Any]]:
        query = select(scenes).where(of_lesson(scenes, self.school_id, self.lesson.id), *where)
        return list(await self.db.execute(query))

    async def add_scenes(self, rows: list[dict[str, object]]) -> None:
        common = {"school_id": self.school_id, "lesson_id": self.lesson.id, "revision": self.number}
        await self.db.execute(insert(scenes), [common | {"script": "", "parts": []} | row for row in rows])
        self.changed = True

    async def set_scenes(self, *where: ColumnElement[bool], **values: object) -> None:
        query = update(scenes).where(of_lesson(scenes, self.school_id, self.lesson.id), *where)
        result = await self.db.execute(query.values(revision=self.number, **values))
        self.changed |= bool(result.rowcount)

    async def save(self) -> bool:
        """Returns whether the lesson's jobs have changed."""
        db, lesson, key = self.db, self.lesson, (self.school_id, self.lesson.id)
        columns = scenes.c["id", "number", "state", "step", "problem"]
        rows = await db.execute(select(*columns).where(of_lesson(scenes, *key)).order_by(scenes.c.number))
        standings = [Standing(*row) for row in rows]
        needed = settle(lesson, standings, self.halt)
        lesson.revision += 1
        words = f"{folded(lesson.title)}\n{folded(lesson.topic)}"
        await db.execute(
            update(lessons).where(of_lesson(lessons, *key)).values(lesson=lesson, halt=self.halt, words=words)
        )

        rows = await db.execute(select(jobs.c.step, jobs.c.scene_id).where(of_lesson(jobs, *key)))
        present = {(row.step, row.scene_id) for row in rows}
        for step, scene_id in present - needed:
            await db.execute(
                delete(jobs).where(of_lesson(jobs, *key), jobs.c.step == step, jobs.c.scene_id == scene_id)
            )
        numbers = {scene.id: scene.number for scene in standings}
        for step, scene_id in sorted(needed - present, key=lambda job: (numbers.get(job[1], 0), job[0])):
            job = {"school_id": self.school_id, "lesson_id": lesson.id, "step": step, "scene_id": scene_id}
            place = {
                "lesson_time": lesson.create_time.ToMicroseconds(),
                "scene_number": numbers.get(scene_id, 0),
            }
            await db.execute(
                insert(jobs),
                job | place | {"revision": lesson.revision, "claim": "", "due_time": 0, "held": True},
            )
        return needed != present


@asynccontextmanager
async def revising(
    mesh: Mesh, school_id: str, lesson_id: str, *, new: dict[str, object] | None = None
) -> AsyncIterator[Revision]:
    """Commits the block's changes, then tells others. `new` is the row to add if there is none."""
    async with mesh.part(Database).write(school_id, lesson_id) as db:
        if new and not await db.scalar(select(lessons.c.id).where(of_lesson(lessons, school_id, lesson_id))):
            await require_room_for_a_lesson(db, school_id)
            await db.execute(insert(lessons), {"school_id": school_id, "id": lesson_id, "words": ""} | new)
        row = await lesson_row(db, school_id, lesson_id, lock=True)
        revision = Revision(db, school_id, row.lesson, row.halt)
        yield revision
        new_jobs = await release(mesh, db, school_id) if revision.changed and await revision.save() else []
    if revision.changed:
        notice = LessonChanged(lesson_id=lesson_id, revision=revision.lesson.revision)
        await mesh.bus.announce(school_id, notice, about=lesson_id)
        # The change is saved whether or not the queue answers; the sweep makes up for lost items.
        with suppress(ClassmeshError):
            for job in new_jobs:
                await enqueue(mesh, school_id, job)
