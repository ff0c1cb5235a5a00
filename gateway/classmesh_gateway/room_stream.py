"""A room's events for one member. Each reads the shared log at its own pace, and holds up nobody."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from google.protobuf.message import Message

from classmesh.platform.errors import ClassmeshError, invalid
from classmesh.platform.mesh import Mesh
from classmesh.platform.tasks import Tasks
from classmesh.room.audience import as_seen_by, removed
from classmesh.room.log import RoomLog, Rooms, removed_error
from classmesh.v1.common_pb2 import Person
from classmesh.v1.room_pb2 import Beat, CaughtUp, RoomEvent
from classmesh.v1.room_service_pb2 import AttendRequest, WatchRoomRequest

# A player beats every two seconds, so an older beat is from one that has gone.
_BEAT_LIFE_S = 5.0


@dataclass(eq=False)
class _Reader:
    caller: Person
    log: RoomLog
    index: int
    changed: asyncio.Event
    # Events that are not logged. A reader that falls this far behind loses the oldest.
    fleeting: deque[RoomEvent] = field(default_factory=lambda: deque(maxlen=256))
    # The latest beat, and when it came.
    beat: tuple[Beat, float] | None = None

    def learn_from(self, others: Iterable["_Reader"]) -> None:
        """Takes over the beat that others have had, so that a newcomer need not wait for the next."""
        known = [other.beat for other in others if other.beat]
        if self.beat or not known:
            return
        beat, came = max(known, key=lambda each: each[1])
        if (age := time.monotonic() - came) < _BEAT_LIFE_S:
            event = RoomEvent(beat=beat)
            if beat.playing:
                event.beat.elapsed_ms += round(age * 1000 * (beat.speed or 1))
            self.fleeting.append(event)

    def add(self, event: RoomEvent) -> None:
        if event.HasField("beat"):
            self.beat = event.beat, time.monotonic()
        self.fleeting.append(event)
        self.changed.set()

    async def events(self) -> AsyncGenerator[RoomEvent]:
        log, live = self.log, False
        while True:
            self.changed.clear()
            while self.index < len(log.events):
                if removed(log.state, self.caller):
                    raise removed_error()
                self.index += 1
                if seen := as_seen_by(self.caller, log.state, log.events[self.index - 1]):
                    yield seen
            if not live:
                live = True
                yield RoomEvent(cursor=log.events[-1].cursor, caught_up=CaughtUp())
            elif not self.fleeting:
                await self.changed.wait()
            elif (turn_id := self.fleeting[0].turn_id) and turn_id not in log.state.turns:
                # The delta has overtaken the word of its grant.
                await log.catch_up()
                if turn_id not in log.state.turns:
                    self.fleeting.popleft()
            else:
                event = self.fleeting.popleft()
                if not turn_id or log.state.writing(turn_id):
                    yield event


class RoomStreams:
    def __init__(self, mesh: Mesh, act: Callable[[Person, Message], Awaitable[Message]]) -> None:
        self._mesh = mesh
        self._rooms = mesh.part(Rooms)
        self._act = act
        self._readers: dict[tuple[str, str], set[_Reader]] = {}

    async def watch(self, caller: Person, request: WatchRoomRequest) -> AsyncGenerator[RoomEvent]:
        async with self._reading(caller, request) as reader:
            async for event in reader.events():
                yield event

    async def attend(
        self, caller: Person, requests: AsyncIterator[AttendRequest]
    ) -> AsyncGenerator[RoomEvent]:
        first = await anext(requests, AttendRequest())
        if not first.HasField("watch"):
            raise invalid("WATCH_FIRST", "The first message of Attend must be watch.")
        actions = Tasks()
        async with self._reading(caller, first.watch) as reader:
            actions.spawn(self._take_actions(caller, requests, reader))
            try:
                async for event in reader.events():
                    yield event
            finally:
                await actions.close()

    async def _take_actions(
        self, caller: Person, requests: AsyncIterator[AttendRequest], reader: _Reader
    ) -> None:
        async for request in requests:
            kind = request.WhichOneof("kind")
            if kind in (None, "watch"):
                reader.add(
                    RoomEvent(problem=invalid("NOT_AN_ACTION", "Only actions may follow watch.").problem)
                )
                continue
            action = getattr(request, str(kind))
            action.room_id = action.room_id or reader.log.room_id
            try:
                await self._act(caller, action)
            except ClassmeshError as error:
                reader.add(RoomEvent(request_id=getattr(action, "request_id", ""), problem=error.problem))

    @asynccontextmanager
    async def _reading(self, caller: Person, request: WatchRoomRequest) -> AsyncIterator[_Reader]:
        log = self._rooms.log(caller.school_id, request.room_id)
        async with log.followed() as changed:
            await self._rooms.entered(caller, request.room_id)
            index = len(log.events) if request.skip_history else log.index_after(request.cursor)
            reader = _Reader(caller, log, index, changed)
            async with self._mesh.bus.listening(
                log.school_id, RoomEvent, log.room_id, lambda _, event: reader.add(event)
            ):
                key = log.school_id, log.room_id
                readers = self._readers.setdefault(key, set())
                reader.learn_from(readers)
                readers.add(reader)
                try:
                    yield reader
                finally:
                    readers.remove(reader)
                    if not readers:
                        del self._readers[key]
