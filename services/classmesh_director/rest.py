"""Puts idle rooms to rest, so that they cost the bus nothing.

    seal the epoch ─▶ commit its events to storage ─▶ purge all but the seal ─▶ much later, purge the seal

Any replica can take any step again. The seal stays for a while so that a replica which has not seen it cannot
append to the old epoch: see RoomLog.
"""

import asyncio
import time

from google.protobuf.empty_pb2 import Empty

from classmesh.bus.v1.rooms_pb2 import RestRoomsRequest, RestRoomsResponse, SaveHistoryRequest
from classmesh.platform import topology
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.identity import system
from classmesh.platform.mesh import Mesh
from classmesh.platform.streams import Stream
from classmesh.platform.telemetry import log as logger
from classmesh.room.cursor import Cursor
from classmesh.room.log import TRUSTED_S, RoomLog, Rooms
from classmesh.v1.common_pb2 import Person
from classmesh.v1.room_pb2 import Rested, RoomEvent
from classmesh_director.floor import decide

IDLE_S = 1800.0
SWEEP_S = 120.0
SEAL_KEPT_S = 6 * TRUSTED_S
_BATCH = 200
_AT_ONCE = 8


class Rest:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._stream = Stream(mesh.bus, topology.ROOMS)

    async def on_request(self, _: Person, request: RestRoomsRequest) -> RestRoomsResponse:
        return RestRoomsResponse(busy_count=await self.sweep(request.idle_seconds))

    async def sweep(self, idle_s: float = IDLE_S) -> int:
        """Returns how many idle rooms could not be put to rest, as when an agent is speaking."""
        counts: dict[tuple[str, str, int], int] = {}
        for subject, count in (
            await self._stream.subjects(topology.room_subject(*[topology.ANY] * 4))
        ).items():
            _, school_id, room_id, epoch, _ = subject.split(".")
            key = school_id, room_id, int(epoch)
            counts[key] = counts.get(key, 0) + count
        epochs, busy = iter(sorted(counts.items())), 0

        async def work() -> None:
            nonlocal busy
            for key, count in epochs:
                try:
                    done = await self._visit(*key, count, idle_s)
                except ClassmeshError as error:
                    logger.warning("a room could not be put to rest", reason=error.reason)
                    done = False
                busy += not done

        await asyncio.gather(*(work() for _ in range(_AT_ONCE)))
        return busy

    async def _visit(self, school_id: str, room_id: str, epoch: int, count: int, idle_s: float) -> bool:
        everything = topology.room_subject(school_id, room_id, epoch, topology.ANY)
        stored = await self._stream.last(topology.room_subject(school_id, room_id, epoch, "control"))
        last = RoomEvent.FromString(stored.data if stored else b"")
        age = time.time() - last.time.ToMilliseconds() / 1000
        # A lone seal means that the purge has happened, and so has the commit.
        if count == 1 and last.HasField("rested"):
            if age > SEAL_KEPT_S:
                await self._stream.purge(everything)
            return True
        if idle_s and age < idle_s:
            return True
        log = self._mesh.part(Rooms).log(school_id, room_id)
        await log.catch_up()
        sealed = log.epoch > epoch
        await log.decide(lambda: _seal(log, epoch))
        if log.state.room.id and log.epoch == epoch:
            return False
        if seal := await self._commit(log, epoch):
            await self._stream.purge(everything, before=seal)
        if (sealed or not log.state.room.id) and age > SEAL_KEPT_S:
            # What came after the seal, or after the room was deleted, counts for nothing.
            await self._stream.purge(everything)
        return True

    async def _commit(self, log: RoomLog, epoch: int) -> int:
        """Returns the sequence of the epoch's seal."""
        events = [event for event in log.events if Cursor.read(event.cursor).epoch == epoch]
        for start in range(0, len(events), _BATCH):
            batch = events[start : start + _BATCH]
            request = SaveHistoryRequest(
                room_id=log.room_id, lesson_id=log.state.room.lesson_id, events=batch
            )
            await self._mesh.call(system(log.school_id), request, Empty)
        return Cursor.read(events[-1].cursor).sequence if events else 0


def _seal(log: RoomLog, epoch: int) -> list[RoomEvent]:
    """Nobody may be speaking, and nothing left to decide, since the purge takes the room's wake-ups."""
    if log.epoch != epoch or not log.state.room.id or log.state.floor or decide(log.state, []):
        return []
    return [RoomEvent(rested=Rested(event_count=len(log.events)))]
