"""Any RPC, found by its request's type, with request ids, retries and our own error type."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import grpc
from google.protobuf.message import Message
from google.rpc.status_pb2 import Status

from classmesh.client.address import Address, local_server, resolve, unreachable
from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.identity import new_id
from classmesh.v1.common_pb2 import Problem

if TYPE_CHECKING:
    from classmesh.platform.settings import Settings

M = TypeVar("M", bound=Message)

# A server that has never answered is more likely absent than restarting.
_FIRST_CONTACT_S = 2.0


def _path(kind: type[Message]) -> str:
    for service in kind.DESCRIPTOR.file.services_by_name.values():
        for method in service.methods:
            if method.input_type.full_name == kind.DESCRIPTOR.full_name:
                return f"/{service.full_name}/{method.name}"
    raise TypeError(f"No RPC takes a {kind.DESCRIPTOR.full_name}.")


def with_request_id(request: M) -> M:
    """The request, or a copy with an id where it takes one and has none, so that repeating it is safe."""
    if getattr(request, "request_id", None) != "":
        return request
    copy = type(request)(request_id=new_id())  # type: ignore[call-arg]
    copy.MergeFrom(request)
    return copy


class Retries:
    """Paces the attempts at one call, and ends them when an outage has lasted too long."""

    def __init__(self, transport: "Transport") -> None:
        self._transport = transport
        self._since: float | None = None
        self._pause = 0.0

    def succeeded(self) -> None:
        self._transport.has_answered = True
        self._since, self._pause = None, 0.0

    async def after(self, error: ClassmeshError) -> None:
        """Returns when it is time for the next attempt, or raises the error."""
        now = asyncio.get_running_loop().time()
        self._since = self._since or now
        patience = self._transport.patience
        if not self._transport.has_answered:
            patience = min(patience, _FIRST_CONTACT_S)
        # The server has already retried a model or a voice service.
        if not error.outage or now - self._since >= patience:
            raise error from None
        self._pause = min(max(self._pause * 2, 0.05), 1.0)
        await asyncio.sleep(self._pause)


class Transport:
    def __init__(self, url: str, token: str | None, *, patience: float = 30.0) -> None:
        """`url` is the web address, or grpc://HOST:PORT or grpcs://HOST:PORT.

        With None for a token, only joining a class works.
        Calls and streams ride out an outage of up to `patience` seconds.
        """
        self.patience = patience
        self.has_answered = False
        self._url = url
        self._anonymous = token is None
        self._token = (token or "").strip()
        self._data: Path | None = None

    @classmethod
    def from_settings(cls, settings: "Settings") -> Self:
        """For CLASSMESH_URL if it is set, else for the server running in CLASSMESH_DATA, as its owner."""
        transport = cls(settings.url, settings.token.get_secret_value())
        if not settings.url:
            transport._data = settings.data
        return transport

    async def __aenter__(self) -> Self:
        self.address, token = await asyncio.to_thread(self._locate)
        if not (self._anonymous or (token and token.isascii() and token.isprintable())):
            raise invalid("BAD_TOKEN", "The API token is missing or mistyped. Set CLASSMESH_TOKEN.")
        self._use_token(token)
        options = [
            ("grpc.enable_http_proxy", int(not self.address.loopback)),
            ("grpc.max_receive_message_length", 64 << 20),
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 1000),
            # A shared connection would carry one client's backoff over to the next.
            ("grpc.use_local_subchannel_pool", 1),
        ]
        if self.address.secure:
            self._channel = grpc.aio.secure_channel(
                str(self.address), grpc.ssl_channel_credentials(), options
            )
        else:
            self._channel = grpc.aio.insecure_channel(str(self.address), options)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._channel.close()

    def _use_token(self, token: str) -> None:
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()

    def _locate(self) -> tuple[Address, str]:
        if self._data is None:
            return resolve(self._url), self._token
        address, owner_token = local_server(self._data)
        return address, self._token or owner_token

    async def call(self, request: Message, response: type[M]) -> M:
        """Makes the unary call that takes this request."""
        data = with_request_id(request).SerializeToString()
        method: Any = self._channel.unary_unary(_path(type(request)))
        return await self._reply(lambda: method(data, metadata=self._metadata), response)

    async def send(
        self, kind: type[Message], requests: Callable[[], Iterable[Message]], response: type[M]
    ) -> M:
        """Makes a call that takes a stream. `requests` is called again for each attempt."""
        method: Any = self._channel.stream_unary(_path(kind), kind.SerializeToString)
        return await self._reply(lambda: method(requests(), metadata=self._metadata), response)

    async def stream(self, request: Message, event: type[M]) -> AsyncGenerator[M]:
        """Makes a call that gives a stream. It is retried only until its first message."""
        data = with_request_id(request).SerializeToString()
        retries, begun = Retries(self), False
        method: Any = self._channel.unary_stream(_path(type(request)))
        while True:
            call = method(data, metadata=self._metadata)
            try:
                async for message in call:
                    begun = True
                    retries.succeeded()
                    yield event.FromString(message)
                return
            except grpc.aio.AioRpcError as error:
                if begun:
                    raise self._translated(error) from None
                await retries.after(self._translated(error))
            finally:
                call.cancel()

    async def exchange(
        self, kind: type[Message], requests: AsyncGenerator[Any], event: type[M]
    ) -> AsyncGenerator[M]:
        """Makes one attempt at a call that streams both ways."""
        method: Any = self._channel.stream_stream(_path(kind), kind.SerializeToString)
        call = method(requests, metadata=self._metadata)
        try:
            async for message in call:
                yield event.FromString(message)
        except grpc.aio.AioRpcError as error:
            raise self._translated(error) from None
        finally:
            call.cancel()

    async def _reply(self, attempt: Callable[[], Any], response: type[M]) -> M:
        retries = Retries(self)
        while True:
            try:
                data = await attempt()
            except grpc.aio.AioRpcError as error:
                await retries.after(self._translated(error))
            else:
                retries.succeeded()
                return response.FromString(data)

    def _translated(self, error: grpc.aio.AioRpcError) -> ClassmeshError:
        code, problem = Code[error.code().name], Problem()
        trailers: Any = error.trailing_metadata() or {}
        for detail in Status.FromString(trailers.get("grpc-status-details-bin") or b"").details:
            if detail.Unpack(problem):
                return ClassmeshError.from_problem(code, problem)
        # A server that stops cancels the calls that are still open.
        if code in (Code.UNAVAILABLE, Code.CANCELLED):
            return unreachable(self.address)
        return ClassmeshError(code, code.name, f"The server refused the call: {error.details()}")
