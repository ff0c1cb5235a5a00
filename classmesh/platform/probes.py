"""A process's probes and metrics, on a port of their own that only the operator's tools should reach."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from classmesh.platform.errors import ClassmeshError, Code

# Returns what is wrong, or "".
Probe = Callable[[], Awaitable[str]]


@asynccontextmanager
async def serving_probes(host: str, port: int, *, alive: Probe, ready: Probe) -> AsyncIterator[None]:
    def handler(probe: Probe) -> Callable[[web.Request], Awaitable[web.Response]]:
        async def handle(_: web.Request) -> web.Response:
            fault = await probe()
            return web.Response(text=fault or "ok", status=503 if fault else 200)

        return handle

    app = web.Application()
    app.router.add_get("/healthz", handler(alive))
    app.router.add_get("/readyz", handler(ready))
    app.router.add_get("/metrics", make_aiohttp_handler())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError:
            message = f"Cannot listen on port {port}. Choose another with CLASSMESH_OPS_PORT."
            raise ClassmeshError(Code.FAILED_PRECONDITION, "PORT_TAKEN", message) from None
        yield
    finally:
        await runner.cleanup()
