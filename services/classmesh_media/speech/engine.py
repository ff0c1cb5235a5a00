"""What every voice engine offers, and how an agent's Voice picks one of an engine's speakers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from classmesh.platform.errors import ClassmeshError, Code
from classmesh.v1.agent_pb2 import GENDER_FEMALE, Gender, Voice
from classmesh.v1.voice_service_pb2 import VoiceStatus

# Semitones that tell apart the agents who must share one speaker.
_SHARED_SHIFTS = (0, 2, -2, 3.5, -3.5, 1, -1)
_OTHER_GENDER_SHIFT = 4.25


@dataclass(frozen=True)
class Speaker:
    id: str
    name: str
    gender: Gender


@dataclass(frozen=True)
class Manner:
    """A speaker, and how its speech is changed. Speed and gain are factors."""

    speaker: Speaker
    speed: float = 1
    semitones: float = 0
    gain: float = 1


@dataclass(frozen=True)
class Audio:
    mp3: bytes
    seconds: float


@dataclass
class Utterance:
    text: str
    manner: Manner
    live: bool
    school_id: str
    # Set by the engine once the work has left its queue.
    begun: bool = False


class Engine(Protocol):
    @property
    def name(self) -> str:
        """For traces."""

    @property
    def identity(self) -> str:
        """Equal for engines that make the same sound."""

    def speakers(self, language: str) -> Sequence[Speaker]: ...

    def status(self, language: str) -> VoiceStatus: ...

    async def manner(self, language: str, voice: Voice, *, live: bool) -> Manner:
        """Only work that is not live waits for a download."""

    async def say(self, utterance: Utterance) -> Audio: ...


def unavailable(message: str) -> ClassmeshError:
    return ClassmeshError(Code.UNAVAILABLE, "VOICE_UNAVAILABLE", message)


def manner_of(voice: Voice, speakers: Sequence[Speaker]) -> Manner:
    """Each gender and variant sounds different, by pitch where there are too few speakers."""
    speaker, shift = next((each for each in speakers if each.id == voice.id), None), 0.0
    if speaker is None:
        suited = [each for each in speakers if voice.gender in (each.gender, 0)]
        if not suited:
            shift = _OTHER_GENDER_SHIFT * (1 if voice.gender == GENDER_FEMALE else -1)
        choices = suited or speakers
        lap, place = divmod(voice.variant, len(choices))
        speaker = choices[place]
        shift += _SHARED_SHIFTS[lap % len(_SHARED_SHIFTS)]
    return Manner(
        speaker, 1 + voice.rate_percent / 100, voice.pitch_semitones + shift, 1 + voice.volume_percent / 100
    )
