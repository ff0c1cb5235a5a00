"""Clips by their content: each is made once, however many ask and whenever they do."""

import asyncio
import hashlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from cachetools import LRUCache
from opentelemetry import trace
from opentelemetry.trace import SpanKind
from sqlalchemy import ColumnElement, delete, insert, select

from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.mesh import Mesh
from classmesh.platform.objects import Objects
from classmesh.platform.tasks import Tasks
from classmesh.platform.telemetry import span
from classmesh.v1.cue_pb2 import Clip
from classmesh_media.speech.engine import Engine, Utterance
from classmesh_media.tables import clips

# A school, and a digest of everything that decides the sound.
_Key = tuple[str, str]


@dataclass
class _Making:
    utterance: Utterance
    task: asyncio.Task[Clip]
    waiters: int = 0


class Clips:
    def __init__(self, mesh: Mesh) -> None:
        self._database = mesh.part(Database)
        self._objects = mesh.part(Objects)
        self._recent: LRUCache[_Key, Clip] = LRUCache(4096)
        self._making: dict[_Key, _Making] = {}
        self._writes = Tasks()
        mesh.resources.push_async_callback(self._writes.close, 2)

    async def of(self, school_id: str, engine: Engine, utterance: Utterance) -> Clip:
        sound = repr((engine.identity, utterance.manner, utterance.text))
        key = school_id, hashlib.sha256(sound.encode()).hexdigest()
        trace.get_current_span().set_attribute("classmesh.voice.cached", True)
        while not (clip := self._recent.get(key)):
            making = self._making.get(key)
            if making and utterance.live and not (making.utterance.live or making.utterance.begun):
                # Live speech must not wait in the batch queue, so it takes the work over.
                making.task.cancel()
                making = None
            if making is None:
                task = asyncio.create_task(self._find_or_make(key, engine, utterance))
                # Its last waiter may leave just as it fails.
                task.add_done_callback(lambda done: done.cancelled() or done.exception())
                making = self._making[key] = _Making(utterance, task)
            await self._wait(key, making)
            if not making.task.cancelled():
                return making.task.result()
        return clip

    async def _wait(self, key: _Key, making: _Making) -> None:
        making.waiters += 1
        try:
            await asyncio.wait([making.task])
        finally:
            making.waiters -= 1
            if making.task.done() or not making.waiters:
                making.task.cancel()
                if self._making.get(key) is making:
                    del self._making[key]

    async def _find_or_make(self, key: _Key, engine: Engine, utterance: Utterance) -> Clip:
        row = None
        # The table is only a cache, so a class is still heard while the database is away.
        with suppress(ClassmeshError):
            async with self._database.read() as connection:
                row = (await connection.execute(select(clips).where(_at(key)))).first()
        if row:
            media_id, milliseconds = row.media_id, row.milliseconds
        else:
            trace.get_current_span().set_attribute("classmesh.voice.cached", False)
            attributes: dict[str, str | int] = {
                "gen_ai.operation.name": "speech",
                "gen_ai.output.type": "speech",
                "gen_ai.request.model": engine.name,
                "classmesh.voice.speaker": utterance.manner.speaker.id,
                "classmesh.voice.characters": len(utterance.text),
                "classmesh.live": utterance.live,
            }
            with span(f"speech {engine.name}", attributes, kind=SpanKind.CLIENT):
                audio = await engine.say(utterance)
            media_id = await self._objects.put(key[0], audio.mp3, "mp3")
            milliseconds = round(audio.seconds * 1000)
            # Losing this row would only cost a second synthesis, so nobody waits for it.
            self._writes.spawn(self._remember(key, media_id, milliseconds))
        clip = self._recent[key] = Clip(media_id=media_id, duration=timedelta(milliseconds=milliseconds))
        return clip

    async def _remember(self, key: _Key, media_id: str, milliseconds: int) -> None:
        row = {"school_id": key[0], "content_key": key[1], "media_id": media_id, "milliseconds": milliseconds}
        async with self._database.write(*key) as connection:
            await connection.execute(delete(clips).where(_at(key)))
            await connection.execute(insert(clips), row)


def _at(key: _Key) -> ColumnElement[bool]:
    return (clips.c.school_id == key[0]) & (clips.c.content_key == key[1])
