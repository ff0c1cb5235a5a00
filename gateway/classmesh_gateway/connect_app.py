"""The API over Connect and gRPC-Web, for browsers and curl."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any

from connectrpc.code import Code
from connectrpc.compat import google_protobuf_codecs
from connectrpc.errors import ConnectError, ErrorDetail
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.message import Message
from protobuf.wkt import Any as Packed

from classmesh.platform.errors import ClassmeshError
from classmesh_gateway.api import LARGEST_REQUEST, Api, error_details
from classmesh_gateway.routes import ROUTES, Route

_KINDS: dict[tuple[bool, bool], tuple[StreamType, Any]] = {
    (False, False): (StreamType.UNARY, Endpoint.unary),
    (False, True): (StreamType.SERVER_STREAM, Endpoint.server_stream),
    (True, False): (StreamType.CLIENT_STREAM, Endpoint.client_stream),
    (True, True): (StreamType.BIDI_STREAM, Endpoint.bidi_stream),
}


class ConnectService(ConnectASGIApplication[Api]):
    def __init__(self, api: Api, name: str) -> None:
        self._name = name
        endpoints = {
            f"/{name}/{route.name}": _endpoint(api, route)
            for route in ROUTES.values()
            if route.service == name
        }
        super().__init__(
            service=api,
            endpoints=lambda _: endpoints,
            read_max_bytes=LARGEST_REQUEST,
            compressions=(),
            codecs=google_protobuf_codecs(),
        )

    @property
    def path(self) -> str:
        return f"/{self._name}"


def _endpoint(api: Api, route: Route) -> Any:
    async def call(request: Any, context: RequestContext[Any, Any]) -> Message:
        try:
            peer = (context.client_address or "").rpartition(":")[0]
            return await api.call(route, request, context.request_headers, peer)
        except ClassmeshError as error:
            raise _converted(error) from None

    async def stream(request: Any, context: RequestContext[Any, Any]) -> AsyncIterator[Message]:
        try:
            async with aclosing(api.stream(route, request, context.request_headers)) as replies:
                async for reply in replies:
                    yield reply
        except ClassmeshError as error:
            raise _converted(error) from None

    stream_type, make = _KINDS[route.client_streaming, route.server_streaming]
    method = MethodInfo(
        name=route.name,
        service_name=route.service,
        input=route.request,
        output=route.response,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=stream_type,
    )
    return make(method=method, function=stream if route.server_streaming else call)


def _converted(error: ClassmeshError) -> ConnectError:
    details = [ErrorDetail(Packed(type_url=each.type_url, value=each.value)) for each in error_details(error)]
    return ConnectError(Code[error.code.name.replace("CANCELLED", "CANCELED")], error.message, details)
