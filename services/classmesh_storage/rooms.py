"""Keeps the record of each class. What happens in it is in the room's log."""

from typing import Any

from sqlalchemy import Row, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.bus.v1.rooms_pb2 import SaveRoomRequest
from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError, Code, not_found
from classmesh.platform.identity import checked_id
from classmesh.platform.mesh import Mesh
from classmesh.v1.common_pb2 import ACCESS_TEACHER, Person
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.room_pb2 import Room
from classmesh.v1.room_service_pb2 import GetRoomRequest, ListRoomsRequest, ListRoomsResponse
from classmesh_storage.lesson_rows import lesson_row
from classmesh_storage.listing import newest_first
from classmesh_storage.tables import now, rooms


async def save_room(mesh: Mesh, caller: Person, request: SaveRoomRequest) -> Room:
    room = request.room
    async with mesh.part(Database).write(caller.school_id, room.id) as db:
        # The row's lock keeps the lesson from being deleted meanwhile.
        lesson = (await lesson_row(db, caller.school_id, room.lesson_id, lock=True)).lesson
        if not await _find(db, caller, room.id):
            if lesson.state == Lesson.STATE_FAILED and not lesson.ready_scene_count:
                message = f"This lesson has no scene to teach. {lesson.problem.message}"
                raise ClassmeshError(Code.FAILED_PRECONDITION, "LESSON_EMPTY", message)
            await db.execute(
                insert(rooms).values(
                    school_id=caller.school_id,
                    id=room.id,
                    lesson_id=room.lesson_id,
                    host_id=room.host_id,
                    create_time=room.create_time.ToMicroseconds() or now(),
                )
            )
        return _visible(caller, await _find(db, caller, room.id))


async def get_room(mesh: Mesh, caller: Person, request: GetRoomRequest) -> Room:
    async with mesh.part(Database).read() as db:
        return _visible(caller, await _find(db, caller, request.room_id))


async def list_rooms(mesh: Mesh, caller: Person, request: ListRoomsRequest) -> ListRoomsResponse:
    query = select(rooms).where(rooms.c.school_id == caller.school_id, rooms.c.host_id == caller.id)
    if request.lesson_id:
        query = query.where(rooms.c.lesson_id == checked_id(request.lesson_id, "lesson"))
    async with mesh.part(Database).read() as db:
        rows, token = await newest_first(db, rooms, query, request.page_size, request.page_token)
    return ListRoomsResponse(rooms=[_visible(caller, row) for row in rows], next_page_token=token)


async def _find(db: AsyncConnection, caller: Person, room_id: str) -> Row[Any] | None:
    key = rooms.c.school_id == caller.school_id, rooms.c.id == checked_id(room_id, "room")
    return (await db.execute(select(rooms).where(*key))).first()


def _visible(caller: Person, row: Row[Any] | None) -> Room:
    if row is None or not (
        row.host_id == caller.id or row.id == caller.guest_room_id or caller.access >= ACCESS_TEACHER
    ):
        raise not_found("room")
    room = Room(id=row.id, lesson_id=row.lesson_id, host_id=row.host_id)
    room.create_time.FromMicroseconds(row.create_time)
    return room
