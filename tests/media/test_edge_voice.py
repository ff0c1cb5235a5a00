import json

import edge_tts.communicate
import numpy as np
import pytest
from aiohttp import web

from classmesh.platform.models import backoff
from classmesh.v1.agent_pb2 import GENDER_MALE
from classmesh.v1.voice_service_pb2 import VoiceStatus
from classmesh_media.speech.audio import encoded
from tests.media.listening import SERVICES, Listener, served
from tests.support.meshes import mesh_of


def tone(seconds):
    return encoded(np.sin(np.arange(24000 * seconds, dtype=np.float32) / 20) / 2, 24000).mp3


class ReadAloud:
    """Speaks the service's WebSocket protocol. Every sentence is three seconds long."""

    def __init__(self, *faults):
        self.faults = list(faults)
        self.ssml = []

    async def answer(self, request):
        fault = self.faults.pop(0) if self.faults else None
        if fault == "busy":
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.receive()
        self.ssml.append((await socket.receive()).data)
        data = {"Offset": 0, "Duration": 30_000_000, "text": {"Text": "words"}}
        metadata = json.dumps({"Metadata": [{"Type": "SentenceBoundary", "Data": data}]})
        await socket.send_str(f"Path:audio.metadata\r\n\r\n{metadata}")
        head = b"X-RequestId:1\r\nContent-Type:audio/mpeg\r\nPath:audio\r\n"
        await socket.send_bytes(len(head).to_bytes(2) + head + tone(2 if fault == "early" else 3))
        if fault != "early":
            await socket.send_str("Path:turn.end\r\n\r\n{}")
        await socket.close()
        return socket


@pytest.fixture
async def listener(tmp_path, monkeypatch):
    monkeypatch.setattr(backoff, "FIRST_PAUSE_S", 0.002)
    async with mesh_of(tmp_path, *SERVICES, voice="edge") as mesh:
        yield Listener(mesh)


async def test_a_refusal_and_an_early_close_are_tried_again(listener, monkeypatch):
    service = ReadAloud("busy", "early")
    async with served(service.answer) as address:
        monkeypatch.setattr(edge_tts.communicate, "WSS_URL", f"ws://{address}/?test=1")
        voice = {"id": "x'><b>", "gender": GENDER_MALE, "rate_percent": 20, "pitch_semitones": -2}
        sound = await listener.hear("1 < 2", language="zh-CN", volume_percent=-30, **voice)
    assert sound.seconds == 3 and len(service.ssml) == 2
    for part in ("YunxiNeural", "rate='+20%'", "pitch='-13Hz'", "volume='-30%'", "1 &lt; 2"):
        assert part in service.ssml[1]


async def test_offline_the_browser_is_left_to_speak(listener, monkeypatch):
    async with served(ReadAloud().answer) as address:
        monkeypatch.setattr(edge_tts.communicate, "WSS_URL", f"ws://{address}/?test=1")
    (speech,) = await listener.speeches("Nobody is there.")
    assert not speech.HasField("clip") and not speech.HasField("problem")
    assert (await listener.status()).state == VoiceStatus.STATE_UNAVAILABLE
