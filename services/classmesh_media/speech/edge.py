"""Microsoft Edge's read-aloud service, through edge-tts."""

import asyncio
import time
from importlib import import_module

import aiohttp

from classmesh.language import base_language
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.models.failures import failure
from classmesh.v1.agent_pb2 import GENDER_FEMALE, GENDER_MALE, Voice
from classmesh.v1.voice_service_pb2 import VoiceStatus
from classmesh_media.speech.engine import Audio, Manner, Speaker, Utterance, manner_of, unavailable
from classmesh_media.speech.remote import Remote, checked

# Female voices, then male ones. A name goes into SSML unescaped, so only these are ever sent.
_VOICES = {
    "en": ("en-US-Ava en-US-Emma en-GB-Sonia en-US-Jenny", "en-US-Andrew en-US-Brian en-GB-Ryan en-US-Guy"),
    "zh": ("zh-CN-Xiaoxiao zh-CN-Xiaoyi zh-TW-HsiaoChen", "zh-CN-Yunxi zh-CN-Yunyang zh-CN-Yunjian"),
    "es": ("es-ES-Elvira es-MX-Dalia", "es-ES-Alvaro es-MX-Jorge"),
    "fr": ("fr-FR-Denise fr-FR-Eloise", "fr-FR-Henri fr-CA-Antoine"),
    "de": ("de-DE-Katja de-DE-Amala", "de-DE-Conrad de-DE-Killian"),
    "pt": ("pt-BR-Francisca pt-PT-Raquel", "pt-BR-Antonio pt-PT-Duarte"),
    "it": ("it-IT-Elsa it-IT-Isabella", "it-IT-Diego"),
    "ru": ("ru-RU-Svetlana", "ru-RU-Dmitry"),
    "ja": ("ja-JP-Nanami", "ja-JP-Keita"),
    "ko": ("ko-KR-SunHi", "ko-KR-InJoon"),
    "ar": ("ar-SA-Zariyah ar-EG-Salma", "ar-SA-Hamed ar-EG-Shakir"),
    "hi": ("hi-IN-Swara", "hi-IN-Madhur"),
}
_ANY_LANGUAGE = (
    "en-US-AvaMultilingual en-US-EmmaMultilingual",
    "en-US-AndrewMultilingual en-US-BrianMultilingual",
)
_TICKS_A_SECOND = 10_000_000
# A sentence's stated length includes a pause, which the last one's audio may lack.
_SLACK_S = 0.4
_RETRY_S = 30.0
_UNREACHABLE = "The Edge voice service cannot be reached. Check the connection, or choose the local voice."


class EdgeEngine:
    name = identity = "edge-tts"

    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._offline_until = 0.0

    def speakers(self, language: str) -> list[Speaker]:
        lists = _VOICES.get(base_language(language), _ANY_LANGUAGE)
        return [
            Speaker(f"{name}Neural", name.split("-")[2].removesuffix("Multilingual"), gender)
            for gender, names in zip((GENDER_FEMALE, GENDER_MALE), lists, strict=True)
            for name in names.split()
        ]

    def status(self, language: str) -> VoiceStatus:
        if time.monotonic() < self._offline_until:
            return VoiceStatus(state=VoiceStatus.STATE_UNAVAILABLE, problem=unavailable(_UNREACHABLE).problem)
        return VoiceStatus(state=VoiceStatus.STATE_READY)

    async def manner(self, language: str, voice: Voice, *, live: bool) -> Manner:
        return manner_of(voice, self.speakers(language))

    async def say(self, utterance: Utterance) -> Audio:
        if time.monotonic() < self._offline_until:
            raise unavailable(_UNREACHABLE)
        await asyncio.to_thread(import_module, "edge_tts")
        try:
            return await self._remote.say(self.identity, utterance, lambda: _fetch(utterance))
        except ClassmeshError as error:
            if error.reason != "VOICE_UNREACHABLE":
                raise
            self._offline_until = time.monotonic() + _RETRY_S
            raise unavailable(_UNREACHABLE) from None


async def _fetch(utterance: Utterance) -> Audio:
    import edge_tts

    manner = utterance.manner
    usual_hz = 200 if manner.speaker.gender == GENDER_FEMALE else 120
    request = edge_tts.Communicate(
        utterance.text,
        manner.speaker.id,
        rate=f"{manner.speed - 1:+.0%}",
        volume=f"{manner.gain - 1:+.0%}",
        pitch=f"{round(usual_hz * (2 ** (manner.semitones / 12) - 1)):+d}Hz",
        connect_timeout=4,
    )
    data, promised = bytearray(), 0.0
    try:
        async for chunk in request.stream():
            if chunk["type"] == "audio":
                data += chunk["data"]
            else:
                promised = (chunk["offset"] + chunk["duration"]) / _TICKS_A_SECOND
    except aiohttp.ClientResponseError as error:
        raise failure("voice", "RATE_LIMITED" if error.status in (403, 429, 503) else "UNAVAILABLE") from None
    # The library raises nothing when the service closes early, but each sentence's length came before it.
    return await checked(bytes(data), utterance.text, None, promised - _SLACK_S)
