"""Gets the rooms' logs off the bus and into the database, where a backup finds them."""

import asyncio
import time

from classmesh.bus.v1.rooms_pb2 import RestRoomsRequest, RestRoomsResponse
from classmesh.platform import topology
from classmesh.platform.identity import NO_SCHOOL, system
from classmesh.platform.mesh import Mesh, connected, running
from classmesh.platform.settings import Settings
from classmesh.platform.streams import Stream
from classmesh.v1.room_pb2 import RoomEvent

_WAIT_S = 45
# Enough to finish an answer that was under way, since a room cannot rest in the middle of one.
_CLASS_SERVICES = ("school", "storage", "media", "action", "agent", "director")


async def open_epochs(mesh: Mesh) -> set[str]:
    """The control subjects of the logs that are not wholly in storage."""
    stream = Stream(mesh.bus, topology.ROOMS)
    counts = await stream.subjects(topology.room_subject(topology.ANY, topology.ANY, topology.ANY, "control"))

    async def lone_seal(subject: str) -> bool:
        last = await stream.last(subject)
        return last is None or RoomEvent.FromString(last.data).HasField("rested")

    return {subject for subject, count in counts.items() if count > 1 or not await lone_seal(subject)}


async def rest_rooms(settings: Settings) -> int:
    """Returns how many classes had somebody speaking throughout, and so have events on the bus alone."""
    async with connected(settings) as mesh:
        if not (waiting := await open_epochs(mesh)):
            return 0
        if await mesh.answering("director"):
            return await _rest(mesh, waiting)
    async with running(settings, _CLASS_SERVICES) as mesh:
        return await _rest(mesh, waiting)


async def _rest(mesh: Mesh, waiting: set[str]) -> int:
    give_up, pause = time.monotonic() + _WAIT_S, 0.1
    while True:
        reply = await mesh.call(system(NO_SCHOOL), RestRoomsRequest(idle_seconds=0), RestRoomsResponse)
        # An epoch that has begun since holds nothing from before the backup.
        waiting = waiting & await open_epochs(mesh) if reply.busy_count else set()
        if not waiting or time.monotonic() > give_up:
            return len(waiting)
        await asyncio.sleep(pause := min(pause * 2, 2))
