"""Work that failed on every try, as platform.workers leaves it."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import datetime

import nats.js.errors

from classmesh.bus.v1.rooms_pb2 import WakeRoom
from classmesh.platform import topology
from classmesh.platform.bus import bus_errors
from classmesh.platform.identity import system
from classmesh.platform.mesh import Mesh
from classmesh.v1.room_pb2 import RoomEvent


@dataclass(frozen=True)
class DeadLetter:
    id: int
    time: datetime | None
    school_id: str
    consumer: str
    subject: str
    reason: str
    headers: dict[str, str]
    data: bytes


async def dead_letters(mesh: Mesh) -> AsyncIterator[DeadLetter]:
    """Oldest first. Those that arrive meanwhile are left out, so retrying them all comes to an end."""
    jetstream, after = mesh.bus.jetstream, 0
    with bus_errors():
        newest = (await jetstream.stream_info(topology.DEAD)).state.last_seq
        while True:
            try:
                stored = await jetstream.get_msg(topology.DEAD, after + 1, "dead.>", next=True)
            except nats.js.errors.NotFoundError:
                return
            if (after := stored.seq or 0) > newest:
                return
            _, school_id, consumer = (stored.subject or "").split(".", 2)
            headers = dict(stored.headers or {})
            subject, reason = headers.pop("Classmesh-Subject"), headers.pop("Classmesh-Reason")
            yield DeadLetter(
                after, stored.time, school_id, consumer, subject, reason, headers, stored.data or b""
            )


async def retry(mesh: Mesh, letter: DeadLetter) -> None:
    """Queues the work again, and only then removes the letter."""
    key = f"dead.{letter.id}"
    with bus_errors():
        if letter.consumer == topology.DIRECTOR.name:
            # The event is still in its room's log, where sending it again would double it.
            wake = WakeRoom(room_id=letter.subject.split(".")[2], event=RoomEvent.FromString(letter.data))
            await mesh.bus.enqueue(system(letter.school_id), wake, key=key)
        else:
            await mesh.bus.jetstream.publish(
                letter.subject, letter.data, headers=letter.headers | {"Nats-Msg-Id": key}
            )
        await mesh.bus.jetstream.delete_msg(topology.DEAD, letter.id)
