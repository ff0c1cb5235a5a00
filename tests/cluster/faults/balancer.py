"""What a Kubernetes Service does: gives each new TCP connection to one of the endpoints."""

import asyncio
import itertools
from collections import Counter
from contextlib import suppress

from classmesh.platform.tasks import Tasks


class Balancer:
    def __init__(self):
        self.endpoints = []
        # Connections that are open now, by endpoint.
        self.open = Counter()
        self._turns = itertools.count()
        self._tasks = Tasks()

    async def __aenter__(self):
        self._server = await asyncio.start_server(
            lambda *client: self._tasks.spawn(self._serve(*client)) and None, "127.0.0.1", 0, backlog=1024
        )
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        await self._tasks.close()

    async def _serve(self, reader, writer):
        port = self.endpoints[next(self._turns) % len(self.endpoints)]
        self.open[port] += 1
        try:
            with suppress(OSError):
                answers, requests = await asyncio.open_connection("127.0.0.1", port)
                await asyncio.gather(_copy(reader, requests), _copy(answers, writer))
        finally:
            self.open[port] -= 1
            writer.close()


async def _copy(reader, writer):
    try:
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                writer.write(data)
                await writer.drain()
    finally:
        writer.close()
