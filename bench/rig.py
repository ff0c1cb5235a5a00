"""The scripted model behind the pacer, and fresh servers that use it."""

import asyncio
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from bench.server import Server, free_port


@dataclass
class Rig:
    url: str
    http: aiohttp.ClientSession

    async def take_prompt_tokens(self) -> int:
        """The prompt tokens since the last time."""
        async with self.http.get(f"{self.url}/stats") as reply:
            tokens = int((await reply.json())["prompt_tokens"])
        async with self.http.post(f"{self.url}/stats/reset"):
            return tokens

    @asynccontextmanager
    async def server(self, voice: str) -> AsyncIterator[Server]:
        """A server with an empty data folder, not yet started. `voice` is "paced", "local" or "off"."""
        env = {"CLASSMESH_VOICE": voice}
        for use in ("MODEL", "VOICE") if voice == "paced" else ("MODEL",):
            env[f"CLASSMESH_{use}"] = "openai/scripted"
            env[f"CLASSMESH_{use}_BASE_URL"] = f"{self.url}/v1"
            env[f"CLASSMESH_{use}_API_KEY"] = "unused"
        with TemporaryDirectory() as folder:
            yield Server(Path(folder), env)


@asynccontextmanager
async def _listening(module: str, *arguments: str) -> AsyncIterator[str]:
    port = free_port()
    command = [sys.executable, "-m", module, "--port", str(port), *arguments]
    process = await asyncio.create_subprocess_exec(*command, stdout=subprocess.DEVNULL)
    try:
        while True:
            try:
                (await asyncio.open_connection("127.0.0.1", port))[1].close()
                break
            except OSError:
                if process.returncode is not None:
                    raise RuntimeError(f"{module} stopped while starting.") from None
                await asyncio.sleep(0.05)
        yield f"http://127.0.0.1:{port}"
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


@asynccontextmanager
async def paced_model(*model_flags: str) -> AsyncIterator[Rig]:
    async with (
        _listening("bench.model", *model_flags) as model,
        _listening("bench.pace", "--upstream", model) as pacer,
        aiohttp.ClientSession() as http,
    ):
        yield Rig(pacer, http)
