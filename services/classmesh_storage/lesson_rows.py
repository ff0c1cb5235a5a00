"""Reading a lesson's rows as messages."""

from typing import Any

from sqlalchemy import ColumnElement, Row, Table, and_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.platform.errors import not_found
from classmesh.platform.identity import checked_id
from classmesh.v1.common_pb2 import ACCESS_TEACHER, Person
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh_storage.tables import lessons, scenes

HEAD = ("id", "number", "kind", "state", "title", "brief", "revision", "problem")


def of_lesson(table: Table, school_id: str, lesson_id: str) -> ColumnElement[bool]:
    column = table.c.id if table is lessons else table.c.lesson_id
    return and_(table.c.school_id == school_id, column == lesson_id)


async def lesson_row(db: AsyncConnection, school_id: str, lesson_id: str, *, lock: bool = False) -> Row[Any]:
    query = select(lessons).where(of_lesson(lessons, school_id, checked_id(lesson_id, "lesson")))
    row = (await db.execute(query.with_for_update() if lock else query)).first()
    if row is None or row.lesson is None:
        raise not_found("lesson")
    return row


def scene_of(row: Row[Any]) -> Scene:
    values = row._mapping
    scene = Scene(**{name: values[name] for name in HEAD})
    if body := values.get("body"):
        scene.MergeFrom(body)
    return scene


def body_of(scene: Scene) -> Scene:
    body = Scene()
    body.CopyFrom(scene)
    for name in HEAD:
        body.ClearField(name)
    return body


def shown_to(caller: Person, scene: Scene) -> Scene:
    if caller.access < ACCESS_TEACHER:
        for question in scene.quiz.questions:
            question.ClearField("key")
        for cue in scene.narration:
            if cue.action.poll.HasField("key"):
                cue.action.poll.ClearField("key")
            elif cue.action.HasField("note"):
                cue.action.ClearField("note")
    return scene


async def read_lesson(db: AsyncConnection, caller: Person, lesson_id: str, since_revision: int = 0) -> Lesson:
    lesson: Lesson = (await lesson_row(db, caller.school_id, lesson_id)).lesson
    changed = of_lesson(scenes, caller.school_id, lesson_id), scenes.c.revision > since_revision
    rows = await db.execute(select(scenes).where(*changed).order_by(scenes.c.number))
    lesson.scenes.extend(shown_to(caller, scene_of(row)) for row in rows)
    return lesson
