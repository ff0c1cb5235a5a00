"""Each service in a process of its own."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from classmesh.local.children import Child
from classmesh.platform.addresses import own_host
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.mesh import SERVICES
from classmesh.platform.settings import Settings


@asynccontextmanager
async def split_services(settings: Settings) -> AsyncIterator[None]:
    """Enters once the gateway says that every service answers."""
    # Children read the same variables and classmesh.toml. These are the settings that `up` decides.
    decided = {
        "HOST": settings.host,
        "PORT": str(settings.port),
        "GRPC_PORT": str(settings.grpc_port),
        "HTTPS": str(settings.https),
        "HTTPS_PORT": str(settings.https_port),
        # Nine processes cannot share one port.
        "OPS_PORT": "0",
        "NATS_URL": settings.nats_url,
        "NATS_TOKEN": settings.nats_token.get_secret_value(),
        "OWNER_TOKEN": settings.owner_token.get_secret_value(),
        "SECRET_KEY": settings.secret_key.get_secret_value(),
    }
    env = os.environ | {f"CLASSMESH_{name}": value for name, value in decided.items()}
    # -P keeps the working folder's files from standing in for modules.
    serve = [sys.executable, "-P", "-m", "classmesh", "serve"]
    children = [
        Child(settings.data / "children" / f"{name}.json", [*serve, name], env=env) for name in SERVICES
    ]
    try:
        for child in children:
            await child.start()
        while not await _ready(settings):
            if failed := [child.name for child in children if not child.running]:
                message = f"The {failed[0]} service stopped while starting. Its message is above."
                raise ClassmeshError(Code.FAILED_PRECONDITION, "SERVICE_FAILED", message)
            await asyncio.sleep(0.1)
        for child in children:
            child.keep_running()
        yield
    finally:
        # A service finishes its work with the help of those that started before it.
        first, last = children[:4], children[4:]
        try:
            await asyncio.gather(*(child.stop() for child in last))
        finally:
            await asyncio.gather(*(child.stop() for child in first))


async def _ready(settings: Settings) -> bool:
    with suppress(OSError):
        async with asyncio.timeout(5):
            reader, writer = await asyncio.open_connection(own_host(settings.host), settings.port)
            try:
                writer.write(b"GET /readyz HTTP/1.0\r\nHost: localhost\r\n\r\n")
                return b" 200 " in await reader.readline()
            finally:
                writer.close()
    return False
