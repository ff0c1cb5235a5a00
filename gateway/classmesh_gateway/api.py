"""Every RPC, written once. The gRPC and Connect adapters only convert headers and errors."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import aclosing, contextmanager
from typing import Any

from google.protobuf import any_pb2
from google.protobuf.message import Message
from google.rpc.error_details_pb2 import ErrorInfo
from opentelemetry.trace import SpanKind

from classmesh.bus.v1.school_pb2 import AdmitRequest
from classmesh.platform import metrics
from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.identity import NO_SCHOOL, new_id, system
from classmesh.platform.mesh import Mesh
from classmesh.platform.telemetry import as_service, explained, span
from classmesh.v1.common_pb2 import Person
from classmesh.v1.sharing_service_pb2 import Guest, JoinRoomRequest, Share
from classmesh_gateway.auth import Auth, from_own_page
from classmesh_gateway.guests import Guests
from classmesh_gateway.lesson_stream import watch_lesson
from classmesh_gateway.materials import read_media, upload_material, upload_video
from classmesh_gateway.room_stream import RoomStreams
from classmesh_gateway.routes import ROUTES, Route
from classmesh_gateway.sharing import add_links, network_of

LONGEST_REQUEST_ID = 128
LARGEST_REQUEST = 4 << 20


class Api:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._auth = mesh.part(Auth)
        self._guests = mesh.part(Guests)
        self._streaming: set[asyncio.Timeout] = set()
        rooms = RoomStreams(mesh, self._act)
        self._streams: dict[str, Callable[[Person, Any], AsyncGenerator[Message]]] = {
            "WatchLesson": lambda caller, request: watch_lesson(mesh, caller, request),
            "ReadMedia": lambda caller, request: read_media(mesh, caller, request),
            "WatchRoom": rooms.watch,
            "Attend": rooms.attend,
        }
        self._stopping = False

    async def call(
        self, route: Route, request: Message | AsyncIterator[Any], headers: Mapping[str, str], peer: str = ""
    ) -> Message:
        """A method with one reply. `peer` is the caller's IP address."""
        with _explaining(), _traced(route, headers.get("traceparent", "")):
            if isinstance(request, JoinRoomRequest):
                return await self._join(request, headers, peer)
            caller = await self._auth.caller(headers, route.access)
            if isinstance(request, Message):
                return await self._forward(route, caller, request)
            await self._guests.check(caller, route.name, request)
            if route.name == "UploadVideo":
                return await upload_video(self._mesh, caller, request)
            return await upload_material(self._mesh, caller, request)

    async def stream(
        self, route: Route, request: Message | AsyncIterator[Any], headers: Mapping[str, str]
    ) -> AsyncGenerator[Message]:
        """A method with a stream of replies."""
        with _explaining(), metrics.OPEN_STREAMS.track_inprogress():
            caller = await self._auth.caller(headers, route.access)
            await self._guests.check(caller, route.name, request)
            async with aclosing(self._streams[route.name](caller, request)) as replies:
                while (reply := await self._unless_stopping(anext(replies, None))) is not None:
                    yield reply

    def end_streams(self) -> None:
        """Tells each stream's client to go on elsewhere, or later."""
        self._stopping = True
        for wait in self._streaming:
            if not wait.expired():
                wait.reschedule(0)

    async def _unless_stopping(self, reply: Awaitable[Message | None]) -> Message | None:
        try:
            async with asyncio.timeout(0 if self._stopping else None) as wait:
                self._streaming.add(wait)
                try:
                    return await reply
                finally:
                    self._streaming.remove(wait)
        except TimeoutError:
            raise ClassmeshError(Code.UNAVAILABLE, "SERVER_STOPPING", "The server is stopping.") from None

    async def _act(self, caller: Person, action: Message) -> Message:
        """An action that came over Attend. Each has a trace of its own, as its unary form would."""
        route = ROUTES[action.DESCRIPTOR.name.removesuffix("Request")]
        with _traced(route, ""):
            return await self._forward(route, caller, action)

    async def _forward(self, route: Route, caller: Person, request: Any) -> Message:
        await self._guests.check(caller, route.name, request)
        reply = await self._mesh.call(caller, _with_id(request), route.response)
        if isinstance(reply, Share):
            add_links(reply, self._mesh.settings)
        return reply

    async def _join(self, request: JoinRoomRequest, headers: Mapping[str, str], peer: str) -> Guest:
        held = self._auth.guest_tokens(headers) if from_own_page(headers) else {}
        admit = AdmitRequest(join=_with_id(request), address=network_of(peer), held_tokens=held)
        return await self._mesh.call(system(NO_SCHOOL), admit, Guest)


def _with_id(request: Any) -> Any:
    if "request_id" in request.DESCRIPTOR.fields_by_name:
        if len(request.request_id) > LONGEST_REQUEST_ID:
            raise invalid("BAD_REQUEST_ID", f"A request id has at most {LONGEST_REQUEST_ID} characters.")
        # The bus repeats a call that meets silence, so every change needs an id.
        request.request_id = request.request_id or new_id()
    return request


def error_details(error: ClassmeshError) -> list[any_pb2.Any]:
    details = []
    for message in (ErrorInfo(reason=error.reason, domain="classmesh"), error.problem):
        details.append(detail := any_pb2.Any())
        detail.Pack(message)
    return details


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise explained(error) from None


@contextmanager
def _traced(route: Route, parent: str) -> Iterator[None]:
    attributes = {"rpc.service": route.service, "rpc.method": route.name}
    name = f"{route.service}/{route.name}"
    with as_service("gateway"), span(name, attributes, parent=parent, kind=SpanKind.SERVER):
        yield
