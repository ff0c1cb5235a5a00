"""A limit on how often something may happen."""

import time
from collections.abc import Callable

from cachetools import TTLCache


class Allowance:
    """Each key may spend `burst` at once, and earns one back every `every_s` seconds."""

    def __init__(self, burst: int, every_s: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._every_s = every_s
        self._slack_s = (burst - 1) * every_s
        self._clock = clock
        # When each key will have earned back all that it has spent.
        self._whole_at: TTLCache[str, float] = TTLCache(maxsize=100_000, ttl=burst * every_s, timer=clock)

    def used_up(self, key: str) -> bool:
        return key in self._whole_at and self._whole_at.get(key, 0.0) - self._clock() > self._slack_s

    def spend(self, key: str) -> None:
        now = self._clock()
        self._whole_at[key] = max(now, self._whole_at.get(key, now)) + self._every_s
