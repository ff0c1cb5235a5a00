"""Asking for speech, and measuring what comes back."""

import io
from contextlib import asynccontextmanager
from dataclasses import dataclass

import numpy as np
import soundfile
from aiohttp import web

from classmesh.bus.v1.school_pb2 import ListSchoolsRequest, ListSchoolsResponse
from classmesh.bus.v1.scripts_pb2 import CompileRequest, CompileResponse, VoiceRequest
from classmesh.platform.identity import NO_SCHOOL, system
from classmesh.platform.objects import Objects
from classmesh.v1.agent_pb2 import Agent, Voice
from classmesh.v1.cue_pb2 import Clip
from classmesh.v1.voice_service_pb2 import GetVoiceStatusRequest, SpeakRequest, VoiceStatus

SERVICES = ("school", "media", "action")


@dataclass
class Sound:
    seconds: float
    hertz: float
    loudness: float


def measured(mp3):
    assert soundfile.info(io.BytesIO(mp3)).format == "MP3"
    samples, rate = soundfile.read(io.BytesIO(mp3))
    frames = samples[: len(samples) // 1024 * 1024].reshape(-1, 1024)
    loud = (
        frames[frames.std(axis=1) > samples.std()]
        if samples.std() < 0.7 * frames.std(axis=1).max()
        else frames
    )
    likeness = np.fft.irfft(np.abs(np.fft.rfft(loud, 2048)) ** 2)
    periods = likeness[:, rate // 400 : rate // 70].argmax(axis=1) + rate // 400
    return Sound(len(samples) / rate, rate / np.median(periods), samples.std())


class Listener:
    def __init__(self, mesh):
        self.mesh = mesh

    async def call(self, request, reply):
        schools = await self.mesh.call(system(NO_SCHOOL), ListSchoolsRequest(), ListSchoolsResponse)
        self.school_id = schools.school_ids[0]
        return await self.mesh.call(system(self.school_id), request, reply)

    async def clip(self, text, *, live=False, language="en", **voice):
        speak = SpeakRequest(text=text, language=language, voice=Voice(**voice))
        return await self.call(VoiceRequest(speak=speak, live=live), Clip)

    async def hear(self, text, **how):
        clip = await self.clip(text, **how)
        sound = measured(await self.mesh.part(Objects).get(self.school_id, clip.media_id))
        assert abs(clip.duration.ToMilliseconds() / 1000 - sound.seconds) < 0.01
        return sound

    async def speeches(self, script, **how):
        request = CompileRequest(script=script, language="en", agent=Agent(id="teacher"), **how)
        return [cue.speech for cue in (await self.call(request, CompileResponse)).cues]

    async def status(self, language="en"):
        return await self.call(GetVoiceStatusRequest(language=language), VoiceStatus)


@asynccontextmanager
async def served(handler):
    """Yields the loopback host and port at which `handler` answers every GET."""
    app = web.Application()
    app.router.add_get("/{path:.*}", handler)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
