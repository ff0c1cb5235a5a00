"""The school's saved casts."""

from functools import partial

from google.protobuf.empty_pb2 import Empty
from sqlalchemy import ColumnElement, and_, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.platform.database import Database
from classmesh.platform.errors import not_found
from classmesh.platform.identity import checked_id, id_for_request
from classmesh.platform.mesh import Mesh
from classmesh.v1.agent_pb2 import Cast
from classmesh.v1.cast_service_pb2 import (
    CreateCastRequest,
    DeleteCastRequest,
    GetCastRequest,
    ListCastsRequest,
    ListCastsResponse,
)
from classmesh.v1.common_pb2 import Person
from classmesh_storage.checks import checked_cast, checked_line
from classmesh_storage.listing import newest_first
from classmesh_storage.tables import casts, now


def _row(caller: Person, cast_id: str) -> ColumnElement[bool]:
    return and_(casts.c.school_id == caller.school_id, casts.c.id == checked_id(cast_id, "cast"))


async def read_cast(db: AsyncConnection, caller: Person, cast_id: str) -> Cast:
    cast: Cast | None = await db.scalar(select(casts.c.body).where(_row(caller, cast_id)))
    if cast is None:
        raise not_found("cast")
    return cast


async def _create(database: Database, caller: Person, request: CreateCastRequest) -> Cast:
    cast = Cast(
        id=id_for_request(caller, "cast", request.request_id),
        name=checked_line(request.cast.name, "name", 80),
        agents=checked_cast(request.cast.agents),
    )
    async with database.write(caller.school_id, cast.id) as db:
        if not await db.scalar(select(casts.c.id).where(_row(caller, cast.id))):
            row = {"school_id": caller.school_id, "id": cast.id, "create_time": now(), "body": cast}
            await db.execute(insert(casts), row)
        return await read_cast(db, caller, cast.id)


async def _get(database: Database, caller: Person, request: GetCastRequest) -> Cast:
    async with database.read() as db:
        return await read_cast(db, caller, request.cast_id)


async def _list(database: Database, caller: Person, request: ListCastsRequest) -> ListCastsResponse:
    query = select(casts).where(casts.c.school_id == caller.school_id, casts.c.body.is_not(None))
    async with database.read() as db:
        rows, token = await newest_first(db, casts, query, request.page_size, request.page_token)
    return ListCastsResponse(casts=[row.body for row in rows], next_page_token=token)


async def _delete(database: Database, caller: Person, request: DeleteCastRequest) -> Empty:
    async with database.write(caller.school_id, request.cast_id) as db:
        result = await db.execute(update(casts).where(_row(caller, request.cast_id)).values(body=None))
    if not result.rowcount:
        raise not_found("cast")
    return Empty()


async def serve_casts(mesh: Mesh) -> None:
    database = mesh.part(Database)
    await mesh.answer(CreateCastRequest, partial(_create, database))
    await mesh.answer(GetCastRequest, partial(_get, database))
    await mesh.answer(ListCastsRequest, partial(_list, database))
    await mesh.answer(DeleteCastRequest, partial(_delete, database))
