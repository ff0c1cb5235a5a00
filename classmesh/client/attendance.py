"""Following a room across reconnections, and taking part in it on one stream."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from classmesh.client.address import unreachable
from classmesh.client.transport import Retries, Transport, with_request_id
from classmesh.platform.errors import ClassmeshError
from classmesh.v1.room_pb2 import RoomEvent
from classmesh.v1.room_service_pb2 import (
    AskRequest,
    AttendRequest,
    MoveRequest,
    RetryQuestionsRequest,
    WatchRoomRequest,
)


async def follow(
    transport: Transport,
    watch: WatchRoomRequest,
    connect: Callable[[WatchRoomRequest], AsyncGenerator[RoomEvent]],
) -> AsyncGenerator[RoomEvent]:
    """A room's events, each once, however often the stream has to be opened."""
    retries, caught_up = Retries(transport), False
    while True:
        try:
            async with aclosing(connect(watch)) as events:
                async for event in events:
                    retries.succeeded()
                    if event.cursor:
                        watch = WatchRoomRequest(room_id=watch.room_id, cursor=event.cursor)
                    if event.HasField("caught_up"):
                        if caught_up:
                            continue
                        caught_up = True
                    yield event
            # A room's stream has no end of its own, so the server is stopping.
            raise unreachable(transport.address)
        except ClassmeshError as error:
            await retries.after(error)


class Attendance:
    """A seat in a class. Actions are sent while `events` is being read."""

    def __init__(self, transport: Transport, watch: WatchRoomRequest) -> None:
        # Actions that have not come back as events yet. They are sent again on a new stream.
        self._unconfirmed: dict[str, AttendRequest] = {}
        self._outbox: asyncio.Queue[AttendRequest] = asyncio.Queue()
        self._transport = transport
        self.events = follow(transport, watch, self._connect)

    def __aiter__(self) -> AsyncGenerator[RoomEvent]:
        return self.events

    def send(self, action: AskRequest | MoveRequest | RetryQuestionsRequest) -> str:
        """Returns the request id that the action's event will carry: a problem event, if it is refused."""
        match action := with_request_id(action):
            case AskRequest():
                request = AttendRequest(ask=action)
            case MoveRequest():
                request = AttendRequest(move=action)
            case RetryQuestionsRequest():
                request = AttendRequest(retry_questions=action)
        self._unconfirmed[action.request_id] = request
        self._outbox.put_nowait(request)
        return action.request_id

    async def _connect(self, watch: WatchRoomRequest) -> AsyncGenerator[RoomEvent]:
        outbox = self._outbox = asyncio.Queue()
        for request in (AttendRequest(watch=watch), *self._unconfirmed.values()):
            outbox.put_nowait(request)

        async def requests() -> AsyncGenerator[AttendRequest]:
            while True:
                yield await outbox.get()

        async with aclosing(self._transport.exchange(AttendRequest, requests(), RoomEvent)) as events:
            async for event in events:
                self._unconfirmed.pop(event.request_id, None)
                yield event
