"""What a teacher does to share a class."""

import secrets
import time

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.mesh import Mesh
from classmesh.room.audience import private_chat_id
from classmesh.room.log import RoomLog, Rooms
from classmesh.v1.common_pb2 import Person
from classmesh.v1.room_pb2 import Room
from classmesh.v1.sharing_service_pb2 import (
    GetPrivateChatRequest,
    GetShareRequest,
    Share,
    ShareRoomRequest,
    StopSharingRequest,
)
from classmesh_school.tables import shares
from classmesh_school.typed import CODE_DIGITS

_CODE_LIFE_S = 4 * 3600


class Shares:
    def __init__(self, mesh: Mesh) -> None:
        self._database = mesh.part(Database)
        self._rooms = mesh.part(Rooms)

    async def share(self, caller: Person, request: ShareRoomRequest) -> Share:
        log = await self._hosted(caller, request.room_id)
        if log.state.ended:
            raise ClassmeshError(Code.FAILED_PRECONDITION, "CLASS_ENDED", "This class has ended.")
        now = int(time.time())
        async with self._database.write("shares") as db:
            await db.execute(delete(shares).where(shares.c.expire_time <= now))
            while not (share := await _share_of(db, log)).code:
                code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
                if not await db.scalar(select(shares.c.code).filter_by(code=code)):
                    row = {"code": code, "salt": secrets.token_bytes(32), "expire_time": now + _CODE_LIFE_S}
                    await db.execute(insert(shares).values(**_key(log), **row))
        return share

    async def get(self, caller: Person, request: GetShareRequest) -> Share:
        log = await self._hosted(caller, request.room_id)
        async with self._database.read() as db:
            return await _share_of(db, log)

    async def stop(self, caller: Person, request: StopSharingRequest) -> Share:
        log = await self._hosted(caller, request.room_id)
        async with self._database.write("shares") as db:
            await db.execute(delete(shares).filter_by(**_key(log)))
        return Share(room_id=log.room_id)

    async def private_chat(self, caller: Person, request: GetPrivateChatRequest) -> Room:
        chat_id = private_chat_id(caller.school_id, request.room_id, request.person_id)
        return (await self._rooms.entered(caller, chat_id)).state.room

    async def _hosted(self, caller: Person, room_id: str) -> RoomLog:
        log = await self._rooms.entered(caller, room_id)
        if log.state.room.host_id != caller.id:
            message = "Only the person who started the class can do that."
            raise ClassmeshError(Code.PERMISSION_DENIED, "HOST_ONLY", message)
        if log.state.room.parent_room_id:
            raise ClassmeshError(Code.FAILED_PRECONDITION, "PRIVATE_CHAT", "A private chat cannot be shared.")
        return log


def _key(log: RoomLog) -> dict[str, str]:
    return {"school_id": log.school_id, "room_id": log.room_id}


async def _share_of(db: AsyncConnection, log: RoomLog) -> Share:
    share = Share(room_id=log.room_id)
    query = select(shares).filter_by(**_key(log)).where(shares.c.expire_time > int(time.time()))
    if row := (await db.execute(query)).first():
        share.code, share.expire_time.seconds = row.code, row.expire_time
    return share
