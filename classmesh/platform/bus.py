"""The connection to NATS, and the messages that need no reply: notices and stream entries."""

import asyncio
import contextvars
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import TypeVar

import nats.errors
import nats.js.errors
from google.protobuf.message import Message
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js.api import PubAck, StreamConfig

from classmesh.platform import topology
from classmesh.platform.envelope import headers_for
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.identity import NO_SCHOOL, system
from classmesh.platform.settings import Settings
from classmesh.platform.telemetry import log
from classmesh.v1.common_pb2 import Person

M = TypeVar("M", bound=Message)
T = TypeVar("T")

# The server counts headers against its payload limit, and drops a connection that passes it.
_HEADER_ROOM = 4096
_ELECTION_S = 15.0
_NAME_IN_USE = 10058
_NO_PEERS = 10005
_WRONG_LAST_SEQUENCE = {10071, 10164}


class LostRace(Exception):
    """Something else was appended to the subject first."""


def bus_unavailable() -> ClassmeshError:
    return ClassmeshError(Code.UNAVAILABLE, "BUS_UNAVAILABLE", "The message bus is not answering. Try again.")


@contextmanager
def bus_errors() -> Iterator[None]:
    try:
        yield
    except (nats.errors.Error, TimeoutError) as error:
        log.warning("bus request failed", error=type(error).__name__)
        raise bus_unavailable() from error


async def patiently(request: Callable[[float], Awaitable[T]], seconds: float = _ELECTION_S) -> T:
    """Repeats a JetStream request, given its timeout, while the bus reconnects or elects a leader."""
    give_up, timeout = time.monotonic() + seconds, 1.0
    while True:
        try:
            return await request(timeout)
        except (nats.errors.Error, TimeoutError) as error:
            refused = isinstance(error, nats.js.errors.APIError) and error.code != 503
            if refused or isinstance(error, nats.errors.ConnectionClosedError) or time.monotonic() > give_up:
                raise
            timeout = min(timeout * 1.5, 3) if isinstance(error, TimeoutError) else timeout
        await asyncio.sleep(0.1)


class Bus:
    def __init__(self) -> None:
        self.client = Client()
        self.jetstream = self.client.jetstream()

    async def connect(self, settings: Settings, *, declare: bool = True) -> None:
        async def on_error(error: Exception) -> None:
            log.warning("bus error", error=type(error).__name__)

        try:
            async with asyncio.timeout(10):
                await self.client.connect(
                    settings.nats_url.split(","),
                    token=settings.nats_token.get_secret_value() or None,
                    error_cb=on_error,
                    max_reconnect_attempts=-1,
                    reconnect_time_wait=0.25,  # type: ignore[arg-type]
                    ping_interval=5,
                )
        except (nats.errors.Error, OSError) as error:
            message = "Cannot connect to NATS. Check CLASSMESH_NATS_URL and CLASSMESH_NATS_TOKEN."
            raise ClassmeshError(Code.UNAVAILABLE, "BUS_UNAVAILABLE", message) from error
        version = self.client.connected_server_version
        # Replicated, 2.9 can let two writes pass one sequence check, and a restarted server lose messages.
        least = (2, 9) if settings.nats_replicas == 1 else (2, 10)
        if (version.major, version.minor) < least:
            message = f"NATS {version.major}.{version.minor} is too old. Use {least[0]}.{least[1]} or later."
            raise ClassmeshError(Code.FAILED_PRECONDITION, "BUS_TOO_OLD", message)
        with bus_errors():
            for stream in topology.streams(settings.nats_replicas) if declare else ():
                await patiently(partial(self._declare, stream), 60)

    async def _declare(self, stream: StreamConfig, wait: float) -> None:
        jetstream = self.client.jetstream(timeout=wait)
        try:
            await jetstream.add_stream(stream)
        except nats.js.errors.APIError as error:
            # A cluster whose servers are still starting has too few peers.
            if error.err_code == _NO_PEERS:
                raise TimeoutError from error
            if error.err_code != _NAME_IN_USE:
                raise
            await jetstream.update_stream(stream)

    async def close(self) -> None:
        with suppress(nats.errors.Error, TimeoutError):
            await self.client.flush(1)
        await self.client.close()

    def encode(self, message: Message) -> bytes:
        data = message.SerializeToString()
        if len(data) > self.client.max_payload - _HEADER_ROOM:
            limit = self.client.max_payload >> 20
            raise ClassmeshError(Code.RESOURCE_EXHAUSTED, "TOO_LARGE", f"That message is over {limit} MiB.")
        return data

    async def append(
        self, subject: str, caller: Person, message: Message, *, key: str = "", after: int | None = None
    ) -> PubAck:
        """Stores a message in a stream.

        A `key` seen in the last two minutes is not stored again. With `after` instead, raises LostRace
        unless that is the sequence of the subject's newest message.
        With neither, a slow bus can store it twice.
        """
        headers = headers_for(caller)
        if key:
            headers["Nats-Msg-Id"] = f"{subject}:{key}"
        if after is not None:
            headers["Nats-Expected-Last-Subject-Sequence"] = str(after)
        with bus_errors():
            try:
                data = self.encode(message)
                return await patiently(
                    lambda wait: self.jetstream.publish(subject, data, wait, headers=headers)
                )
            except nats.js.errors.APIError as error:
                if error.err_code in _WRONG_LAST_SEQUENCE:
                    raise LostRace from None
                raise

    async def enqueue(self, caller: Person, job: Message, *, key: str = "") -> None:
        """Queues a job for one replica of the service that consumes its type."""
        await self.append(topology.job_subject(caller.school_id, type(job)), caller, job, key=key)

    async def announce(self, school_id: str, notice: Message, about: str = NO_SCHOOL) -> None:
        """Tells whoever is listening now. A notice can be lost."""
        subject = topology.notice_subject(school_id, type(notice), about)
        with suppress(nats.errors.Error):
            await self.client.publish(subject, self.encode(notice), headers=headers_for(system(school_id)))

    @asynccontextmanager
    async def listening(
        self, school_id: str, kind: type[M], about: str, heard: Callable[[str, M], object]
    ) -> AsyncIterator[None]:
        """Calls `heard(school_id, notice)` for each notice. `school_id` and `about` may be topology.ANY."""

        def received(message: Msg) -> None:
            heard(message.subject.split(".")[1], kind.FromString(message.data))

        async with self.subscribed(topology.notice_subject(school_id, kind, about), received):
            yield

    @asynccontextmanager
    async def subscribed(
        self, subject: str, received: Callable[[Msg], object], *, group: str = ""
    ) -> AsyncIterator[None]:
        """Subscribes for the length of the block. What this connection sends later is ordered after it."""
        context = contextvars.copy_context()

        async def callback(message: Msg) -> None:
            context.run(received, message)

        with bus_errors():
            subscription = await self.client.subscribe(subject, queue=group, cb=callback)
        try:
            yield
        finally:
            with suppress(nats.errors.Error, TimeoutError):
                if group and self.client.is_connected:
                    # What is already on its way here goes to no other member of the group.
                    async with asyncio.timeout(1):
                        await subscription.drain()  # type: ignore[no-untyped-call]
                else:
                    await subscription.unsubscribe()

    async def settle(self) -> None:
        """Returns once the server knows of every subscription so far."""

        async def flush(wait: float) -> None:
            # One flush can overtake a buffered subscription.
            await self.client.flush(math.ceil(wait))
            await self.client.flush(math.ceil(wait))

        # A slow start can miss the server's pings, and a flush is lost with its connection.
        with bus_errors():
            await patiently(flush)
