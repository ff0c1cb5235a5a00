"""Speech to text. question.ogg is Piper's ljspeech voice, whose recordings are in the public domain."""

import asyncio
import io
import json
from pathlib import Path

import numpy as np
import psutil
import pytest
import soundfile
from aiohttp import web

from bench.model.server import TRANSCRIPT
from classmesh.local.install import nats_server
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.identity import new_id
from classmesh.platform.settings import Settings
from classmesh.v1.common_pb2 import ACCESS_LEARNER, Person
from classmesh.v1.school_service_pb2 import SchoolSettings, UpdateSchoolSettingsRequest
from classmesh.v1.voice_service_pb2 import (
    GetRecognitionStatusRequest,
    TranscribeRequest,
    Transcription,
    VoiceStatus,
)
from classmesh_media.recognition.process import Process
from classmesh_media.recognition.recognition import MOST_A_MINUTE
from classmesh_media.speech.audio import resampled
from tests.media.listening import Listener, served
from tests.support.meshes import eventually, mesh_of
from tests.support.scripted import scripted_model

SPEECH, RATE = soundfile.read(Path(__file__).with_name("question.ogg"), dtype="float32")
CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
SECONDS = np.arange(2 * RATE) / RATE
HISS = np.random.default_rng(1).normal(0, 0.2, len(SECONDS))


def recording(samples=SPEECH, rate=RATE, kind="WAV"):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, format=kind)
    return file.getvalue()


class School(Listener):
    async def choose(self, **connection):
        request = UpdateSchoolSettingsRequest(settings={"recognition": connection})
        return (await self.call(request, SchoolSettings)).recognition

    async def state(self, language="en", prepare=False):
        return await self.call(GetRecognitionStatusRequest(language=language, prepare=prepare), VoiceStatus)

    async def settled(self):
        async def check():
            status = await self.state(prepare=True)
            return status.state != VoiceStatus.STATE_DOWNLOADING and status

        return await eventually(check, 120)

    async def text(self, audio, language="en", who=None):
        learner = Person(school_id=self.school_id, id=who or new_id(), access=ACCESS_LEARNER)
        request = TranscribeRequest(audio=audio, language=language)
        return (await self.mesh.call(learner, request, Transcription)).text

    async def refusal(self, *arguments, **options):
        with pytest.raises(ClassmeshError) as raised:
            await self.text(*arguments, **options)
        return raised.value.reason


@pytest.fixture(scope="module")
async def school(tmp_path_factory):
    async with mesh_of(tmp_path_factory.mktemp("school"), "school", "media") as mesh:
        yield School(mesh)


@pytest.fixture
async def provider(school):
    async with scripted_model() as model:
        address = f"{model.url}/audio/transcriptions"
        saved = await school.choose(model="openai/sensevoice", base_url=address, api_key="sk-ear")
        assert (saved.base_url, saved.api_key, saved.has_api_key) == (model.url, "", True)
        yield model


async def test_a_provider_gets_only_the_speech_with_its_language_and_key(school, provider):
    loud = resampled(np.pad(SPEECH, RATE * 2), 3)
    assert await school.text(recording(np.c_[loud, loud], 48000, "FLAC"), "zh-CN") == TRANSCRIPT
    (request,) = provider.asked(kind="transcription")
    assert (request.body["model"], request.body["language"]) == ("sensevoice", "zh")
    assert request.headers["Authorization"] == "Bearer sk-ear"
    sent = soundfile.info(io.BytesIO(request.body["file"]))
    assert (sent.samplerate, sent.channels) == (16000, 1) and 0 < sent.duration - len(SPEECH) / RATE < 1.2

    provider.fault(kind="transcription", text="<|zh|><|NEUTRAL|> 为什么？\n")
    assert await school.text(recording()) == "为什么？"
    provider.fault(kind="transcription", text=" … ")
    assert await school.text(recording()) == ""


async def test_silence_and_noise_are_empty_and_reach_no_model(school, provider):
    knocks = HISS * np.exp(-40 * (SECONDS % 0.5))
    for samples in (HISS[:0], HISS * 0, HISS, knocks, 0.3 * np.sin(2765 * SECONDS)):
        assert await school.text(recording(samples)) == ""
    assert not provider.requests


async def test_a_providers_failures_are_retried_or_named(school, provider):
    provider.fault(kind="transcription", status=429)
    assert await school.text(recording()) == TRANSCRIPT
    provider.fault(kind="transcription", status=401)
    assert await school.refusal(recording()) == "RECOGNITION_KEY_REFUSED"


async def test_bad_recordings_and_floods_are_refused(school, provider):
    for audio in (b"", b"RIFF and then nothing", recording(np.zeros((99, 3))), recording(rate=4000)):
        assert await school.refusal(audio) == "RECORDING_UNREADABLE"
    assert await school.refusal(recording(np.zeros(31 * RATE), kind="FLAC")) == "RECORDING_TOO_LONG"
    assert await school.refusal(bytes(1_000_001)) == "RECORDING_TOO_LONG"
    assert await school.refusal(recording(), "English!") == "BAD_LANGUAGE"

    silence = recording(np.zeros(99))
    for _ in range(MOST_A_MINUTE):
        await school.text(silence, who="chatty")
    assert await school.refusal(silence, who="chatty") == "TOO_MANY_RECORDINGS"
    rush = await asyncio.gather(
        *(school.text(recording(), who="hasty") for _ in range(6)), return_exceptions=True
    )
    assert [getattr(each, "reason", each) for each in rush].count("RECOGNITION_BUSY") == 2
    assert await school.text(recording(), who="hasty") == TRANSCRIPT

    await school.choose(model="Off")
    assert (await school.state(prepare=True)).state == VoiceStatus.STATE_OFF
    assert await school.refusal(recording()) == "RECOGNITION_OFF"


async def test_neither_a_recording_nor_its_words_are_kept(server, faults):
    faults.fault(kind="transcription", text="My secret is a quokka.")
    audio = recording()
    async with server.client() as client:
        assert "quokka" in (await client.call(TranscribeRequest(audio=audio), Transcription)).text
    sent = faults.asked(kind="transcription")[-1].body["file"]
    traces = [b"quokka", audio[20_000:20_032], sent[20_000:20_032]]
    # The log, the database, the objects and the broker's streams are all in this folder.
    files = [path for path in server.folder.rglob("*") if path.is_file()]
    assert any("jetstream" in path.parts for path in files) and any(path.suffix == ".log" for path in files)
    assert not [path for path in files if path.exists() and any(map(path.read_bytes().__contains__, traces))]


async def test_a_download_is_shown_and_a_damaged_model_is_dropped(tmp_path, monkeypatch):
    go_on = asyncio.Event()

    async def hub(request):
        await go_on.wait()
        return web.Response(text="Please sign in to the school's network.")

    (tmp_path / "cache/bin").mkdir(parents=True)
    (tmp_path / "cache/bin/nats-server").symlink_to(nats_server(Settings().cache))
    async with served(hub) as address, mesh_of(tmp_path, "school", "media", cache=tmp_path / "cache") as mesh:
        monkeypatch.setenv("HF_ENDPOINT", f"http://{address}")
        school = School(mesh)
        assert (await school.state()).state == VoiceStatus.STATE_READY
        assert "Zulu" in (await school.state("zu", prepare=True)).problem.message
        assert mesh.part(Process).worker.pid is None
        assert (await school.state(prepare=True)).state == VoiceStatus.STATE_DOWNLOADING
        assert await school.refusal(recording()) == "RECOGNITION_DOWNLOADING"
        go_on.set()
        await school.settled()
        assert await school.refusal(recording()) == "RECOGNITION_UNAVAILABLE"
        assert "damaged" in (await school.state()).problem.message
    assert not list(tmp_path.glob("cache/whisper/*/*"))


@pytest.fixture
async def whisper(school):
    await school.choose(model="local")
    if (await school.settled()).state != VoiceStatus.STATE_READY:
        pytest.skip("The Whisper model cannot be downloaded here.")
    return school


async def test_whisper_hears_a_question_in_noise_after_its_worker_is_killed(whisper):
    worker = whisper.mesh.part(Process).worker
    assert await whisper.text(recording(HISS)) == ""
    psutil.Process(worker.pid).kill()
    noisy = SPEECH + np.resize(HISS, len(SPEECH)) / 20
    assert (await whisper.text(recording(noisy), "")).startswith("Why do plants need light")


@pytest.mark.skipif(not CORPUS.exists(), reason="The corpus is not in ../shared.")
async def test_whisper_hears_a_human_reader(whisper):
    samples, rate = soundfile.read(CORPUS / "speech-10s.mp3", always_2d=True)
    text = await whisper.text(recording(samples[:, 0], rate, "FLAC"), "en-GB")
    for phrase in json.loads((CORPUS / "expected.json").read_bytes())["speech-10s.mp3"]["must_contain"]:
        assert phrase.lower() in text.lower()
