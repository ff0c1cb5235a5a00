"""Turns a join code and a name into a guest."""

import hmac
import time
from typing import Any

from sqlalchemy import Row, delete, insert, select

from classmesh.bus.v1.school_pb2 import AdmitRequest
from classmesh.platform.allowance import Allowance
from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.identity import GUEST_LIFE_S, new_id, system
from classmesh.platform.mesh import Mesh
from classmesh.room.audience import removed
from classmesh.room.log import Rooms, removed_error
from classmesh.room.state import RoomState
from classmesh.v1.common_pb2 import Person
from classmesh.v1.room_pb2 import RoomEvent
from classmesh.v1.room_service_pb2 import UpdateMemberRequest
from classmesh.v1.sharing_service_pb2 import Guest, JoinRoomRequest
from classmesh_school.people import digest, guest_with
from classmesh_school.tables import guests, shares
from classmesh_school.typed import answers_to, code_in, name_in, told_apart

_SHORTEST_REQUEST_ID = 16


class Joining:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._database = mesh.part(Database)
        # Enough for sixty pupils behind one address to get it wrong about twice each. Someone who
        # guesses for all the life of a code tries 7,320 of a hundred million.
        self._wrong_codes = Allowance(burst=120, every_s=2)

    async def admit(self, _: Person, request: AdmitRequest) -> Guest:
        share = await self._share(code_in(request.join.code), request.address)
        state = (await self._mesh.part(Rooms).entered(system(share.school_id), share.room_id)).state
        guest = await self._returning(request, state)
        if state.ended:
            if guest:
                return guest
            raise ClassmeshError(Code.FAILED_PRECONDITION, "CLASS_ENDED", "This class has ended.")
        guest = guest or await self._new(request.join, share, state)
        try:
            entry = UpdateMemberRequest(request_id="join", room_id=share.room_id)
            await self._mesh.call(guest.person, entry, RoomEvent)
        except ClassmeshError as error:
            if error.reason == "CLASS_FULL":
                async with self._database.write(share.school_id, share.room_id) as db:
                    await db.execute(delete(guests).filter_by(digest=digest(guest.token)))
            raise
        return guest

    async def _share(self, code: str, address: str) -> Row[Any]:
        query = select(shares).where(shares.c.code == code, shares.c.expire_time > int(time.time()))
        async with self._database.read() as db:
            share = (await db.execute(query)).first()
        # The right code is refused too, or the refusal would not slow a guesser at all.
        if self._wrong_codes.used_up(address):
            message = "Too many wrong codes have come from this network. Wait a minute, then try again."
            raise ClassmeshError(Code.RESOURCE_EXHAUSTED, "TOO_MANY_CODES", message, retryable=True)
        if share is None:
            self._wrong_codes.spend(address)
            message = (
                "No class has that code. Check the one on the screen, or ask your teacher for a new one."
            )
            raise ClassmeshError(Code.NOT_FOUND, "CODE_NOT_FOUND", message)
        return share

    async def _returning(self, request: AdmitRequest, state: RoomState) -> Guest | None:
        """The guest that this browser already is, unless another pupil has taken over the device."""
        if not (token := request.held_tokens.get(state.room.id)):
            return None
        async with self._database.read() as db:
            person = await guest_with(db, token)
        if person is None or person.guest_room_id != state.room.id:
            return None
        if removed(state, person):
            raise removed_error()
        # A new name is no way out of being muted.
        muted = person.id in state.members and state.members[person.id].muted
        name = request.join.name
        return (
            Guest(person=person, token=token) if muted or not name or answers_to(person.name, name) else None
        )

    async def _new(self, join: JoinRoomRequest, share: Row[Any], state: RoomState) -> Guest:
        name = name_in(join.name)
        if len(join.request_id) < _SHORTEST_REQUEST_ID:
            message = (
                f"To join, a request id must be random, with at least {_SHORTEST_REQUEST_ID} characters."
            )
            raise invalid("BAD_REQUEST_ID", message)
        token = hmac.digest(share.salt, f"{name}\0{join.request_id}".encode(), "sha256").hex()
        room = {"school_id": share.school_id, "room_id": share.room_id}
        async with self._database.write(share.school_id, share.room_id) as db:
            while (person := await guest_with(db, token)) is None:
                taken = await db.scalars(select(guests.c.name).filter_by(**room))
                await db.execute(
                    insert(guests).values(
                        **room,
                        digest=digest(token),
                        lesson_id=state.room.lesson_id,
                        id=new_id(),
                        name=told_apart(name, taken),
                        expire_time=int(time.time()) + GUEST_LIFE_S,
                    )
                )
        return Guest(person=person, token=token)
