"""Request and reply between services, addressed by the request's type.

    caller ── request ──▶ one replica
           ◀─ working ──  twice a second, so a call may take any time and a dead replica is still noticed
           ── cancel ───▶ if the caller stops waiting
           ◀─ reply ────

A call that meets silence is sent again, so every handler must be safe to repeat.
"""

import asyncio
import itertools
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from typing import Any, TypeVar

import nats.errors
from google.protobuf.message import Message
from nats.aio.msg import Msg
from opentelemetry.trace import SpanKind

from classmesh.platform import metrics, topology
from classmesh.platform.bus import Bus, bus_errors
from classmesh.platform.envelope import caller_of, header, headers_for
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.tasks import Tasks
from classmesh.platform.telemetry import explained, span
from classmesh.v1.common_pb2 import Person, Problem

Request = TypeVar("Request", bound=Message)
Response = TypeVar("Response", bound=Message)

_STATE = "Classmesh-State"
_CODE = "Classmesh-Code"
_HEARTBEAT_S = 0.5
_SILENCE_S = 1.5
# How long a caller waits for a service that is starting or restarting.
_PATIENCE_S = 10.0


async def _sign_of_life(replies: asyncio.Queue[Msg]) -> Msg | None:
    """A heartbeat or the reply. None after silence, or word that no replica has the request."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_SILENCE_S):
            reply = await replies.get()
        if header(reply, "Status") != "503" and header(reply, _STATE) != "stopped":
            return reply
    return None


class Calls:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._inbox = bus.client.new_inbox()
        self._numbers = itertools.count()
        self._waiting: dict[str, asyncio.Queue[Msg]] = {}
        self._answering: dict[str, asyncio.Task[Any]] = {}
        self._tasks = Tasks()
        self._subscriptions = AsyncExitStack()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        async with self._bus.subscribed(f"{self._inbox}.*", self._received):
            heartbeats = Tasks()
            heartbeats.repeat(self._send_heartbeats, _HEARTBEAT_S)
            try:
                yield
            finally:
                await self.drain()
                await heartbeats.close()

    async def drain(self, seconds: float = 0) -> None:
        """Takes no more requests, and lets those under way finish."""
        await self._subscriptions.aclose()
        await self._tasks.close(seconds)

    async def call(self, caller: Person, request: Message, response: type[Response]) -> Response:
        """Returns the reply, or raises the ClassmeshError that the handler raised."""
        reply = await self._exchange(caller, request)
        if code := header(reply, _CODE):
            raise ClassmeshError.from_problem(Code(int(code)), Problem.FromString(reply.data))
        return response.FromString(reply.data)

    async def answer(
        self, kind: type[Request], handler: Callable[[Person, Request], Awaitable[Message]]
    ) -> None:
        """Answers requests of one type until the mesh stops. Replicas share them."""

        def received(message: Msg) -> None:
            if message.reply not in self._answering:
                self._answering[message.reply] = self._tasks.spawn(self._answer(message, kind, handler))

        subscription: AbstractAsyncContextManager[None] = self._bus.subscribed(
            topology.call_subject(topology.ANY, kind), received, group="replicas"
        )
        await self._subscriptions.enter_async_context(subscription)

    async def _exchange(self, caller: Person, request: Message) -> Msg:
        client, subject = self._bus.client, topology.call_subject(caller.school_id, type(request))
        data, clock = self._bus.encode(request), asyncio.get_running_loop().time
        # Every copy has the same address, so a replica that was only slow can still give the reply.
        address = f"{self._inbox}.{next(self._numbers)}"
        replies = self._waiting[address] = asyncio.Queue()
        replica, give_up, pause = "", None, 0.02
        try:
            while True:
                with bus_errors():
                    await client.publish(subject, data, address, headers_for(caller))
                while reply := await _sign_of_life(replies):
                    if header(reply, _STATE) != "working":
                        return reply
                    if reply.reply == replica:
                        # It was only slow. Replicas that die one after another get no more patience.
                        give_up = None
                    replica = reply.reply
                give_up = give_up or clock() + _PATIENCE_S
                if clock() >= give_up:
                    message = f"No service is answering {request.DESCRIPTOR.name}. Try again shortly."
                    silence = ClassmeshError(Code.UNAVAILABLE, "SERVICE_UNAVAILABLE", message)
                    metrics.count_error("call", silence)
                    raise silence
                await asyncio.sleep(pause := min(pause * 2, 0.5))
        except asyncio.CancelledError:
            if replica:
                with suppress(nats.errors.Error):
                    await client.publish(replica, reply=address, headers={_STATE: "cancel"})
            raise
        finally:
            del self._waiting[address]

    def _received(self, message: Msg) -> None:
        state = header(message, _STATE)
        if state == "cancel":
            if task := self._answering.get(message.reply):
                task.cancel()
        elif (replies := self._waiting.get(message.subject)) is not None:
            replies.put_nowait(message)
        elif state == "working":
            # The caller stopped waiting before it knew which replica to tell.
            cancel = self._bus.client.publish(
                message.reply, reply=message.subject, headers={_STATE: "cancel"}
            )
            self._tasks.spawn(cancel)

    async def _answer(
        self, message: Msg, kind: type[Request], handler: Callable[[Person, Request], Awaitable[Message]]
    ) -> None:
        data, headers = b"", {_STATE: "stopped"}
        try:
            caller = caller_of(message)
            method = kind.DESCRIPTOR.name.removesuffix("Request")
            with (
                metrics.CALL_SECONDS.labels(method).time(),
                span(
                    method,
                    {"messaging.system": "nats", "classmesh.school.id": caller.school_id},
                    parent=header(message, "traceparent"),
                    kind=SpanKind.SERVER,
                ),
            ):
                data = self._bus.encode(await handler(caller, kind.FromString(message.data)))
                headers = {_STATE: "done"}
        except Exception as error:
            failure = explained(error)
            metrics.count_error("call", failure)
            data, headers = failure.problem.SerializeToString(), {_CODE: str(int(failure.code))}
        finally:
            del self._answering[message.reply]
            headers["traceparent"] = header(message, "traceparent")
            with suppress(nats.errors.Error):
                await self._bus.client.publish(message.reply, data, headers=headers)

    async def _send_heartbeats(self) -> None:
        for address in list(self._answering):
            with suppress(nats.errors.Error):
                await self._bus.client.publish(address, reply=f"{self._inbox}.c", headers={_STATE: "working"})
