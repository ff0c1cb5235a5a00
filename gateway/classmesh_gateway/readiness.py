"""Whether the gateway can serve."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from grpc_health.v1 import health
from grpc_health.v1.health_pb2 import HealthCheckResponse

from classmesh.platform.mesh import SERVICES, Mesh
from classmesh_gateway import routes


class _Health(health.aio.HealthServicer):
    """Looks before it answers, so that it is never behind /readyz."""

    def __init__(self, refresh: Callable[[], Awaitable[object]]) -> None:
        super().__init__()
        self._refresh = refresh

    async def Check(self, request: Any, context: Any) -> Any:
        await self._refresh()
        return await super().Check(request, context)


class Readiness:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._all_started = False
        self.grpc_health: Any = _Health(self.report_to_grpc)
        self._reported: bool | None = None

    async def check(self) -> bool:
        """True once every service has answered. One that stops later fails only its own calls."""
        if not (self._mesh.ready.is_set() and self._mesh.bus.client.is_connected):
            return False
        if not self._all_started:
            self._all_started = all(await asyncio.gather(*map(self._mesh.answering, SERVICES)))
        return self._all_started

    async def report_to_grpc(self) -> None:
        if (ready := await self.check()) != self._reported:
            self._reported = ready
            status = HealthCheckResponse.SERVING if ready else HealthCheckResponse.NOT_SERVING
            for name in ("", *(service.full_name for service in routes.SERVICES)):
                await self.grpc_health.set(name, status)
