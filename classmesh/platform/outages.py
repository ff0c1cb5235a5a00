"""Waiting for a part that is restarting."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from classmesh.platform.errors import ClassmeshError

T = TypeVar("T")

_PATIENCE_S = 30.0


async def outlasting(work: Callable[[], Awaitable[T]]) -> T:
    """Repeats `work` through a short outage, for callers to whom starting over would cost more."""
    give_up, pause = time.monotonic() + _PATIENCE_S, 0.05
    while True:
        try:
            return await work()
        except ClassmeshError as error:
            if not error.outage or time.monotonic() > give_up:
                raise
        await asyncio.sleep(pause := min(pause * 2, 1))
