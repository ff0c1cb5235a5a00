"""A room's log, and its fold. Sealed epochs are in storage, and the open one is in JetStream."""

import asyncio
import time
from bisect import bisect_right
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from weakref import WeakValueDictionary

from cachetools import TTLCache
from nats.aio.msg import Msg

from classmesh.bus.v1.rooms_pb2 import History, ReadHistoryRequest
from classmesh.platform import metrics, topology
from classmesh.platform.bus import LostRace, bus_unavailable
from classmesh.platform.envelope import header
from classmesh.platform.errors import ClassmeshError, Code, not_found
from classmesh.platform.identity import checked_id, system
from classmesh.platform.mesh import Mesh
from classmesh.platform.streams import Stored, Stream
from classmesh.platform.tasks import Tasks
from classmesh.platform.telemetry import span, traceparent
from classmesh.room.audience import admitted, removed
from classmesh.room.cursor import Cursor
from classmesh.room.fold import fold
from classmesh.room.state import RoomState
from classmesh.v1.common_pb2 import Person
from classmesh.v1.room_pb2 import RoomEvent

# A log that has not been read for this long asks storage first. Seals stay on the bus much longer, so within
# this time a log that is behind either reads the seal or fails the sequence check against it.
TRUSTED_S = 600.0
# A follower looks this often even if it hears nothing, since the word that there is more can be lost.
_POLL_S = 3.0
_KEPT_S = 600.0
_FORGET_S = 5.0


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
        self.epoch = 1
        self._mesh = mesh
        self._bus = mesh.bus
        self._stream = Stream(mesh.bus, topology.ROOMS)
        self._trusted_until = 0.0
        self._sequence = 0
        self._control_sequence = 0
        self._reading = asyncio.Lock()
        self._watchers: set[asyncio.Event] = set()
        self._following = AsyncExitStack()

    async def catch_up(self, until: int | None = None) -> None:
        """Reads to the end of the log, or only as far as the stream sequence `until`."""
        async with self._reading:
            if time.time() > self._trusted_until:
                await self._recall()
            while until is None or self._sequence < until:
                asked_at, subject = time.time(), self._subject(topology.ANY)
                if not (stored := await self._stream.next(subject, self._sequence)):
                    self._trusted_until = asked_at + TRUSTED_S
                    return
                await self._take(stored)

    async def append(self, event: RoomEvent) -> None:
        """Logs a cue, a summary or a turn's ending. The fold ignores those that come too late."""
        if event.WhichOneof("kind") in ("speech", "action", "summarized"):
            await self._append("cue", event, None)
        else:
            await self.decide(lambda: [event])

    async def append_decided(self, event: RoomEvent) -> None:
        """Logs an event decided from `state`, and folds it in. Raises LostRace if `state` was stale."""
        place = Cursor(self.epoch, await self._append("control", event, self._control_sequence))
        await self.catch_up(place.sequence)
        if not self.has_read(place):
            # The stream has a new leader, which is still catching up.
            raise bus_unavailable()

    async def decide(self, decided: Callable[[], list[RoomEvent]]) -> None:
        """Appends what `decided` makes of the state, and asks it again each time that it loses the race."""
        async with self._deciding:
            if time.time() > self._trusted_until:
                await self.catch_up()
            while True:
                try:
                    for event in decided():
                        known = self.epoch, self._control_sequence
                        await self.append_decided(event)
                    return
                except LostRace:
                    await self.catch_up()
                    if known == (self.epoch, self._control_sequence):
                        # The bus has lost what was read from it. Trying again at once would never end.
                        raise bus_unavailable() from None

    def has_read(self, cursor: Cursor) -> bool:
        return (self.epoch, self._sequence) >= cursor

    def index_after(self, cursor: str) -> int:
        return bisect_right(self.events, Cursor.read(cursor), key=lambda event: Cursor.read(event.cursor))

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
        return topology.room_subject(self.school_id, self.room_id, self.epoch, lane)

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

    async def _take(self, stored: Stored) -> None:
        event = RoomEvent.FromString(stored.data)
        event.cursor = str(Cursor(self.epoch, stored.sequence))
        if event.rested.event_count > len(self.events):
            # The events before the seal were purged before they could be read here.
            await self._recall()
        if Cursor.read(event.cursor).epoch == self.epoch:
            if stored.subject.endswith(".control"):
                self._control_sequence = stored.sequence
            self._fold(event)
        self._sequence = stored.sequence

    async def _recall(self) -> None:
        """Reads from storage whatever has been sealed since the last event here."""
        asked_at, history, events = time.time(), History(more=True), list[RoomEvent]()
        while history.more:
            cursor = (events or self.events or [RoomEvent()])[-1].cursor
            request = ReadHistoryRequest(room_id=self.room_id, cursor=cursor)
            history = await self._mesh.call(system(self.school_id), request, History)
            events += history.events
        for event in events:
            self._fold(event)
        self._trusted_until = asked_at + TRUSTED_S

    def _fold(self, event: RoomEvent) -> None:
        if event.HasField("rested"):
            self.epoch, self._control_sequence = Cursor.read(event.cursor).epoch + 1, 0
        if fold(self.state, event):
            self.events.append(event)
            if event.request_id:
                self.by_request[event.sender_id, event.request_id] = event
            for watcher in self._watchers:
                watcher.set()


class Rooms:
    """The logs that this process has read lately. Any of them can be dropped and read again."""

    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._in_use: WeakValueDictionary[tuple[str, str], RoomLog] = WeakValueDictionary()
        self._recent: TTLCache[tuple[str, str], RoomLog] = TTLCache(maxsize=2000, ttl=_KEPT_S)
        mesh.tasks.repeat(self._forget, _FORGET_S)

    async def _forget(self) -> None:
        # Left alone, the cache would keep the day's last classes until it is next written to.
        self._recent.expire()
        metrics.ROOMS_IN_MEMORY.set(len(self._in_use))

    def in_memory(self) -> list[RoomLog]:
        """Looking at them this way does not keep them."""
        return list(self._in_use.values())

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


def behind_error() -> ClassmeshError:
    """One server of a cluster can tell of an event a moment before the stream's leader has it."""
    return ClassmeshError(Code.ABORTED, "LOG_BEHIND", "The class's log is not up to date yet.")


def removed_error() -> ClassmeshError:
    return ClassmeshError(Code.PERMISSION_DENIED, "REMOVED", "Your teacher has removed you from this class.")
