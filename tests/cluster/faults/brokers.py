"""A three-node NATS cluster on loopback, set up as the chart sets up its own."""

import asyncio
import json
import secrets
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import aiohttp

from bench.server import free_port
from classmesh.local.broker import broker_config
from tests.cluster.parts import TOOLS, Part


class Broker(Part):
    def __init__(self, name, token, route_port, route_ports):
        super().__init__()
        self.name, self.token, self._monitor_port = name, token, free_port()
        self._program = TOOLS / "nats/bin/nats-server"
        version = subprocess.run([self._program, "-v"], capture_output=True, text=True).stdout
        config = broker_config(version, token) | {
            "server_name": name,
            "listen": f"127.0.0.1:{self.port}",
            "http": f"127.0.0.1:{self._monitor_port}",
            "ping_interval": "2s",
            "ping_max": 2,
            "cluster": {
                "name": "classmesh",
                "listen": f"127.0.0.1:{route_port}",
                "routes": [f"nats://127.0.0.1:{port}" for port in route_ports],
            },
        }
        (self.folder / "nats.conf").write_text(json.dumps(config, indent=1))

    async def monitor(self, path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{self._monitor_port}/{path}") as reply:
            return await reply.json(content_type=None)

    def _launch(self, log):
        command = [self._program, "-c", "nats.conf"]
        return subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    async def _answers(self):
        with suppress(aiohttp.ClientError):
            return bool(await self.monitor("varz"))
        return False


@asynccontextmanager
async def brokers():
    token, routes = "t" + secrets.token_hex(16), [free_port() for _ in range(3)]
    async with AsyncExitStack() as stack:
        yield [
            await stack.enter_async_context(Broker(f"nats-{number}", token, port, routes))
            for number, port in enumerate(routes)
        ]


async def connections(nodes):
    """Every client's connection, with its subscriptions, by the client's own port."""
    pages = await asyncio.gather(*(node.monitor("connz?subs=detail") for node in nodes))
    return {each["port"]: each for page in pages for each in page["connections"]}
