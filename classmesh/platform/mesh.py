"""What a service is given when it starts, and the starting and stopping of a process's services."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from importlib.metadata import entry_points
from typing import Any, TypeVar, cast

import nats.errors
from google.protobuf.message import Message

from classmesh.platform import topology
from classmesh.platform.bus import Bus
from classmesh.platform.calls import Calls
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.settings import Settings
from classmesh.platform.tasks import Tasks
from classmesh.platform.telemetry import as_service, flush_traces
from classmesh.platform.workers import Delivery, Worker

M = TypeVar("M", bound=Message)
T = TypeVar("T")

# In starting order: each one's start-up needs only those before it.
SERVICES = ("school", "storage", "media", "action", "learning", "generation", "agent", "director", "gateway")


class Mesh:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.bus = Bus()
        self._calls = Calls(self.bus)
        self.call = self._calls.call
        self.answer = self._calls.answer
        # Stopping goes in this order: entrances, consumers, calls, background tasks, resources.
        self.entrances = AsyncExitStack()
        self.tasks = Tasks()
        self.resources = AsyncExitStack()
        # Set once every service of this process has started.
        self.ready = asyncio.Event()
        # What this process cannot work without, beside the bus. Each raises a ClassmeshError.
        self.needs: list[Callable[[], Awaitable[None]]] = []
        self._workers: list[Worker[Any]] = []
        self._parts: dict[object, object] = {}

    def part(self, make: Callable[["Mesh"], T]) -> T:
        """The process's one Database, Objects, Models or the like, made when it is first asked for."""
        if make not in self._parts:
            self._parts[make] = make(self)
        return cast(T, self._parts[make])

    async def consume(
        self,
        consumer: topology.Consumer,
        kind: type[M],
        handler: Callable[[Delivery[M]], Awaitable[None]],
        *,
        concurrency: int,
    ) -> None:
        """Handles a consumer's messages until the mesh stops. A message can come more than once."""
        worker = Worker(self.bus, consumer, kind, handler, concurrency)
        await worker.start()
        if self.settings.ops_port:
            self.tasks.repeat(worker.measure_backlog, 5)
        self._workers.append(worker)

    async def answering(self, service: str, seconds: float = 1) -> bool:
        """Whether some replica of a service has started."""
        try:
            await self.bus.client.request(topology.ready_subject(service), timeout=seconds)
        except nats.errors.Error:
            return False
        return True

    async def why_dead(self) -> str:
        """What only a restart would mend. A dependency's outage is not that."""
        if self.ready.is_set() and self.bus.client.is_closed:
            return "The connection to the bus is closed for good."
        if self.ready.is_set() and not all(worker.fetching for worker in self._workers):
            return "A consumer has stopped."
        return ""

    async def why_unready(self) -> str:
        if not self.ready.is_set():
            return "Starting or stopping."
        if not self.bus.client.is_connected:
            return "Not connected to the bus."
        try:
            async with asyncio.timeout(2):
                for check in self.needs:
                    await check()
        except (ClassmeshError, TimeoutError) as error:
            return str(error) or "The database is slow to answer."
        return await self.why_dead()

    async def _report_ready(self, service: str) -> None:
        subscription = self.bus.subscribed(
            topology.ready_subject(service),
            lambda ping: self.tasks.spawn(ping.respond(b"")),
            group="replicas",
        )
        await self.entrances.enter_async_context(subscription)

    async def _stop(self) -> None:
        self.ready.clear()
        await self.entrances.aclose()
        await asyncio.gather(*(worker.drain(self.settings.drain_seconds) for worker in self._workers))
        await self._calls.drain(self.settings.drain_seconds)
        await self.tasks.close()


def connected(settings: Settings) -> AbstractAsyncContextManager[Mesh]:
    """For an operator's command: it runs no service, and leaves the streams as the services declared them."""
    return running(settings, [], declare=False)


@asynccontextmanager
async def running(
    settings: Settings, services: Iterable[str], *, declare: bool = True
) -> AsyncIterator[Mesh]:
    """Connects to the bus and runs the named services for the length of the block."""
    mesh = Mesh(settings)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(asyncio.to_thread, flush_traces)
        if settings.ops_port:
            from classmesh.platform.probes import serving_probes

            probes = serving_probes(
                settings.host, settings.ops_port, alive=mesh.why_dead, ready=mesh.why_unready
            )
            await stack.enter_async_context(probes)
        await mesh.bus.connect(settings, declare=declare)
        stack.push_async_callback(mesh.bus.close)
        await stack.enter_async_context(mesh.resources)
        await stack.enter_async_context(mesh._calls.open())
        stack.push_async_callback(mesh._stop)
        starts = entry_points(group="classmesh.services")
        for name in sorted(services, key=SERVICES.index):
            with as_service(name):
                await starts[name].load()(mesh)
                await mesh._report_ready(name)
        await mesh.bus.settle()
        mesh.ready.set()
        yield mesh
