"""Piper, on this machine."""

import asyncio
import os
import struct
from importlib.util import find_spec
from pathlib import Path

from classmesh.language import language_name
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.mesh import Mesh
from classmesh.platform.slots import Slots
from classmesh.platform.tasks import Tasks
from classmesh.v1.agent_pb2 import Voice
from classmesh.v1.voice_service_pb2 import VoiceStatus
from classmesh_media.downloads import Downloads
from classmesh_media.speech.engine import Audio, Manner, Speaker, Utterance, manner_of, unavailable
from classmesh_media.speech.local_voices import local_speakers, model_of
from classmesh_media.worker import Worker, WorkerDied

# Longer than most gaps between a class's questions, since starting again takes over a second.
IDLE_S = 600.0


def _files(model: str) -> dict[str, str]:
    locale, name, quality = model.split("-")
    folder = f"rhasspy/piper-voices/resolve/main/{locale.split('_')[0]}/{locale}/{name}/{quality}"
    return {file: f"{folder}/{file}" for file in (f"{model}.onnx.json", f"{model}.onnx")}


def voice_downloads(cache: Path, tasks: Tasks) -> Downloads:
    return Downloads("voice", cache / "piper", _files, tasks)


class LocalEngine:
    name = identity = "piper"

    def __init__(self, mesh: Mesh) -> None:
        self._installed = find_spec("piper") is not None
        self._downloads = voice_downloads(mesh.settings.cache, mesh.tasks)
        self.worker = Worker(IDLE_S)
        mesh.resources.push_async_callback(self.worker.close)
        # Batch threads run at a low priority beside the live ones, so live speech never queues behind them.
        threads = min(os.cpu_count() or 1, 4, mesh.settings.voice_concurrency or 4)
        self._slots = {True: Slots(threads), False: Slots(threads)}

    def speakers(self, language: str) -> list[Speaker]:
        return local_speakers(language) if self._installed else []

    def status(self, language: str) -> VoiceStatus:
        try:
            models = {model_of(each) for each in self._obtainable(language)}
        except ClassmeshError as error:
            return VoiceStatus(state=VoiceStatus.STATE_UNAVAILABLE, problem=error.problem)
        under_way = [progress for model, progress in self._downloads.progress.items() if model in models]
        return VoiceStatus(
            state=VoiceStatus.STATE_DOWNLOADING if under_way else VoiceStatus.STATE_READY,
            downloaded_bytes=sum(each.done for each in under_way),
            total_bytes=sum(each.total for each in under_way),
        )

    async def manner(self, language: str, voice: Voice, *, live: bool) -> Manner:
        while True:
            speakers = self._obtainable(language)
            manner = manner_of(voice, speakers)
            if self._downloads.has(model := model_of(manner.speaker)):
                return manner
            download = self._downloads.start(model)
            if not live:
                await asyncio.wait([download])
                if download.cancelled():
                    raise unavailable("The server stopped while it was downloading the voice.")
                download.result()
                continue
            alike = [each for each in speakers if each.gender == manner.speaker.gender]
            at_hand = [each for each in alike if self._downloads.has(model_of(each))]
            if at_hand and voice.id != manner.speaker.id:
                return manner_of(voice, at_hand)
            message = "This voice is being downloaded. Try again shortly."
            raise ClassmeshError(Code.UNAVAILABLE, "VOICE_DOWNLOADING", message)

    async def say(self, utterance: Utterance) -> Audio:
        model = model_of(utterance.manner.speaker)
        async with self._slots[utterance.live].hold(live=utterance.live):
            utterance.begun = True
            try:
                reply = await self._run(model, utterance)
            except ClassmeshError as error:
                if error.reason != "VOICE_DAMAGED":
                    raise
                self._downloads.discard(model)
                raise unavailable("The downloaded voice is damaged. It will be fetched again.") from None
        return Audio(reply[8:], struct.unpack("!d", reply[:8])[0])

    async def _run(self, model: str, utterance: Utterance) -> bytes:
        arguments = self._downloads.folder / f"{model}.onnx", utterance.text, utterance.manner
        for _ in range(2):
            try:
                return await self.worker.run(
                    "classmesh_media.speech.piper_worker:say", *arguments, urgent=utterance.live
                )
            except WorkerDied:
                continue
        message = "The local voice keeps stopping. Check that the server has enough free memory."
        raise ClassmeshError(Code.UNAVAILABLE, "VOICE_FAILED", message)

    def _obtainable(self, language: str) -> list[Speaker]:
        if not self._installed:
            raise unavailable(
                "The local voice is not installed. Install classmesh[local], or choose another."
            )
        speakers = self.speakers(language)
        if not speakers:
            name = language_name(language)
            raise unavailable(f"There is no local voice for {name}. Choose another voice service.")
        if left := [each for each in speakers if not self._downloads.failure(model_of(each))]:
            return left
        raise unavailable(f"No voice could be downloaded: {self._downloads.failure(model_of(speakers[0]))}.")
