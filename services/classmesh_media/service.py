"""The media service: text to speech, and documents to text."""

from classmesh.bus.v1.materials_pb2 import ReadMaterialRequest
from classmesh.bus.v1.scripts_pb2 import VoiceRequest
from classmesh.platform.database import Database
from classmesh.platform.mesh import Mesh
from classmesh.v1.voice_service_pb2 import GetVoiceStatusRequest, ListVoicesRequest, SpeakRequest
from classmesh_media.documents.materials import Materials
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
    await mesh.answer(ReadMaterialRequest, Materials(mesh).read)
