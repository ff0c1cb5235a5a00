"""A child nats-server on loopback."""

import asyncio
import json
import re
import secrets
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from pydantic import SecretStr

from classmesh.local.children import Child
from classmesh.local.folder import write_private
from classmesh.local.install import nats_server
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.settings import Settings


def broker_config(version_line: str, token: str) -> dict[str, Any]:
    """Paths are relative to the broker's folder, whose own name the config language might misread."""
    jetstream = {"store_dir": "."}
    version = tuple(map(int, re.findall(r"\d+", version_line)[:2]))
    # Otherwise a write is acknowledged up to two minutes before it is on disk. 2.9 refuses the key.
    if version >= (2, 10):
        jetstream["sync_interval"] = "always"
    return {
        "listen": "127.0.0.1:-1",
        "max_payload": 8 << 20,
        "ports_file_dir": ".",
        "authorization": {"token": token},
        "jetstream": jetstream,
    }


@asynccontextmanager
async def child_broker(settings: Settings) -> AsyncIterator[Settings]:
    """Runs a broker in the data folder, and yields the settings that reach it."""
    program = str(nats_server(settings.cache))
    folder = settings.data / "nats"
    # The config language takes a word that starts with a digit for a number.
    token = "t" + secrets.token_hex(24)
    version = await asyncio.to_thread(subprocess.run, [program, "-v"], capture_output=True, text=True)
    config = broker_config(version.stdout, token)
    write_private(folder / "nats.conf", json.dumps(config, indent=1))
    with (folder / "nats.log").open("wb") as log:
        record = settings.data / "children" / "nats-server.json"
        child = Child(record, [program, "-c", "nats.conf"], cwd=folder, stderr=log)
        try:
            url = await _start(child, folder)
            # A restarted broker must come back where its clients look for it.
            config["listen"] = url.removeprefix("nats://")
            write_private(folder / "nats.conf", json.dumps(config, indent=1))
            child.keep_running()
            yield settings.model_copy(update={"nats_url": url, "nats_token": SecretStr(token)})
        finally:
            await child.stop()


async def _start(child: Child, folder: Path) -> str:
    for stale in _port_files(folder):
        stale.unlink()
    await child.start()
    while child.running:
        for ports in _port_files(folder):
            if text := ports.read_text():
                return str(json.loads(text)["nats"][0])
        await asyncio.sleep(0.01)
    message = f"nats-server stopped while starting. Its log is {folder / 'nats.log'}."
    raise ClassmeshError(Code.FAILED_PRECONDITION, "BROKER_FAILED", message)


def _port_files(folder: Path) -> list[Path]:
    return list(folder.glob("*.ports"))
