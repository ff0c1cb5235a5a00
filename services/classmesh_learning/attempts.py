"""Handlers for attempts."""

import time
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field
from sqlalchemy import Row, insert, literal, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError, Code, invalid, not_found
from classmesh.platform.identity import checked_id, id_for_request
from classmesh.platform.lessons import Lessons
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Models
from classmesh.platform.paging import page_key, page_size, page_token
from classmesh.room.log import Rooms
from classmesh.v1.common_pb2 import ACCESS_TEACHER, Person
from classmesh.v1.learning_service_pb2 import (
    Attempt,
    CreateAttemptRequest,
    GetAttemptRequest,
    ListAttemptsRequest,
    ListAttemptsResponse,
    Mark,
    SetMarkRequest,
)
from classmesh.v1.room_pb2 import Room
from classmesh.v1.room_service_pb2 import GetRoomRequest
from classmesh_learning.marker import Marker
from classmesh_learning.rules import first_marks, teachers_mark
from classmesh_learning.tables import attempts, mark_changes, marks
from classmesh_learning.withholding import withhold

# A page of long answers ends early, to fit in a bus message.
_PAGE_BYTES = 500_000


class _PageKey(NamedTuple):
    create_time: Annotated[int, Field(ge=0, lt=2**63)]
    id: Annotated[str, Field(pattern=r"^\w+$")]


class Attempts:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._database = mesh.part(Database)

    async def create(self, caller: Person, request: CreateAttemptRequest) -> Attempt:
        # A guest has one attempt at each quiz: a second gets the first back.
        once = f"quiz {request.scene_id}" if caller.guest_room_id else request.request_id
        attempt_id = id_for_request(caller, "attempt", once)
        async with self._database.read() as db:
            attempt = await _find(db, caller, attempt_id)
        attempt = attempt or await self._store(caller, attempt_id, request)
        for position, mark in enumerate(attempt.marks):
            if mark.state == Mark.STATE_PENDING:
                await self._mesh.part(Marker).queue(caller.school_id, attempt_id, position)
        await self._withhold(caller, [attempt])
        return attempt

    async def get(self, caller: Person, request: GetAttemptRequest) -> Attempt:
        async with self._database.read() as db:
            attempt = await _get(db, caller, request.attempt_id)
        await self._withhold(caller, [attempt])
        return attempt

    async def list(self, caller: Person, request: ListAttemptsRequest) -> ListAttemptsResponse:
        size = page_size(request.page_size)
        room = await self._mesh.call(caller, GetRoomRequest(room_id=request.room_id), Room)
        order = attempts.c.create_time, attempts.c.id
        query = select(attempts).filter_by(room_id=room.id, **_visible_to(caller))
        if request.person_id:
            query = query.filter_by(person_id=checked_id(request.person_id, "person"))
        if request.page_token:
            query = query.where(
                tuple_(*order) < tuple_(*map(literal, page_key(request.page_token, _PageKey)))
            )
        async with self._database.read() as db:
            rows = (await db.execute(query.order_by(*(c.desc() for c in order)).limit(size + 1))).all()
            found = await _with_marks(db, caller, rows[:size])
        await self._withhold(caller, found)
        page, used = ListAttemptsResponse(), 0
        for attempt in found:
            if (used := used + attempt.ByteSize()) > _PAGE_BYTES and page.attempts:
                break
            page.attempts.append(attempt)
        if len(page.attempts) < len(rows):
            last = rows[len(page.attempts) - 1]
            page.next_page_token = page_token((last.create_time, last.id))
        return page

    async def set_mark(self, caller: Person, request: SetMarkRequest) -> Attempt:
        async with self._database.write(caller.school_id, request.attempt_id) as db:
            attempt = await _get(db, caller, request.attempt_id, lock=True)
            key = {"school_id": caller.school_id, "attempt_id": attempt.id}
            change = key | {"id": id_for_request(caller, "mark", request.request_id)}
            if await db.scalar(select(mark_changes).filter_by(**change)):
                return attempt
            questions = [mark.question.id for mark in attempt.marks]
            if request.question_id not in questions:
                raise not_found("question")
            position = questions.index(request.question_id)
            mark = teachers_mark(attempt.marks[position], request.score, request.feedback)
            await db.execute(insert(mark_changes).values(change))
            await db.execute(
                update(marks).filter_by(**key, position=position).values(state=mark.state, mark=mark)
            )
        attempt.marks[position].CopyFrom(mark)
        return attempt

    async def _withhold(self, caller: Person, found: Sequence[Attempt]) -> None:
        if caller.guest_room_id and found:
            log = await self._mesh.part(Rooms).entered(caller, caller.guest_room_id)
            lesson = await self._mesh.part(Lessons).get(caller.school_id, caller.guest_lesson_id)
            for attempt in found:
                withhold(attempt, log.state, lesson.scene_count)

    async def _store(self, caller: Person, attempt_id: str, request: CreateAttemptRequest) -> Attempt:
        mesh, school_id = self._mesh, caller.school_id
        room = await mesh.call(caller, GetRoomRequest(room_id=request.room_id), Room)
        lesson = await mesh.part(Lessons).get(school_id, room.lesson_id)
        scene = next((scene for scene in lesson.scenes if scene.id == request.scene_id), None)
        if scene is None:
            raise not_found("scene")
        if not scene.quiz.questions:
            raise invalid("NOT_A_QUIZ", "That scene has no questions to answer.")
        if caller.guest_room_id:
            state = (await mesh.part(Rooms).entered(caller, room.id)).state
            if scene.number not in {*state.visited, state.position.scene_number}:
                message = "The class has not come to this quiz yet."
                raise ClassmeshError(Code.FAILED_PRECONDITION, "QUIZ_NOT_REACHED", message)
        made = first_marks(
            scene.quiz, request.answers, has_model=await mesh.part(Models).connected(school_id)
        )
        async with self._database.write(school_id, attempt_id) as db:
            # A retry can arrive while the first request is still being handled.
            if not await _find(db, caller, attempt_id):
                await db.execute(
                    insert(attempts).values(
                        school_id=school_id,
                        id=attempt_id,
                        room_id=room.id,
                        scene_id=scene.id,
                        person_id=caller.id,
                        language=lesson.language,
                        audience=lesson.audience,
                        create_time=time.time_ns() // 1000,
                    )
                )
                await db.execute(
                    insert(marks).values(school_id=school_id, attempt_id=attempt_id),
                    [{"position": at, "state": mark.state, "mark": mark} for at, mark in enumerate(made)],
                )
            return await _get(db, caller, attempt_id)


def _visible_to(caller: Person) -> dict[str, str]:
    own = {} if caller.access >= ACCESS_TEACHER else {"person_id": caller.id}
    return {"school_id": caller.school_id, **own}


async def _get(db: AsyncConnection, caller: Person, attempt_id: str, *, lock: bool = False) -> Attempt:
    if attempt := await _find(db, caller, checked_id(attempt_id, "attempt"), lock=lock):
        return attempt
    raise not_found("attempt")


async def _find(
    db: AsyncConnection, caller: Person, attempt_id: str, *, lock: bool = False
) -> Attempt | None:
    query = select(attempts).filter_by(id=attempt_id, **_visible_to(caller))
    row = (await db.execute(query.with_for_update() if lock else query)).first()
    return (await _with_marks(db, caller, [row]))[0] if row else None


async def _with_marks(db: AsyncConnection, caller: Person, rows: Sequence[Row[Any]]) -> list[Attempt]:
    found = {}
    for row in rows:
        found[row.id] = Attempt(
            id=row.id, room_id=row.room_id, scene_id=row.scene_id, person_id=row.person_id
        )
        found[row.id].create_time.FromMicroseconds(row.create_time)
    query = select(marks).where(marks.c.school_id == caller.school_id, marks.c.attempt_id.in_(found))
    for row in await db.execute(query.order_by(marks.c.position)):
        found[row.attempt_id].marks.append(row.mark)
    return list(found.values())
