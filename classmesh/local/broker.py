"""A child nats-server on loopback."""

import asyncio
import json
import secrets
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pydantic import SecretStr

from classmesh.platform.settings import Settings


@asynccontextmanager
async def child_broker(settings: Settings) -> AsyncIterator[Settings]:
    """Runs a broker in the data folder, and yields the settings that reach it."""
    folder = settings.data / "nats"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    token = "t" + secrets.token_hex(24)
    config = {
        "listen": "127.0.0.1:-1",
        "max_payload": 8 << 20,
        "ports_file_dir": str(folder),
        "log_file": str(folder / "nats.log"),
        "authorization": {"token": token},
        "jetstream": {"store_dir": str(folder)},
    }
    (folder / "nats.conf").write_text(json.dumps(config, indent=1, ensure_ascii=False))
    program = shutil.which("nats-server") or settings.cache / "bin" / "nats-server"
    process = await asyncio.create_subprocess_exec(program, "-c", folder / "nats.conf")
    try:
        ports = folder / f"nats-server_{process.pid}.ports"
        async with asyncio.timeout(30):
            while not (ports.exists() and ports.read_text()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        url = json.loads(ports.read_text())["nats"][0]
        yield settings.model_copy(update={"nats_url": url, "nats_token": SecretStr(token)})
    finally:
        process.terminate()
        await process.wait()
