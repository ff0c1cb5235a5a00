"""A room's log in JetStream, with its fold kept up to date in memory."""

import asyncio
import base64
import json
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from weakref import WeakValueDictionary

import nats.errors
from cachetools import TTLCache
from nats.aio.msg import Msg
from nats.js.api import AckPolicy, ConsumerConfig, DeliverPolicy

from classmesh.platform import topology
from classmesh.platform.bus import LostRace, bus_errors, bus_unavailable
from classmesh.platform.envelope import header
from classmesh.platform.errors import ClassmeshError, Code, invalid, not_found
from classmesh.platform.identity import checked_id, system
from classmesh.platform.mesh import Mesh
from classmesh.platform.tasks import Tasks
from classmesh.platform.telemetry import span, traceparent
from classmesh.room.audience import admitted, removed
from classmesh.room.fold import fold
from classmesh.room.state import RoomState
from classmesh.v1.common_pb2 import Person
from classmesh.v1.room_pb2 import RoomEvent

_EPOCH = 1
_NO_MESSAGE = 10037
# Single reads are cheapest for a few events. Past this many, a passing consumer reads the rest in bulk.
_SINGLE_READS = 64
# A follower looks this often even if it hears nothing, since the word that there is more can be lost.
_POLL_S = 3.0


class RoomLog:
    def __init__(self, mesh: Mesh, school_id: str, room_id: str) -> None:
        self.school_id = school_id
        self.room_id = room_id
        self.state = RoomState()
        # The events that count, in order, each with its cursor.
        self.events: list[RoomEvent] = []
        # By sender and request id.
        self.by_request: dict[tuple[str, str], RoomEvent] = {}
        # Held by whoever in this process is deciding what to append, so that they do not race each other.
        self._deciding = asyncio.Lock()
        self._bus = mesh.bus
        self._sequence = 0
        self._control_sequence = 0
        self._reading = asyncio.Lock()
        self._watchers: set[asyncio.Event] = set()
        self._following = AsyncExitStack()

    async def catch_up(self, until: int | None = None) -> None:
        """Reads to the end of the log, or only as far as the stream sequence `until`."""
        async with self._reading:
            with bus_errors():
                for _ in range(_SINGLE_READS):
                    if (until is not None and self._sequence >= until) or not await self._read_one():
                        return
                await self._read_rest()

    async def append(self, event: RoomEvent) -> None:
        """Logs a cue, a summary or a turn's ending. The fold ignores those that come too late."""
        lane = "cue" if event.WhichOneof("kind") in ("speech", "action", "summarized") else "control"
        await self._append(lane, event, None)

    async def append_decided(self, event: RoomEvent) -> None:
        """Logs an event decided from `state`, and folds it in. Raises LostRace if `state` was stale."""
        sequence = await self._append("control", event, self._control_sequence)
        event.cursor = _cursor(sequence)
        await self.catch_up(sequence)

    async def decide(self, decided: Callable[[], list[RoomEvent]]) -> None:
        """Appends what `decided` makes of the state, and asks it again each time that it loses the race."""
        async with self._deciding:
            while True:
                try:
                    for event in decided():
                        await self.append_decided(event)
                    return
                except LostRace:
                    await self.catch_up()

    def index_after(self, cursor: str) -> int:
        epoch, _, sequence = cursor.partition(".")
        if cursor and not (
            epoch == str(_EPOCH) and sequence.isascii() and sequence.isdigit() and len(cursor) < 24
        ):
            raise invalid("BAD_CURSOR", "That cursor did not come from this room.")
        index, after = len(self.events), int(sequence or 0)
        while index and int(self.events[index - 1].cursor.partition(".")[2]) > after:
            index -= 1
        return index

    @asynccontextmanager
    async def followed(self) -> AsyncIterator[asyncio.Event]:
        """Keeps the log up to date for the length of the block. The event is set on each change."""
        changed = asyncio.Event()
        self._watchers.add(changed)
        try:
            if len(self._watchers) == 1:
                await self._follow()
            yield changed
        finally:
            self._watchers.remove(changed)
            if not self._watchers:
                await self._following.pop_all().aclose()

    async def _follow(self) -> None:
        tasks = Tasks()

        def stored(notice: Msg) -> None:
            tasks.spawn(self.catch_up(int(header(notice, "Nats-Sequence"))))

        async def poll() -> None:
            while True:
                await asyncio.sleep(_POLL_S)
                with suppress(ClassmeshError):
                    await self.catch_up()

        tasks.spawn(poll())
        self._following.push_async_callback(tasks.close)
        subject = topology.stored_subject(self.school_id, self.room_id)
        await self._following.enter_async_context(self._bus.subscribed(subject, stored))

    def _subject(self, lane: str) -> str:
        return topology.room_subject(self.school_id, self.room_id, _EPOCH, lane)

    async def _append(self, lane: str, event: RoomEvent, after: int | None) -> int:
        event.time.GetCurrentTime()
        # An event that names a trace joins it, and so does all the work that it sets off.
        with (
            span(f"log {event.WhichOneof('kind')}", parent=event.traceparent)
            if event.traceparent
            else nullcontext()
        ):
            event.traceparent = traceparent()
            stored = await self._bus.append(self._subject(lane), system(self.school_id), event, after=after)
        return stored.seq

    async def _read_one(self) -> bool:
        # The stream's leader answers this, so unlike a direct get it is never stale.
        request = json.dumps({"seq": self._sequence + 1, "next_by_subj": self._subject(topology.ANY)})
        reply = await self._bus.client.request(
            f"$JS.API.STREAM.MSG.GET.{topology.ROOMS}", request.encode(), 5
        )
        found = json.loads(reply.data)
        if error := found.get("error"):
            if error.get("err_code") == _NO_MESSAGE:
                return False
            raise bus_unavailable()
        message = found["message"]
        self._fold(message["seq"], message["subject"], base64.b64decode(message["data"]))
        return True

    async def _read_rest(self) -> None:
        config = ConsumerConfig(
            deliver_policy=DeliverPolicy.BY_START_SEQUENCE,
            opt_start_seq=self._sequence + 1,
            ack_policy=AckPolicy.NONE,
            inactive_threshold=5,
            mem_storage=True,
            num_replicas=1,
        )
        reader = await self._bus.jetstream.pull_subscribe(
            self._subject(topology.ANY), stream=topology.ROOMS, config=config
        )
        try:
            pending = (await reader.consumer_info()).num_pending
            while pending:
                for message in await reader.fetch(min(pending, 500)):
                    self._fold(message.metadata.sequence.stream, message.subject, message.data)
                    pending -= 1
        finally:
            with suppress(nats.errors.Error):
                await reader.unsubscribe()

    def _fold(self, sequence: int, subject: str, data: bytes) -> None:
        self._sequence = sequence
        if subject.endswith(".control"):
            self._control_sequence = sequence
        event = RoomEvent.FromString(data)
        event.cursor = _cursor(sequence)
        if fold(self.state, event):
            self.events.append(event)
            if event.request_id:
                self.by_request[event.sender_id, event.request_id] = event
            for watcher in self._watchers:
                watcher.set()


def _cursor(sequence: int) -> str:
    return f"{_EPOCH}.{sequence}"


class Rooms:
    """The logs that this process has read lately. Any of them can be dropped and read again."""

    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._in_use: WeakValueDictionary[tuple[str, str], RoomLog] = WeakValueDictionary()
        self._recent: TTLCache[tuple[str, str], RoomLog] = TTLCache(maxsize=2000, ttl=600)

    def log(self, school_id: str, room_id: str) -> RoomLog:
        key = school_id, checked_id(room_id, "room")
        log = self._in_use.get(key) or RoomLog(self._mesh, *key)
        self._in_use[key] = self._recent[key] = log
        return log

    async def entered(self, caller: Person, room_id: str) -> RoomLog:
        """The up-to-date log of a room that the caller may be in."""
        log = self.log(caller.school_id, room_id)
        await log.catch_up()
        if not admitted(log.state, caller):
            raise not_found("room")
        if removed((await self.class_of(log)).state, caller):
            raise removed_error()
        return log

    async def class_of(self, log: RoomLog) -> RoomLog:
        """The up-to-date log of a private chat's class, or else the log itself."""
        if not log.state.room.parent_room_id:
            return log
        parent = self.log(log.school_id, log.state.room.parent_room_id)
        await parent.catch_up()
        return parent


def removed_error() -> ClassmeshError:
    return ClassmeshError(Code.PERMISSION_DENIED, "REMOVED", "Your teacher has removed you from this class.")
