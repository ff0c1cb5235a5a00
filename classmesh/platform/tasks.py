"""An owner for background tasks."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from classmesh.platform.telemetry import explained, log


class Tasks:
    """Keeps tasks alive, logs their failures, and ends them all on close."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def repeat(self, work: Callable[[], Awaitable[object]], seconds: float) -> asyncio.Task[Any]:
        """Runs `work` now and then after each pause, whether or not it fails."""

        async def loop() -> None:
            while True:
                try:
                    await work()
                except Exception as error:
                    log.warning("repeated task failed", reason=explained(error).reason)
                await asyncio.sleep(seconds)

        return self.spawn(loop())

    async def close(self, grace: float = 0) -> None:
        """Gives running tasks `grace` seconds to finish, then cancels them."""
        if grace and self._running:
            await asyncio.wait(self._running, timeout=grace)
        while self._running:
            for task in self._running:
                task.cancel()
            # Python 3.11's wait_for, which nats-py uses, can swallow a cancellation.
            await asyncio.wait(self._running, timeout=1)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            log.warning("background task failed", reason=explained(error).reason)
