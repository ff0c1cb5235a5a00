"""When to call a provider again."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

from classmesh.platform.errors import ClassmeshError
from classmesh.platform.models.failures import ProviderError, Service, provider_error
from classmesh.platform.telemetry import log

T = TypeVar("T")

FIRST_PAUSE_S = 0.4
_LONGEST_PAUSE_S = 20.0
# Failures that seldom pass in seconds get one more try, so that their cause is reported soon.
_STUBBORN = {"UNREACHABLE", "STALLED", "CUT_SHORT", "EMPTY_REPLY"}


class Backoff:
    """The retries of one call. Live work, which someone is waiting for, gives up much sooner."""

    def __init__(self, *, live: bool, attempts: int | None = None) -> None:
        self._live = live
        self._attempts = attempts or (4 if live else 6)
        self._spare_s = 10.0 if live else 180.0
        self._failures: list[str] = []

    async def wait(self, error: ClassmeshError) -> None:
        """Pauses before the next try, or raises the error if there is to be none."""
        kind, asked_s = (error.kind, error.retry_after) if isinstance(error, ProviderError) else ("", 0.0)
        pause = min(FIRST_PAUSE_S * 2 ** len(self._failures), _LONGEST_PAUSE_S)
        # Jitter keeps calls that were refused together from coming back together.
        pause = max(asked_s, pause / 2) + random.uniform(0, pause)
        hopeless = (kind in _STUBBORN and kind in self._failures) or (self._live and kind == "STALLED")
        self._failures.append(kind)
        if (
            hopeless
            or not error.retryable
            or len(self._failures) >= self._attempts
            or asked_s > self._spare_s
        ):
            raise error from None
        log.info("calling a provider again", reason=error.reason, pause_s=round(pause, 2))
        self._spare_s = max(0.0, self._spare_s - pause)
        await asyncio.sleep(pause)


async def retrying(
    call: Callable[[], Awaitable[T]], service: Service, *, live: bool, attempts: int | None = None
) -> T:
    """Makes a litellm call until it works. Raises only ClassmeshError."""
    backoff = Backoff(live=live, attempts=attempts)
    while True:
        try:
            return await call()
        except Exception as error:
            failed = provider_error(error, service)
        await backoff.wait(failed)
