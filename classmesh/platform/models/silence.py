"""Deadlines on silence. A reply may take any time, as long as tokens keep coming."""

import asyncio
from collections.abc import Awaitable, Iterable
from typing import NamedTuple, TypeVar

from classmesh.platform.models.failures import failure

T = TypeVar("T")


class Patience(NamedTuple):
    first_token_s: float
    next_token_s: float


LIVE = Patience(45, 20)
BATCH = Patience(300, 120)


class Watch:
    """Times the silences of one request.

    A local server takes requests in turn, so the wait for a first token starts over whenever one of the
    requests `ahead` of it is heard from.
    """

    def __init__(self, patience: Patience, ahead: Iterable["Watch"] = ()) -> None:
        self._loop = asyncio.get_running_loop()
        self._patience = patience
        self._ahead = list(ahead)
        self._began = self._loop.time()
        self._heard = 0.0

    def heard(self) -> None:
        self._heard = self._loop.time()
        self._ahead.clear()

    def close(self) -> None:
        self._ahead.clear()

    async def wait(self, arrival: Awaitable[T]) -> T:
        timer: asyncio.TimerHandle

        def check() -> None:
            nonlocal timer
            if (due := self._due()) > self._loop.time():
                timer = self._loop.call_at(due, check)
            else:
                limit.reschedule(due)

        try:
            async with asyncio.timeout(None) as limit:
                timer = self._loop.call_at(self._due(), check)
                try:
                    return await arrival
                finally:
                    timer.cancel()
        except TimeoutError:
            raise failure("model", "STALLED") from None

    def _due(self) -> float:
        if self._heard:
            return self._heard + self._patience.next_token_s
        return max([self._began, *(other._heard for other in self._ahead)]) + self._patience.first_token_s
