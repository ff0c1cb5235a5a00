"""Keeps the logs of rooms at rest."""

from google.protobuf.empty_pb2 import Empty
from sqlalchemy import ColumnElement, and_, func, insert, select, tuple_

from classmesh.bus.v1.rooms_pb2 import History, ReadHistoryRequest, SaveHistoryRequest
from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.mesh import Mesh
from classmesh.room.cursor import Cursor
from classmesh.v1.common_pb2 import Person
from classmesh_storage.lesson_rows import lesson_row
from classmesh_storage.tables import room_events

# The largest event is about 32 KiB, so a page stays under the bus's limit.
_PAGE = 200


def _of_room(caller: Person, room_id: str) -> ColumnElement[bool]:
    return and_(room_events.c.school_id == caller.school_id, room_events.c.room_id == room_id)


async def save_history(mesh: Mesh, caller: Person, request: SaveHistoryRequest) -> Empty:
    async with mesh.part(Database).write(caller.school_id, request.room_id) as db:
        try:
            await lesson_row(db, caller.school_id, request.lesson_id, lock=True)
        except ClassmeshError as error:
            if error.code != Code.NOT_FOUND:
                raise
            # A deleted lesson's classes go with it.
            return Empty()
        place = room_events.c.epoch, room_events.c.sequence
        newest = (
            select(*place).where(_of_room(caller, request.room_id)).order_by(*(each.desc() for each in place))
        )
        kept = tuple((await db.execute(newest.limit(1))).first() or (0, 0))
        room = {"school_id": caller.school_id, "room_id": request.room_id, "lesson_id": request.lesson_id}
        rows = [
            room | cursor._asdict() | {"seal": event.HasField("rested"), "event": event}
            for event in request.events
            if (cursor := Cursor.read(event.cursor)) > kept
        ]
        if rows:
            await db.execute(insert(room_events), rows)
    return Empty()


async def read_history(mesh: Mesh, caller: Person, request: ReadHistoryRequest) -> History:
    room, columns = _of_room(caller, request.room_id), room_events.c
    # An epoch is saved in pieces, and counts only once its seal is in.
    sealed = select(func.max(columns.epoch)).where(room, columns.seal).scalar_subquery()
    after = tuple_(columns.epoch, columns.sequence) > tuple(Cursor.read(request.cursor))
    query = (
        select(columns.event)
        .where(room, after, columns.epoch <= sealed)
        .order_by(columns.epoch, columns.sequence)
    )
    async with mesh.part(Database).read() as db:
        events = list(await db.scalars(query.limit(_PAGE)))
    return History(events=events, more=len(events) == _PAGE)
