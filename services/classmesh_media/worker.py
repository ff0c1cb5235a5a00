"""A child process for work that needs much CPU or memory. worker_main is its other end."""

import asyncio
import itertools
import os
import pickle
import sys
from contextlib import suppress

from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.tasks import Tasks
from classmesh.v1.common_pb2 import Problem
from classmesh_media.worker_main import REPLY


class WorkerDied(Exception):
    pass


class Worker:
    """Starts on first use, and ends after `idle_s` without work or when this process does."""

    def __init__(self, idle_s: float) -> None:
        self._idle_s = idle_s
        self._process: asyncio.subprocess.Process | None = None
        self._starting = asyncio.Lock()
        self._numbers = itertools.count()
        self._waiting: dict[int, asyncio.Future[bytes]] = {}
        self._idle: asyncio.TimerHandle | None = None
        self._tasks = Tasks()

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    async def run(self, function: str, *arguments: object, urgent: bool = True) -> bytes:
        """Calls "module:name" on a thread of the child. Raises its ClassmeshError, or WorkerDied."""
        async with self._starting:
            process = self._process or await self._start()
        if self._idle:
            self._idle.cancel()
        number = next(self._numbers)
        reply: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self._waiting[number] = reply
        assert process.stdin
        # If the pipe is already broken, the listener is about to say so.
        with suppress(RuntimeError, ConnectionError):
            process.stdin.write(pickle.dumps((number, urgent, function, arguments)))
        return await reply

    async def close(self) -> None:
        self._end()
        await self._tasks.close(5)

    async def _start(self) -> asyncio.subprocess.Process:
        # The child reads strangers' files, so it is given no keys.
        environment = {k: v for k, v in os.environ.items() if not k.endswith(("_KEY", "_TOKEN", "_SECRET"))}
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "classmesh_media.worker_main"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=environment | {"MALLOC_ARENA_MAX": "2", "OPENBLAS_NUM_THREADS": "1"},
            # Ctrl-C is for the server, which ends its workers once their replies are in.
            start_new_session=True,
        )
        self._waiting = {}
        self._tasks.spawn(self._listen(self._process, self._waiting))
        return self._process

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()

    async def _listen(
        self, process: asyncio.subprocess.Process, waiting: dict[int, asyncio.Future[bytes]]
    ) -> None:
        assert process.stdout
        try:
            with suppress(asyncio.IncompleteReadError):
                while True:
                    number, code, length = REPLY.unpack(await process.stdout.readexactly(REPLY.size))
                    data = await process.stdout.readexactly(length)
                    reply = waiting.pop(number)
                    if not waiting:
                        self._idle = asyncio.get_running_loop().call_later(self._idle_s, self._end)
                    if reply.done():
                        continue
                    if code:
                        reply.set_exception(ClassmeshError.from_problem(Code(code), Problem.FromString(data)))
                    else:
                        reply.set_result(data)
        finally:
            if self._process is process:
                self._end()
            for reply in waiting.values():
                if not reply.done():
                    reply.set_exception(WorkerDied())
            await process.wait()
