"""Turns a script, as it is written, into a turn's deltas and numbered cues."""

import asyncio
import time
from collections.abc import AsyncIterable

from classmesh.bus.v1.scripts_pb2 import CompileResponse
from classmesh.platform import metrics
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.identity import system
from classmesh.platform.mesh import Mesh
from classmesh.room.log import RoomLog
from classmesh.script.reader import Piece, ScriptReader, Sentence
from classmesh.v1.room_pb2 import RoomEvent, TextDelta
from classmesh_agent.context import Context

_DELTA_S = 0.08
# A model that never stops must not hold the floor. The turn ends after a whole sentence.
LONGEST_TURN = 24
MOST_ACTIONS = 40


class Performance:
    def __init__(self, mesh: Mesh, log: RoomLog, turn_id: str, context: Context) -> None:
        self._mesh = mesh
        self._log = log
        self._turn_id = turn_id
        self._context = context
        self._granted = context.turn.active.ToMilliseconds() / 1000
        self._reader = ScriptReader()
        self._written = asyncio.Event()
        # Sentences are voiced side by side, and logged in the order of this queue.
        self._compiling: asyncio.Queue[asyncio.Task[CompileResponse] | None] = asyncio.Queue()
        self._script = ""
        self._sentences = 0
        self._commands: list[str] = []
        self._earlier = ""
        self._pieces = 0

    async def play(self, script: AsyncIterable[str]) -> None:
        """If the script breaks off, its whole sentences are still logged, and then its error is raised."""
        failure = None
        async with asyncio.TaskGroup() as self._tasks:
            deltas = self._tasks.create_task(self._send_deltas())
            logged = self._tasks.create_task(self._log_cues())
            try:
                await self._read(script)
            except ClassmeshError as error:
                failure = error
            self._compiling.put_nowait(None)
            said = await logged
            deltas.cancel()
        if failure:
            raise failure
        if not said:
            raise ClassmeshError(Code.UNAVAILABLE, "EMPTY_TURN", "The model's answer was empty.")

    async def _read(self, script: AsyncIterable[str]) -> None:
        async for text in script:
            self._take(self._reader.feed(text))
            self._written.set()
            if self._full:
                return
        self._take(self._reader.finish())
        self._written.set()
        self._compile()

    @property
    def _full(self) -> bool:
        return self._sentences >= LONGEST_TURN or len(self._commands) >= MOST_ACTIONS

    def _take(self, pieces: list[Piece]) -> None:
        for piece in pieces:
            if self._full:
                return
            self._script += piece.text
            if isinstance(piece, Sentence):
                self._sentences += 1
                self._compile()
            else:
                self._commands.append(piece.text)

    def _compile(self) -> None:
        if not self._script:
            return
        request = self._context.setting()
        request.id = f"{self._turn_id}-{self._pieces}"
        request.script, request.earlier = self._script, self._earlier
        self._script, self._earlier = "", "".join(self._commands)
        self._pieces += 1
        call = self._mesh.call(system(self._log.school_id), request, CompileResponse)
        self._compiling.put_nowait(self._tasks.create_task(call))

    async def _log_cues(self) -> bool:
        """Returns whether anything was said."""
        index, said = 0, False
        while compiled := await self._compiling.get():
            for cue in (await compiled).cues:
                event = RoomEvent(turn_id=self._turn_id, cue_index=index)
                if cue.HasField("speech"):
                    event.speech.CopyFrom(cue.speech)
                    if not said and cue.speech.HasField("clip"):
                        metrics.FIRST_AUDIO_SECONDS.observe(time.time() - self._granted)
                    said = said or bool(cue.speech.spoken)
                else:
                    event.action.CopyFrom(cue.action)
                await self._log.append(event)
                index += 1
        return said

    async def _send_deltas(self) -> None:
        index = 0
        while await self._written.wait():
            self._written.clear()
            words = self._reader.take_words()
            if words := words if index else words.lstrip():
                if not index:
                    metrics.FIRST_TEXT_SECONDS.observe(time.time() - self._granted)
                delta = RoomEvent(turn_id=self._turn_id, text_delta=TextDelta(text=words, index=index))
                await self._mesh.bus.announce(self._log.school_id, delta, self._log.room_id)
                index += 1
                await asyncio.sleep(_DELTA_S)
