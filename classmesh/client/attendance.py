"""Following a room across reconnections, and taking part in it on one stream."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from google.protobuf.message import Message

from classmesh.client.address import unreachable
from classmesh.client.transport import Retries, Transport, with_request_id
from classmesh.platform.errors import ClassmeshError
from classmesh.v1.room_pb2 import RoomEvent
from classmesh.v1.room_service_pb2 import AttendRequest, WatchRoomRequest

_FIELDS = {
    field.message_type.full_name: field.name
    for field in AttendRequest.DESCRIPTOR.fields
    if field.message_type
}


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

    def send(self, action: Message) -> str:
        """Takes any request that AttendRequest has a field for.

        Returns the request id that the action's event will carry: a problem event, if it is refused.
        """
        action, request = with_request_id(action), AttendRequest()
        getattr(request, _FIELDS[action.DESCRIPTOR.full_name]).CopyFrom(action)
        # A beat has no id and no event, and is not worth sending again.
        if request_id := getattr(action, "request_id", ""):
            self._unconfirmed[request_id] = request
        self._outbox.put_nowait(request)
        return request_id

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
