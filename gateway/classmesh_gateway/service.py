"""Opens the gateway's ports."""

import asyncio
import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.mesh import Mesh
from classmesh_gateway.api import Api
from classmesh_gateway.certificate import certificate_files
from classmesh_gateway.grpc_server import grpc_server
from classmesh_gateway.readiness import Readiness
from classmesh_gateway.web_app import web_app

_GRACE_S = 2


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals belong to the process, which stops every service in order."""
        yield


def _listen(host: str, port: int, option: str) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            reason, message = "PORT_TAKEN", f"Port {port} is in use. Choose another with {option}."
        else:
            reason, message = "CANNOT_LISTEN", f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise ClassmeshError(Code.FAILED_PRECONDITION, reason, message) from None


def _http_server(app: FastAPI, certificate: Path | None = None, key: Path | None = None) -> _Server:
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        # A sign-in link holds a token.
        access_log=False,
        server_header=False,
        # uvicorn would believe any process on this machine.
        proxy_headers=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=_GRACE_S,
        ssl_certfile=certificate,
        ssl_keyfile=key,
    )
    return _Server(config)


async def start(mesh: Mesh) -> None:
    settings, api, readiness = mesh.settings, Api(mesh), mesh.part(Readiness)
    certificate = certificate_files(settings) if settings.serves_https else None
    listener = mesh.resources.enter_context(_listen(settings.host, settings.port, "--port"))
    settings.port = listener.getsockname()[1]
    # gRPC does not say why it cannot bind.
    _listen(settings.host, settings.grpc_port, "--grpc-port").close()
    rpc = grpc_server(api, readiness.grpc_health, settings.proxies)
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    settings.grpc_port = rpc.add_insecure_port(f"{host}:{settings.grpc_port}")
    mesh.tasks.repeat(readiness.report_to_grpc, 1)
    await rpc.start()

    app = web_app(mesh, api)
    servers = [(_http_server(app), listener)]
    if certificate:
        secure = mesh.resources.enter_context(_listen(settings.host, settings.https_port, "--https-port"))
        settings.https_port = secure.getsockname()[1]
        servers.append((_http_server(app, *certificate), secure))
    serving = [mesh.tasks.spawn(http.serve([port])) for http, port in servers]

    async def stop() -> None:
        await readiness.grpc_health.enter_graceful_shutdown()
        api.end_streams()
        for http, _ in servers:
            http.should_exit = True
        await asyncio.gather(rpc.stop(_GRACE_S), *serving)

    mesh.entrances.push_async_callback(stop)
