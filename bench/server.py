"""A real `classmesh up` process, for benchmarks and tests."""

import asyncio
import itertools
import os
import random
import re
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from classmesh.client import Client
from classmesh.local.children import end_leftovers
from classmesh.platform.settings import Settings

# What would point a server at the developer's own data, collectors or paid accounts.
_OWN = re.compile(r"^(CLASSMESH|OTEL|LITELLM|OPENAI|ANTHROPIC|AZURE|AWS)_|_API_(KEY|BASE)$", re.IGNORECASE)
_START_S = 120
_PORTS = itertools.cycle(random.sample(range(20_000, 32_000), 12_000))


def clean_environment() -> dict[str, str]:
    env = {name: value for name, value in os.environ.items() if not _OWN.search(name)}
    # Downloads are shared, and nats-server may be among them.
    env["CLASSMESH_CACHE"] = str(Settings().cache)
    env["no_proxy"] = env["NO_PROXY"] = ",".join(filter(None, ["127.0.0.1", env.get("no_proxy")]))
    return env


def free_port() -> int:
    """One below the range of outgoing connections, so that none takes it while its server is restarting."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", port := next(_PORTS))):
            return port


class Server:
    """Runs in `folder`, on free ports unless `flags` name others. It can be stopped and started again."""

    def __init__(
        self,
        folder: Path,
        env: Mapping[str, str] | None = None,
        flags: Sequence[str] = (),
        *,
        program: Sequence[str] = (sys.executable, "-m", "classmesh"),
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.env = clean_environment() | {"CLASSMESH_DATA": str(folder / "data")} | dict(env or {})
        self.data = Path(self.env["CLASSMESH_DATA"])
        self.program = list(program)
        self._flags = list(flags)
        self._ports = ["--port", "0", "--grpc-port", "0"]
        self._log = folder / "up.log"

    @property
    def log(self) -> str:
        """All that the latest start has printed."""
        return self._log.read_text(errors="replace")

    def launch(self) -> None:
        command = [*self.program, "up", "--no-browser", *self._ports, *self._flags]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                command,
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
            )

    async def start(self) -> None:
        """Returns once it can serve. A second start uses the ports of the first."""
        self.launch()
        ready = re.compile(r"((http://\S+:(\d+))/signin\?token=(\S+)).*gRPC: \S+:(\d+)\n", re.DOTALL)
        try:
            async with asyncio.timeout(_START_S):
                while not (found := ready.search(self.log)):
                    if self.process.poll() is not None:
                        raise RuntimeError(f"classmesh up stopped while starting:\n{self.log}")
                    await asyncio.sleep(0.01)
        except BaseException:
            await self.stop()
            raise
        self.signin_url, self.url, port, self.token, grpc_port = found.groups()
        self.port, self.grpc_port = int(port), int(grpc_port)
        self._ports = ["--port", port, "--grpc-port", grpc_port]

    async def stop(self) -> int:
        self.process.terminate()
        try:
            await asyncio.to_thread(self.process.wait, 60)
        finally:
            self.process.kill()
            end_leftovers((self.data / "children").glob("*.json"))
        return self.process.returncode

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    def client(self) -> Client:
        """The owner's client, for `async with`."""
        return Client(self.url, self.token)

    def processes(self) -> list[psutil.Process]:
        root = psutil.Process(self.process.pid)
        return [root, *root.children(recursive=True)]

    def cpu_seconds(self) -> float:
        total = 0.0
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                total += times.user + times.system + times.children_user + times.children_system
        return total

    def megabytes(self) -> float:
        return sum(process.memory_info().rss for process in self.processes()) / 1e6
