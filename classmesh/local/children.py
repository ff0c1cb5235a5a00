"""Child processes that are restarted when they die, and that the next start ends if this one is killed."""

import asyncio
import json
import os
import signal
import subprocess
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

import psutil

from classmesh.local.folder import write_private
from classmesh.platform.telemetry import log

_STOP_S = 15.0


def _started(process: psutil.Process) -> float:
    # Linux counts from boot, and the date of the boot moves whenever the clock is set.
    return round(process.create_time() - (psutil.boot_time() if psutil.LINUX else 0), 2)


def _signal_group(pid: int, number: int) -> None:
    # macOS answers "not permitted" for a group that holds only zombies.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, number)


def _alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def end_leftovers(records: Iterable[Path]) -> None:
    """Ends the children of a killed server. A pid that has passed to another process is left alone."""
    leftovers = []
    for record in (records := list(records)):
        with suppress(psutil.Error, ValueError, KeyError):
            known = json.loads(record.read_bytes())
            process = psutil.Process(known["pid"])
            if abs(_started(process) - known["started"]) < 0.05:
                leftovers.append(process)
    for number, seconds in ((signal.SIGTERM, 2), (signal.SIGKILL, 10)):
        for process in filter(_alive, leftovers):
            _signal_group(process.pid, number)
        give_up = time.monotonic() + seconds
        while any(map(_alive, leftovers)) and time.monotonic() < give_up:
            time.sleep(0.01)
    for record in records:
        record.unlink()


class Child:
    """A program in its own session, so that Ctrl-C reaches only the parent, which stops things in order."""

    def __init__(
        self,
        record: Path,
        command: list[str],
        *,
        env: Mapping[str, str] | None = None,
        cwd: Path | None = None,
        stderr: IO[bytes] | None = None,
    ) -> None:
        self.name = record.stem
        self._record = record
        self._launch: Callable[[], Awaitable[asyncio.subprocess.Process]] = lambda: (
            asyncio.create_subprocess_exec(
                *command, stdin=subprocess.DEVNULL, stderr=stderr, env=env, cwd=cwd, start_new_session=True
            )
        )
        self._process: asyncio.subprocess.Process | None = None
        self._keeper: asyncio.Task[None] | None = None

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    async def start(self) -> None:
        self._process = await self._launch()
        with suppress(psutil.NoSuchProcess):
            started = _started(psutil.Process(self._process.pid))
            write_private(self._record, json.dumps({"pid": self._process.pid, "started": started}))

    def keep_running(self) -> None:
        self._keeper = asyncio.create_task(self._restart())

    async def _restart(self) -> None:
        pause = 0.05
        while self._process:
            since = time.monotonic()
            status = await self._process.wait()
            # Its own workers go with it.
            _signal_group(self._process.pid, signal.SIGKILL)
            log.warning("child process ended, restarting it", child=self.name, status=status)
            pause = 0.05 if time.monotonic() - since > 30 else min(pause * 2, 10)
            await asyncio.sleep(pause)
            try:
                await self.start()
            except OSError as error:
                log.error("child process cannot start", child=self.name, error=error.strerror)

    async def stop(self) -> None:
        if self._keeper:
            self._keeper.cancel()
        if self._process and self.running:
            try:
                with suppress(TimeoutError, ProcessLookupError):
                    self._process.terminate()
                    await asyncio.wait_for(self._process.wait(), _STOP_S)
            finally:
                _signal_group(self._process.pid, signal.SIGKILL)
            await self._process.wait()
        self._record.unlink(missing_ok=True)
