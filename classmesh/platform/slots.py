"""A limit on work that uses this machine, in which live work goes first."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Slots:
    """At most `limit` holders at once. A freed slot goes to live work, if any is waiting."""

    def __init__(self, limit: int) -> None:
        self._free = limit
        self._live: deque[asyncio.Future[None]] = deque()
        self._batch: deque[asyncio.Future[None]] = deque()

    @asynccontextmanager
    async def hold(self, *, live: bool) -> AsyncIterator[None]:
        if self._free:
            self._free -= 1
        else:
            turn = asyncio.get_running_loop().create_future()
            (self._live if live else self._batch).append(turn)
            try:
                await turn
            except asyncio.CancelledError:
                if not turn.cancelled():
                    self._release()
                raise
        try:
            yield
        finally:
            self._release()

    def _release(self) -> None:
        while waiters := self._live or self._batch:
            if not (turn := waiters.popleft()).done():
                turn.set_result(None)
                return
        self._free += 1
