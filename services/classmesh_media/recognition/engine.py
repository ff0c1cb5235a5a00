"""What every recogniser offers."""

import re
from typing import Protocol

from classmesh.v1.voice_service_pb2 import VoiceStatus

LONGEST_S = 30
RATE = 16000
# Whisper's own names for these, which compatible services share.
_CODES = {"nb": "no", "fil": "tl", "jv": "jw", "yue": "zh", "cmn": "zh"}


class Recogniser(Protocol):
    def status(self, language: str) -> VoiceStatus: ...

    def prepare(self) -> None:
        """Starts whatever would otherwise delay the first recording."""

    async def transcribe(self, wav: bytes, language: str) -> str:
        """`wav` is mono at RATE, and holds speech."""


def code_of(language: str) -> str:
    code = re.split("[-_]", language.lower())[0]
    return _CODES.get(code, code)
