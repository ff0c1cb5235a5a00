import asyncio
from collections import Counter

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from pytest import approx

from bench.model.speech import hum
from classmesh.platform import telemetry
from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.mesh import running
from classmesh.platform.models import backoff
from classmesh.platform.objects import Objects
from classmesh.v1.agent_pb2 import GENDER_FEMALE, GENDER_MALE
from classmesh.v1.cue_pb2 import Clip
from classmesh.v1.voice_service_pb2 import ListVoicesRequest, ListVoicesResponse, SpeakRequest, VoiceStatus
from classmesh_media.speech.audio import encoded, finished
from classmesh_media.tables import metadata
from tests.media.listening import SERVICES, Listener, measured
from tests.support.meshes import broker, eventually, mesh_of
from tests.support.scripted import scripted_model

MP3 = encoded(np.sin(np.arange(24000 * 4, dtype=np.float32) / 20) / 2, 24000).mp3


@pytest.fixture(scope="module")
async def running_parts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("voice")
    async with (
        scripted_model() as model,
        mesh_of(folder, *SERVICES, voice_concurrency=4, **model.settings) as mesh,
    ):
        yield model, Listener(mesh)


@pytest.fixture
def model(running_parts, monkeypatch):
    monkeypatch.setattr(backoff, "FIRST_PAUSE_S", 0.002)
    yield running_parts[0]
    running_parts[0].clear()


@pytest.fixture
def listener(running_parts):
    return running_parts[1]


async def test_narration_is_voiced_as_words_and_an_ellipsis_is_not(model, listener):
    maths, pause = await listener.speeches("$n^2$ grows faster than $x_i$, and it costs $5.\n…")
    assert model.asked("n squared grows faster than x sub i, and it costs $5.", "speech")
    assert maths.clip.duration.ToMilliseconds() > 2000
    assert (pause.text, pause.spoken) == ("…", "")
    assert not pause.HasField("clip") and not pause.HasField("problem")


async def test_the_trace_holds_voice_calls_and_skipped_actions_but_no_words(listener, monkeypatch):
    spans, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(spans))
    monkeypatch.setattr(telemetry, "_tracer", provider.get_tracer)
    await listener.speeches("[[laser b9]] A private remark.")
    by_name = {span.name: span for span in spans.get_finished_spans()}
    compiling, speaking = by_name["Compile"], by_name["speech openai/scripted-voice"]
    assert [event.attributes["classmesh.action.reason"] for event in compiling.events] == ["NOT_POSSIBLE"]
    assert speaking.context.trace_id == compiling.context.trace_id
    assert not any("private" in span.to_json() for span in by_name.values())


async def test_a_silent_compile_calls_no_voice(model, listener):
    (speech,) = await listener.speeches("Hush now.", silent=True)
    assert speech.spoken and not speech.HasField("clip") and not model.asked("Hush", "speech")


async def test_identical_requests_share_one_synthesis(model, listener):
    clips = await asyncio.gather(*(listener.clip("Said only once.") for _ in range(8)))
    assert all(clip == clips[0] for clip in [*clips, await listener.clip("Said  only once.", live=True)])
    assert len(model.asked("Said only once.", "speech")) == 1


async def test_the_cache_outlives_a_restart(model, tmp_path):
    clips = []
    async with broker(tmp_path, **model.settings) as settings:
        for _ in range(2):
            async with running(settings, SERVICES) as mesh:
                clips.append(await Listener(mesh).clip("Kept for later."))
    assert clips[0] == clips[1] and len(model.asked("Kept for later.", "speech")) == 1


async def test_an_mp3_is_stored_as_it_came(model, listener):
    model.fault("Untouched", kind="speech", text=MP3)
    clip = await listener.clip("Untouched audio.")
    assert await listener.mesh.part(Objects).get(listener.school_id, clip.media_id) == MP3
    assert clip.duration.ToMilliseconds() == 4000


@pytest.mark.parametrize("rate", [22050, 24000, 44100])
@pytest.mark.parametrize("tag", [b"", b"ID3\4\0\0\0\0\1\0" + bytes(128)], ids=["bare", "tagged"])
def test_a_streamed_variable_rate_mp3_is_measured_to_its_end(rate, tag):
    noise = np.random.default_rng(1).uniform(-0.5, 0.5, rate).astype(np.float32)
    mp3 = encoded(np.pad(noise, (0, 3 * rate)), rate).mp3
    # Without its first frame, which states the length.
    streamed = tag + mp3[mp3.index(mp3[:2], 4) :]
    assert finished(streamed, "Hiss").seconds == approx(4, abs=0.08)


async def test_rate_pitch_and_volume_change_only_themselves(listener):
    text = "A sentence to be reshaped."
    plain = await listener.hear(text)
    for voice, seconds, hertz, loudness in [
        ({"rate_percent": 100}, 0.5, 1, 1),
        ({"rate_percent": -50}, 2, 1, 1),
        ({"pitch_semitones": 6}, 1, 2**0.5, 1),
        ({"volume_percent": -50}, 1, 1, 0.5),
        ({"volume_percent": 50}, 1, 1, 1.5),
    ]:
        sound = await listener.hear(text, **voice)
        assert sound.seconds == approx(plain.seconds * seconds, rel=0.02)
        assert sound.hertz == approx(plain.hertz * hertz, rel=0.03)
        assert sound.loudness == approx(plain.loudness * loudness, rel=0.06)


async def test_agents_get_different_listed_voices(model, listener):
    for gender in (GENDER_FEMALE, GENDER_MALE):
        for variant in range(3):
            await listener.clip("Who am I?", gender=gender, variant=variant)
    listed = await listener.call(ListVoicesRequest(language="en"), ListVoicesResponse)
    used = [request.body["voice"] for request in model.asked("Who am I?", "speech")]
    assert sorted(used) == sorted(voice.id for voice in listed.voices)
    await listener.clip("By name.", id="onyx", gender=GENDER_FEMALE)
    assert model.asked("By name.", "speech")[0].body["voice"] == "onyx"


async def test_a_storm_of_429s_is_waited_out(model, listener):
    def refused(request):
        seen["requests"] += 1
        return seen["requests"] % 7 != 0

    seen = Counter()
    storm = model.fault(refused, kind="speech", status=429, times=None)
    speeches = await listener.speeches(" ".join(f"Storm sentence number {n} here." for n in range(20)))
    assert storm.hits > 100
    assert [speech.HasField("clip") for speech in speeches] == [True] * 20


async def test_a_clip_that_stays_missing_is_shown_and_can_be_retried(model, listener):
    model.fault("Unlucky", kind="speech", status=429, times=None)
    lucky, unlucky = await listener.speeches("Lucky one. Unlucky one.")
    assert lucky.HasField("clip") and not unlucky.HasField("clip")
    assert (unlucky.problem.reason, unlucky.problem.retryable) == ("VOICE_RATE_LIMITED", True)
    model.clear()
    assert all(speech.HasField("clip") for speech in await listener.speeches("Lucky one. Unlucky one."))


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("dropped", {"cut": 30000}),
        ("half a WAV", {"text": lambda wav: wav[: len(wav) * 3 // 4]}),
        ("half an MP3", {"text": MP3[: len(MP3) * 3 // 4]}),
        ("too brief", {"text": hum("")}),
        ("not audio", {"text": b"<html>Please sign in</html>"}),
        ("empty", {"text": b""}),
    ],
)
async def test_short_audio_is_never_kept(model, listener, name, fault):
    text = f"This long sentence comes back {name} at first."
    model.fault(text, kind="speech", **fault)
    assert (await listener.hear(text)).seconds == measured(hum(text)).seconds
    assert len(model.asked(text, "speech")) == 2


async def test_a_wrong_key_is_named_and_not_retried(model, listener):
    model.fault("Locked", kind="speech", status=401, times=None)
    (speech,) = await listener.speeches("Locked out.")
    assert speech.problem.reason == "VOICE_KEY_REFUSED" and len(model.asked("Locked", "speech")) == 1


async def test_live_speech_passes_a_full_batch_queue(model, listener):
    stall = model.fault("Held", kind="speech", stall=0, times=None)
    batch = asyncio.create_task(listener.speeches(" ".join(f"Held number {n} here." for n in range(6))))

    async def full():
        return stall.hits == 3

    await eventually(full)
    queued = asyncio.create_task(listener.clip("Wanted now."))
    await listener.clip("A live answer.", live=True)
    assert await listener.clip("Wanted now.", live=True) == await queued
    assert stall.hits == 3 and len(model.asked("Wanted now.", "speech")) == 1
    model.clear()
    assert all(speech.HasField("clip") for speech in await batch)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"text": "…"}, "NOTHING_TO_SAY"),
        ({"text": "a" * 1001}, "TEXT_TOO_LONG"),
        ({"text": "Hi", "voice": {"rate_percent": -100}}, "BAD_VOICE"),
        ({"text": "Hi", "language": "not a tag"}, "BAD_LANGUAGE"),
    ],
)
async def test_bad_requests(listener, fields, reason):
    with pytest.raises(ClassmeshError) as raised:
        await listener.call(SpeakRequest(**fields), Clip)
    assert raised.value.reason == reason


async def test_with_voice_off_a_sentence_has_neither_clip_nor_problem(tmp_path):
    async with mesh_of(tmp_path, *SERVICES, voice="off") as mesh:
        (speech,) = await Listener(mesh).speeches("Captions only.")
        assert speech.spoken and not speech.HasField("clip") and not speech.HasField("problem")
        assert (await Listener(mesh).status()).state == VoiceStatus.STATE_OFF


async def test_the_migrations_match_the_tables(listener):
    def differences(connection):
        options = {"include_name": lambda name, kind, _: kind != "table" or name in metadata.tables}
        return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)

    async with listener.mesh.part(Database).read() as connection:
        assert await connection.run_sync(differences) == []
