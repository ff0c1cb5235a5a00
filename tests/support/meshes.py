"""Real services on a real broker, in the test's own process."""

import asyncio
from contextlib import asynccontextmanager

from pydantic import SecretStr

from classmesh.local.broker import child_broker
from classmesh.platform.mesh import running
from classmesh.platform.settings import Settings
from tests.support.stores import stores_for

OWNER_TOKEN = "owner-token-for-tests-0123456789"


@asynccontextmanager
async def broker(folder, **overrides):
    """Yields settings that reach a new broker; pass them to `running` to start, stop and restart services."""
    values = {
        "data": folder,
        "port": 0,
        "grpc_port": 0,
        "owner_token": SecretStr(OWNER_TOKEN),
        "secret_key": SecretStr("secret-key-for-tests-0123456789"),
    }
    values |= await stores_for(folder)
    async with child_broker(Settings(**values | overrides)) as settings:
        yield settings


@asynccontextmanager
async def mesh_of(folder, *services, **overrides):
    async with broker(folder, **overrides) as settings, running(settings, services) as mesh:
        yield mesh


async def eventually(check, seconds=30):
    """Polls an async function until it returns something true, and returns that."""
    async with asyncio.timeout(seconds):
        while not (result := await check()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return result
