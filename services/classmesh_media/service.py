"""The media service: text to speech, speech to text, and documents to text."""

from classmesh.bus.v1.materials_pb2 import ReadMaterialRequest
from classmesh.bus.v1.scripts_pb2 import VoiceRequest
from classmesh.platform.database import Database
from classmesh.platform.mesh import Mesh
from classmesh.v1.voice_service_pb2 import (
    GetRecognitionStatusRequest,
    GetVoiceStatusRequest,
    ListVoicesRequest,
    SpeakRequest,
    TranscribeRequest,
)
from classmesh_media.documents.materials import Materials
from classmesh_media.recognition.recognition import Recognition
from classmesh_media.speech import provider
from classmesh_media.speech.voices import Voices


async def start(mesh: Mesh) -> None:
    await mesh.part(Database).migrate("classmesh_media")
    if "/" in mesh.settings.voice:
        await provider.warm_up()
    voices = Voices(mesh)
    await mesh.answer(ListVoicesRequest, voices.list_voices)
    await mesh.answer(GetVoiceStatusRequest, voices.status)
    await mesh.answer(SpeakRequest, voices.speak)
    await mesh.answer(VoiceRequest, voices.voice)
    recognition = Recognition(mesh)
    await mesh.answer(GetRecognitionStatusRequest, recognition.status)
    await mesh.answer(TranscribeRequest, recognition.transcribe)
    await mesh.answer(ReadMaterialRequest, Materials(mesh).read)
