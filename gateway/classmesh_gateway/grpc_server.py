"""The API over gRPC, with health and reflection."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any, NoReturn
from urllib.parse import unquote

import grpc
from google.protobuf.message import Message
from google.rpc.status_pb2 import Status
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from grpc_status import rpc_status

from classmesh.platform.errors import ClassmeshError
from classmesh_gateway.api import LARGEST_REQUEST, Api, error_details
from classmesh_gateway.proxies import client_address
from classmesh_gateway.routes import ROUTES, SERVICES, Route

Context = grpc.aio.ServicerContext[Any, Any]

_HANDLERS = {
    (False, False): grpc.unary_unary_rpc_method_handler,
    (False, True): grpc.unary_stream_rpc_method_handler,
    (True, False): grpc.stream_unary_rpc_method_handler,
    (True, True): grpc.stream_stream_rpc_method_handler,
}


def grpc_server(api: Api, health_service: Any, proxies: int) -> grpc.aio.Server:
    server = grpc.aio.server(
        options=[
            # Otherwise a second server would share a taken port in silence.
            ("grpc.so_reuseport", 0),
            ("grpc.max_receive_message_length", LARGEST_REQUEST),
            ("grpc.keepalive_time_ms", 60_000),
            ("grpc.http2.min_ping_interval_without_data_ms", 5000),
        ]
    )
    names = [service.full_name for service in SERVICES]
    for name in names:
        methods = {
            each.name: _handler(api, each, proxies) for each in ROUTES.values() if each.service == name
        }
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, methods)])
    health_pb2_grpc.add_HealthServicer_to_server(health_service, server)
    reflection.enable_server_reflection([*names, health.SERVICE_NAME, reflection.SERVICE_NAME], server)
    return server


def _handler(api: Api, route: Route, proxies: int) -> "grpc.RpcMethodHandler[Any, Any]":
    async def call(request: Any, context: Context) -> Message:
        try:
            return await api.call(route, request, _headers(context), _peer(context, proxies))
        except ClassmeshError as error:
            await _abort(context, error)

    async def stream(request: Any, context: Context) -> AsyncIterator[Message]:
        try:
            async with aclosing(api.stream(route, request, _headers(context))) as replies:
                async for reply in replies:
                    yield reply
        except ClassmeshError as error:
            await _abort(context, error)

    return _HANDLERS[route.client_streaming, route.server_streaming](
        stream if route.server_streaming else call,
        request_deserializer=route.request.FromString,
        response_serializer=route.response.SerializeToString,
    )


def _peer(context: Context, proxies: int) -> str:
    # Such as ipv4:192.0.2.1:5000.
    peer = unquote(context.peer()).partition(":")[2].rpartition(":")[0]
    forwarded = (str(value) for key, value in context.invocation_metadata() or () if key == "x-forwarded-for")
    return client_address(peer, forwarded, proxies)


def _headers(context: Context) -> dict[str, str]:
    return {key: value for key, value in context.invocation_metadata() or () if isinstance(value, str)}


async def _abort(context: Context, error: ClassmeshError) -> NoReturn:
    status = rpc_status.to_status(
        Status(code=error.code, message=error.message, details=error_details(error))
    )
    await context.abort(status.code, status.details, tuple(status.trailing_metadata))
