"""Any speech model that litellm can call."""

import asyncio
from importlib import import_module

from classmesh.platform.models import destination, load_litellm
from classmesh.v1.agent_pb2 import GENDER_FEMALE, GENDER_MALE, Voice
from classmesh.v1.school_service_pb2 import Connection
from classmesh.v1.voice_service_pb2 import VoiceStatus
from classmesh_media.speech.engine import Audio, Manner, Speaker, Utterance, manner_of
from classmesh_media.speech.remote import Remote, checked

# Female voices, then male ones. Compatible servers take OpenAI's names, and litellm maps them for others.
_OPENAI = ("nova shimmer alloy", "onyx echo fable")
_GEMINI = ("Kore Aoede Leda Zephyr", "Charon Puck Orus Fenrir")


async def warm_up() -> None:
    """Makes the imports that would otherwise delay the first clip."""
    await load_litellm()
    for module in ("openai.resources.audio", "classmesh_media.speech.audio"):
        await asyncio.to_thread(import_module, module)


class ProviderEngine:
    def __init__(self, connection: Connection, remote: Remote) -> None:
        self._connection = connection
        self._remote = remote
        self.name = connection.model
        self.identity = f"{connection.model} {connection.base_url}"
        self._gemini = connection.model.startswith(("gemini/", "vertex_ai/gemini"))

    def speakers(self, language: str) -> list[Speaker]:
        lists = zip((GENDER_FEMALE, GENDER_MALE), _GEMINI if self._gemini else _OPENAI, strict=True)
        return [Speaker(name, name.title(), gender) for gender, names in lists for name in names.split()]

    def status(self, language: str) -> VoiceStatus:
        return VoiceStatus(state=VoiceStatus.STATE_READY)

    async def manner(self, language: str, voice: Voice, *, live: bool) -> Manner:
        return manner_of(voice, self.speakers(language))

    async def say(self, utterance: Utterance) -> Audio:
        litellm = await load_litellm()
        options = destination(self._connection, "voice")
        if self.name.startswith(("openai/", "azure/")):
            # Some compatible servers send WAV unless they are asked.
            options["response_format"] = "mp3"

        async def fetch() -> Audio:
            reply = await litellm.aspeech(input=utterance.text, voice=utterance.manner.speaker.id, **options)
            # Many models ignore a requested speed, and none takes a pitch, so both are changed here.
            return await checked(reply.content, utterance.text, utterance.manner)

        return await self._remote.say(self.identity, utterance, fetch, self._connection.api_key)
