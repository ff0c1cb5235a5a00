"""The one wrapper around every consumer: traces, heartbeats, backoff, dead letters and draining."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

import nats.errors
from google.protobuf.message import Message
from nats.aio.msg import Msg
from nats.js.api import AckPolicy, ConsumerConfig
from opentelemetry.trace import SpanKind

from classmesh.platform import metrics, topology
from classmesh.platform.bus import Bus, bus_errors, patiently
from classmesh.platform.envelope import caller_of, header
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.tasks import Tasks
from classmesh.platform.telemetry import explained, log, span
from classmesh.v1.common_pb2 import Person

M = TypeVar("M", bound=Message)

_FETCH_S = 2.0
_OUTAGE_PAUSE_S = 3.0
_WORRYING_ATTEMPT = 4


class Later(Exception):
    """Raised by a handler to get the same message again after a pause. It is not a failure."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


@dataclass(frozen=True)
class Delivery(Generic[M]):
    """A message to handle. Returning acknowledges it; a retryable error brings it back after a pause."""

    caller: Person
    message: M
    subject: str
    sequence: int
    # From 1. It also grows when a replica dies or stops while holding the message.
    attempt: int
    # A failure now makes the message a dead letter, unless it is an outage.
    last: bool


class Worker(Generic[M]):
    def __init__(
        self,
        bus: Bus,
        consumer: topology.Consumer,
        kind: type[M],
        handler: Callable[[Delivery[M]], Awaitable[None]],
        concurrency: int,
    ) -> None:
        self._bus = bus
        self._consumer = consumer
        self._kind = kind
        self._handler = handler
        self._free = asyncio.Semaphore(concurrency)
        self._held: dict[int, Msg] = {}
        self._handlers = Tasks()
        self._fetcher = Tasks()
        self._heartbeats = Tasks()

    async def start(self) -> None:
        consumer = self._consumer
        config = ConsumerConfig(
            durable_name=consumer.name,
            filter_subject=consumer.subject,
            ack_policy=AckPolicy.EXPLICIT,
            ack_wait=consumer.ack_wait,
            max_ack_pending=-1,
        )
        with bus_errors():
            await patiently(lambda wait: self._bus.jetstream.add_consumer(consumer.stream, config, wait), 60)
            self._subscription = await self._bus.jetstream.pull_subscribe_bind(consumer.name, consumer.stream)
        # A series that starts at zero lets an alert see its first increase.
        metrics.DEAD_LETTERS.labels(consumer.name)
        metrics.IN_HAND.labels(consumer.name).set_function(self._held.__len__)
        self._fetcher.spawn(self._fetch())
        self._heartbeats.repeat(self._send_heartbeats, consumer.ack_wait / 4)

    @property
    def fetching(self) -> bool:
        return len(self._fetcher) > 0

    async def measure_backlog(self) -> None:
        with bus_errors():
            info = await self._subscription.consumer_info()
        metrics.BACKLOG.labels(self._consumer.name).set(info.num_pending or 0)

    async def drain(self, seconds: float) -> None:
        """Takes no more messages, and hands on those that do not finish in time."""
        await self._fetcher.close()
        with suppress(nats.errors.Error):
            await self._subscription.unsubscribe()
        await self._handlers.close(seconds)
        await self._heartbeats.close()

    async def _fetch(self) -> None:
        while True:
            # Fetching only what can start now leaves the rest to other replicas.
            await self._free.acquire()
            try:
                (message,) = await self._subscription.fetch(1, timeout=_FETCH_S)
            except (TimeoutError, nats.errors.Error) as error:
                self._free.release()
                if not isinstance(error, TimeoutError):
                    await asyncio.sleep(0.2)
                continue
            if (sequence := message.metadata.sequence.stream) in self._held:
                # A heartbeat was late or lost, and the work is still going on here.
                self._free.release()
                continue
            self._held[sequence] = message
            self._handlers.spawn(self._handle(message))

    async def _handle(self, message: Msg) -> None:
        attempt = message.metadata.num_delivered
        last = attempt >= self._consumer.attempts
        try:
            caller = caller_of(message)
            with self._span(message, caller) if self._consumer.traced else nullcontext():
                body = self._kind.FromString(message.data)
                sequence = message.metadata.sequence.stream
                with metrics.JOB_SECONDS.labels(self._consumer.name).time():
                    await self._handler(Delivery(caller, body, message.subject, sequence, attempt, last))
        except asyncio.CancelledError:
            with suppress(nats.errors.Error):
                await message.nak()
            raise
        except Later as later:
            await message.nak(delay=later.seconds)
        except Exception as error:
            await self._failed(message, explained(error), attempt, last)
        else:
            await message.ack()
        finally:
            del self._held[message.metadata.sequence.stream]
            self._free.release()

    def _span(self, message: Msg, caller: Person) -> AbstractContextManager[object]:
        attributes: dict[str, str | int] = {
            "messaging.system": "nats",
            "messaging.destination.name": message.subject,
            "classmesh.school.id": caller.school_id,
            "classmesh.attempt": message.metadata.num_delivered,
        }
        name = f"process {self._kind.DESCRIPTOR.name}"
        return span(name, attributes, parent=header(message, "traceparent"), kind=SpanKind.CONSUMER)

    async def _failed(self, message: Msg, error: ClassmeshError, attempt: int, last: bool) -> None:
        metrics.count_error("job", error)
        if error.outage or (error.retryable and not last):
            if attempt == _WORRYING_ATTEMPT:
                log.warning("a message keeps failing", consumer=self._consumer.name, reason=error.reason)
            pause = self._consumer.backoff * 2 ** min(attempt - 1, 10)
            await message.nak(delay=min(pause, _OUTAGE_PAUSE_S if error.outage else 60))
            return
        metrics.DEAD_LETTERS.labels(self._consumer.name).inc()
        log.error("dead letter", consumer=self._consumer.name, reason=error.reason)
        subject = topology.dead_subject(message.subject.split(".")[1], self._consumer.name)
        headers = {
            name: value for name, value in (message.headers or {}).items() if not name.startswith("Nats-")
        }
        headers |= {"Classmesh-Subject": message.subject, "Classmesh-Reason": error.reason}
        with bus_errors():
            await self._bus.jetstream.publish(subject, message.data, headers=headers)
            await message.term()

    async def _send_heartbeats(self) -> None:
        for message in list(self._held.values()):
            with suppress(nats.errors.Error):
                await message.in_progress()
