"""Opens rooms, and logs what their members send."""

from typing import Any

from cachetools import TTLCache
from google.protobuf.empty_pb2 import Empty

from classmesh.bus.v1.rooms_pb2 import SaveRoomRequest
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.identity import id_for_request
from classmesh.platform.lessons import Lessons
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Models
from classmesh.room.audience import as_seen_by, private_chat_id
from classmesh.room.log import RoomLog, Rooms
from classmesh.v1.common_pb2 import Person
from classmesh.v1.room_pb2 import Room, RoomEvent
from classmesh.v1.room_service_pb2 import AskRequest, CreateRoomRequest, SendBeatRequest
from classmesh_director.inputs import checked
from classmesh_director.inputs.conduct import checked_settings
from classmesh_director.inputs.scope import Scope

# What one member other than the host may send in ten seconds. Quick drawing stays well under it.
_INPUTS = 60


class Door:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._rooms = mesh.part(Rooms)
        self._sent: TTLCache[tuple[str, str], list[int]] = TTLCache(maxsize=100_000, ttl=10)

    async def create_room(self, caller: Person, request: CreateRoomRequest) -> Room:
        settings = checked_settings(request.settings)
        room = Room(host_id=caller.id, lesson_id=request.lesson_id)
        room.create_time.GetCurrentTime()
        if request.parent_room_id:
            parent = await self._rooms.class_of(await self._rooms.entered(caller, request.parent_room_id))
            room.id = private_chat_id(caller.school_id, parent.room_id, caller.id)
            room.lesson_id, room.parent_room_id = parent.state.room.lesson_id, parent.room_id
        else:
            room.id = id_for_request(caller, "room", request.request_id)
            room = await self._mesh.call(caller, SaveRoomRequest(room=room), Room)
        log = self._rooms.log(caller.school_id, room.id)

        def events() -> list[RoomEvent]:
            opening = [RoomEvent(opened=room)]
            if settings.ByteSize() and not room.parent_room_id:
                opening.append(RoomEvent(settings_changed=settings))
            return opening[len(log.events) :]

        await log.decide(events)
        return log.state.room

    async def take_input(self, caller: Person, request: Any) -> RoomEvent:
        log = await self._rooms.entered(caller, request.room_id)
        scope, key = await self._scope(log, caller), (caller.id, request.request_id)
        if not scope.hosting or caller.guest_room_id:
            self._count(log, caller)
        if (
            isinstance(request, AskRequest)
            and log.state.room.parent_room_id
            and not request.HasField("position")
        ):
            request.position.CopyFrom((await self._rooms.class_of(log)).state.position)
        await log.decide(lambda: [] if key in log.by_request else [checked(scope, request)])
        return as_seen_by(caller, log.state, log.by_request[key]) or RoomEvent()

    async def send_beat(self, caller: Person, request: SendBeatRequest) -> Empty:
        log = await self._rooms.entered(caller, request.room_id)
        (await self._scope(log, caller)).require_host()
        await self._mesh.bus.announce(caller.school_id, RoomEvent(beat=request.beat), log.room_id)
        return Empty()

    async def _scope(self, log: RoomLog, caller: Person) -> Scope:
        lesson = await self._mesh.part(Lessons).get(caller.school_id, log.state.room.lesson_id)
        scope = Scope(log.state, lesson, caller, await self._mesh.part(Models).connected(caller.school_id))
        if log.state.room.parent_room_id:
            Scope((await self._rooms.class_of(log)).state, lesson, caller, scope.has_model).require_live()
        return scope

    def _count(self, log: RoomLog, caller: Person) -> None:
        count = self._sent.setdefault((log.room_id, caller.id), [0])
        count[0] += 1
        if count[0] > _INPUTS:
            message = "That is too much at once. Wait a few seconds."
            raise ClassmeshError(Code.RESOURCE_EXHAUSTED, "TOO_FAST", message, retryable=True)
