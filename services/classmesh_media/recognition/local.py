"""Whisper, on this machine."""

import asyncio
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from classmesh.language import language_name
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.mesh import Mesh
from classmesh.platform.tasks import Tasks
from classmesh.v1.voice_service_pb2 import VoiceStatus
from classmesh_media.downloads import Downloads
from classmesh_media.recognition.engine import code_of
from classmesh_media.recognition.process import Process

MODEL = "whisper-base"
_FILES = (
    "generation_config.json",
    "tokenizer.json",
    "onnx/decoder_model_merged_quantized.onnx",
    "onnx/encoder_model_quantized.onnx",
)
_LANGUAGES = """
    af am ar as az ba be bg bn bo br bs ca cs cy da de el en es et eu fa fi fo fr gl gu ha haw he hi hr ht hu
    hy id is it ja jw ka kk km kn ko la lb ln lo lt lv mg mi mk ml mn mr ms mt my ne nl nn no oc pa pl ps pt
    ro ru sa sd si sk sl sn so sq sr su sv sw ta te tg th tk tl tr tt uk ur uz vi yi yo zh
"""


def _files(model: str) -> dict[str, str]:
    return {f"{model}/{f.removeprefix('onnx/')}": f"onnx-community/{model}/resolve/main/{f}" for f in _FILES}


def recognition_downloads(cache: Path, tasks: Tasks) -> Downloads:
    return Downloads("recognition model", cache / "whisper", _files, tasks)


def _unavailable(message: str) -> ClassmeshError:
    return ClassmeshError(Code.UNAVAILABLE, "RECOGNITION_UNAVAILABLE", message)


class LocalRecogniser:
    def __init__(self, mesh: Mesh) -> None:
        self._installed = all(map(find_spec, ("onnxruntime", "opencc")))
        self._downloads = recognition_downloads(mesh.settings.cache, mesh.tasks)
        self._process = mesh.part(Process)
        self._tasks = mesh.tasks
        # One recording already keeps several cores busy.
        self._turn = asyncio.Lock()

    def status(self, language: str) -> VoiceStatus:
        if error := self._obstacle(language):
            return VoiceStatus(state=VoiceStatus.STATE_UNAVAILABLE, problem=error.problem)
        if progress := self._downloads.progress.get(MODEL):
            # The files' sizes become known one by one, and a share that went backwards would puzzle.
            total = max(progress.total, 76_000_000)
            return VoiceStatus(
                state=VoiceStatus.STATE_DOWNLOADING, downloaded_bytes=progress.done, total_bytes=total
            )
        return VoiceStatus(state=VoiceStatus.STATE_READY)

    def prepare(self) -> None:
        if self._downloads.has(MODEL):
            self._tasks.spawn(self._load())
        else:
            self._downloads.start(MODEL)

    async def transcribe(self, wav: bytes, language: str) -> str:
        if error := self._obstacle(language):
            raise error
        if not self._downloads.has(MODEL):
            self._downloads.start(MODEL)
            message = "The recognition model is being downloaded. Try again shortly."
            raise ClassmeshError(Code.UNAVAILABLE, "RECOGNITION_DOWNLOADING", message)
        async with self._turn:
            return (await self._run("transcribe", wav, language)).decode()

    async def _load(self) -> None:
        # Whoever sends a recording is told.
        with suppress(ClassmeshError):
            await self._run("load")

    async def _run(self, function: str, *arguments: object) -> bytes:
        try:
            return await self._process.run(
                f"whisper_worker:{function}", self._downloads.folder / MODEL, *arguments
            )
        except ClassmeshError as error:
            if error.reason != "RECOGNITION_DAMAGED":
                raise
            self._downloads.discard(MODEL)
            raise _unavailable("The recognition model is damaged. It will be fetched again.") from None

    def _obstacle(self, language: str) -> ClassmeshError | None:
        if not self._installed:
            return _unavailable("Local recognition is not installed. Install classmesh[local].")
        if language and code_of(language) not in _LANGUAGES.split():
            return _unavailable(f"Local recognition does not know {language_name(language)}.")
        if why := self._downloads.failure(MODEL):
            return _unavailable(f"The recognition model could not be downloaded: {why}.")
        return None
