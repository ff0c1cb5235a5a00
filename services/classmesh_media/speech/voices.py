"""VoiceService, and the voicing of sentences for the action service."""

import re

from classmesh.bus.v1.scripts_pb2 import VoiceRequest
from classmesh.platform.connections import Connections
from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.mesh import Mesh
from classmesh.platform.paging import page_of
from classmesh.v1.common_pb2 import Person
from classmesh.v1.cue_pb2 import Clip
from classmesh.v1.voice_service_pb2 import (
    GetVoiceStatusRequest,
    ListVoicesRequest,
    ListVoicesResponse,
    SpeakRequest,
    VoiceStatus,
)
from classmesh_media.speech.clips import Clips
from classmesh_media.speech.edge import EdgeEngine
from classmesh_media.speech.engine import Engine, Utterance
from classmesh_media.speech.local import LocalEngine
from classmesh_media.speech.provider import ProviderEngine
from classmesh_media.speech.remote import Remote
from classmesh_media.tags import check_tag

_LONGEST_TEXT = 1000
# A sentence grows when its formulas are spelled out.
_LONGEST_SENTENCE = 3000
_RANGES = {
    "rate_percent": (-50, 100),
    "pitch_semitones": (-6, 6),
    "volume_percent": (-90, 50),
    "variant": (0, 999),
}


class Voices:
    def __init__(self, mesh: Mesh) -> None:
        self._connections = mesh.part(Connections)
        self._clips = Clips(mesh)
        self._remote = Remote(mesh)
        self._local = mesh.part(LocalEngine)
        self._edge = EdgeEngine(self._remote)

    async def list_voices(self, caller: Person, request: ListVoicesRequest) -> ListVoicesResponse:
        engine = await self._engine(caller, request.language)
        speakers = engine.speakers(request.language) if engine else []
        page, token = page_of(speakers, request.page_size, request.page_token)
        choices = [ListVoicesResponse.Choice(id=each.id, name=each.name, gender=each.gender) for each in page]
        return ListVoicesResponse(voices=choices, next_page_token=token)

    async def status(self, caller: Person, request: GetVoiceStatusRequest) -> VoiceStatus:
        engine = await self._engine(caller, request.language)
        return engine.status(request.language) if engine else VoiceStatus(state=VoiceStatus.STATE_OFF)

    async def speak(self, caller: Person, request: SpeakRequest) -> Clip:
        return await self._clip(caller, request, _LONGEST_TEXT, live=True)

    async def voice(self, caller: Person, request: VoiceRequest) -> Clip:
        return await self._clip(caller, request.speak, _LONGEST_SENTENCE, live=request.live)

    async def _clip(self, caller: Person, request: SpeakRequest, longest: int, *, live: bool) -> Clip:
        if len(request.text) > longest:
            raise invalid("TEXT_TOO_LONG", f"A text to speak may have at most {longest:,} characters.")
        text = " ".join(re.sub(r"[\x00-\x1f]", " ", request.text).split())
        if not any(map(str.isalnum, text)):
            raise invalid("NOTHING_TO_SAY", "That text has no words to speak.")
        for name, (least, most) in _RANGES.items():
            if not least <= getattr(request.voice, name) <= most:
                raise invalid("BAD_VOICE", f"A voice's {name} must be from {least} to {most}.")
        engine = await self._engine(caller, request.language)
        if engine is None:
            raise ClassmeshError(Code.FAILED_PRECONDITION, "VOICE_OFF", "The server's voice is switched off.")
        manner = await engine.manner(request.language, request.voice, live=live)
        return await self._clips.of(caller.school_id, engine, Utterance(text, manner, live, caller.school_id))

    async def _engine(self, caller: Person, language: str) -> Engine | None:
        check_tag(language)
        connection = (await self._connections.of(caller.school_id)).voice
        match connection.model:
            case "off":
                return None
            case "" | "local":
                return self._local
            case "edge":
                return self._edge
            case _:
                return ProviderEngine(connection, self._remote)
