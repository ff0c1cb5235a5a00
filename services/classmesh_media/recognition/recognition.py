"""The handlers of Transcribe and GetRecognitionStatus."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cachetools import TTLCache

from classmesh.platform.connections import Connections
from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.mesh import Mesh
from classmesh.v1.common_pb2 import Person
from classmesh.v1.voice_service_pb2 import (
    GetRecognitionStatusRequest,
    TranscribeRequest,
    Transcription,
    VoiceStatus,
)
from classmesh_media.recognition.engine import Recogniser
from classmesh_media.recognition.local import LocalRecogniser
from classmesh_media.recognition.process import Process
from classmesh_media.recognition.provider import ProviderRecogniser
from classmesh_media.tags import check_tag

LARGEST_BYTES = 1_000_000
MOST_A_MINUTE = 20
# A class that all speaks at once. Beyond that, the last would wait too long for the local model.
MOST_AT_ONCE = 32
MOST_AT_ONCE_EACH = 4


class Recognition:
    def __init__(self, mesh: Mesh) -> None:
        self._connections = mesh.part(Connections)
        self._tasks = mesh.tasks
        self._process = mesh.part(Process)
        self._local = LocalRecogniser(mesh)
        self._sent: TTLCache[tuple[str, str], list[float]] = TTLCache(100_000, ttl=60)
        self._under_way: Counter[tuple[str, str]] = Counter()

    async def status(self, caller: Person, request: GetRecognitionStatusRequest) -> VoiceStatus:
        recogniser = await self._recogniser(caller, request.language)
        if recogniser is None:
            return VoiceStatus(state=VoiceStatus.STATE_OFF)
        if request.prepare and recogniser.status(request.language).state == VoiceStatus.STATE_READY:
            self._tasks.spawn(self._warm())
            recogniser.prepare()
        return recogniser.status(request.language)

    async def transcribe(self, caller: Person, request: TranscribeRequest) -> Transcription:
        if len(request.audio) > LARGEST_BYTES:
            raise invalid("RECORDING_TOO_LONG", f"A recording may have at most {LARGEST_BYTES:,} bytes.")
        recogniser = await self._recogniser(caller, request.language)
        if recogniser is None:
            message = "Speech recognition is switched off."
            raise ClassmeshError(Code.FAILED_PRECONDITION, "RECOGNITION_OFF", message)
        with self._admitted(caller):
            speech = await self._process.run("recordings:speech_in", request.audio)
            text = await recogniser.transcribe(speech, request.language) if speech else ""
        return Transcription(text=" ".join(text.split()) if any(map(str.isalnum, text)) else "")

    async def _warm(self) -> None:
        # Whoever sends a recording is told.
        with suppress(ClassmeshError):
            await self._process.run("recordings:load")

    @contextmanager
    def _admitted(self, caller: Person) -> Iterator[None]:
        who, now = (caller.school_id, caller.id), time.monotonic()
        recent = [at for at in self._sent.get(who, []) if at > now - 60]
        if len(recent) >= MOST_A_MINUTE:
            message = f"You may send {MOST_A_MINUTE} recordings a minute. Wait a little, or type."
            raise ClassmeshError(Code.RESOURCE_EXHAUSTED, "TOO_MANY_RECORDINGS", message, retryable=True)
        if self._under_way.total() >= MOST_AT_ONCE or self._under_way[who] >= MOST_AT_ONCE_EACH:
            message = "Too many recordings are waiting. Try again shortly."
            raise ClassmeshError(Code.RESOURCE_EXHAUSTED, "RECOGNITION_BUSY", message, retryable=True)
        self._sent[who] = [*recent, now]
        self._under_way[who] += 1
        try:
            yield
        finally:
            self._under_way -= Counter([who])

    async def _recogniser(self, caller: Person, language: str) -> Recogniser | None:
        check_tag(language)
        connection = (await self._connections.of(caller.school_id)).recognition
        match connection.model:
            case "off":
                return None
            case "" | "local":
                return self._local
            case _:
                return ProviderRecogniser(connection, self._tasks)
