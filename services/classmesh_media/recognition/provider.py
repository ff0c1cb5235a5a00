"""Any transcription model that litellm can call."""

import asyncio
import re

from classmesh.platform.models import destination, load_litellm, retrying
from classmesh.platform.tasks import Tasks
from classmesh.v1.school_service_pb2 import Connection
from classmesh.v1.voice_service_pb2 import VoiceStatus
from classmesh_media.recognition.engine import code_of
from classmesh_media.speech.provider import warm_up

_DEADLINE_S = 20
# SenseVoice can mark the language and the mood, as in <|en|><|NEUTRAL|>.
_MARK = re.compile(r"<\|\w*\|>")


class ProviderRecogniser:
    def __init__(self, connection: Connection, tasks: Tasks) -> None:
        self._connection = connection
        self._tasks = tasks

    def status(self, language: str) -> VoiceStatus:
        return VoiceStatus(state=VoiceStatus.STATE_READY)

    def prepare(self) -> None:
        self._tasks.spawn(warm_up())

    async def transcribe(self, wav: bytes, language: str) -> str:
        litellm = await load_litellm()
        options = destination(self._connection, "recognition")
        if code := code_of(language):
            options["language"] = code

        async def attempt() -> str:
            async with asyncio.timeout(_DEADLINE_S):
                reply = await litellm.atranscription(file=("speech.wav", wav, "audio/wav"), **options)
            return _MARK.sub("", reply.text or "")

        return await retrying(attempt, "recognition", live=True)
