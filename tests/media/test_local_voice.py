import asyncio
import shutil
import sys
from pathlib import Path

import psutil
import pytest
from aiohttp import web
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from classmesh.local.install import nats_server
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.settings import Settings
from classmesh.v1.agent_pb2 import GENDER_FEMALE, GENDER_MALE, Voice
from classmesh.v1.voice_service_pb2 import VoiceStatus
from classmesh_media import downloads
from classmesh_media.speech.engine import manner_of
from classmesh_media.speech.local import LocalEngine
from classmesh_media.speech.local_voices import local_speakers
from classmesh_media.worker import Worker, WorkerDied
from tests.media.listening import SERVICES, Listener, served
from tests.support.meshes import eventually, mesh_of

MODEL = "en_US-ljspeech-medium"
TEXT = "Green plants make their own food from light, water and air."


@pytest.fixture(scope="module")
async def real_voice(tmp_path_factory):
    """The folder that holds one real voice, downloaded into the usual cache if it is not there yet."""
    async with mesh_of(tmp_path_factory.mktemp("real"), *SERVICES) as mesh:
        (speech,) = await Listener(mesh).speeches("Hello.")
        folder = mesh.settings.cache / "piper"
    if not speech.HasField("clip") or not (folder / f"{MODEL}.onnx").exists():
        pytest.skip("The Piper voice cannot be downloaded here.")
    return folder


@pytest.fixture
async def listener(tmp_path):
    """A mesh that has downloaded no voice."""
    (tmp_path / "cache/bin").mkdir(parents=True)
    (tmp_path / "cache/bin/nats-server").symlink_to(nats_server(Settings().cache))
    async with mesh_of(tmp_path, *SERVICES, cache=tmp_path / "cache") as mesh:
        yield Listener(mesh)


async def reason_of(work):
    with pytest.raises(ClassmeshError) as raised:
        await work
    return raised.value.reason


async def gone(pid):
    async def check():
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return await eventually(check)


async def test_a_download_shows_progress_and_one_voice_serves_every_agent(real_voice, listener, monkeypatch):
    go_on, asked = asyncio.Event(), []

    async def hub(request):
        name = Path(request.path).name
        asked.append(name)
        if not request.path.startswith(
            f"/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium/{MODEL}"
        ):
            return web.Response(status=404)
        data = (real_voice / name).read_bytes()
        response = web.StreamResponse(headers={"Content-Length": str(len(data))})
        await response.prepare(request)
        await response.write(data[:100_000])
        if name.endswith(".onnx"):
            await go_on.wait()
        await response.write_eof(data[100_000:])
        return response

    async def under_way():
        status = await listener.status()
        return status.downloaded_bytes == 100_000 and status

    async with served(hub) as address:
        monkeypatch.setenv("HF_ENDPOINT", f"http://{address}/")
        assert (await listener.status()).state == VoiceStatus.STATE_READY and not asked
        assert await reason_of(listener.clip(TEXT, live=True, gender=GENDER_FEMALE)) == "VOICE_DOWNLOADING"
        status = await eventually(under_way)
        assert status.state == VoiceStatus.STATE_DOWNLOADING and status.total_bytes > 60e6
        go_on.set()
        teacher = await listener.hear(TEXT, gender=GENDER_FEMALE)
        girl = await listener.hear(TEXT, gender=GENDER_FEMALE, variant=3)
        boy = await listener.hear(TEXT, gender=GENDER_MALE)
    assert asked.count(f"{MODEL}.onnx") == 1
    assert 2.5 < teacher.seconds < 5 and 170 < teacher.hertz < 280 and teacher.loudness > 0.04
    assert boy.hertz < girl.hertz and boy.hertz < teacher.hertz
    assert girl.seconds == approx(teacher.seconds, rel=0.25)


async def test_rate_and_volume_and_a_killed_worker(real_voice, listener):
    (cache := listener.mesh.settings.cache / "piper").mkdir()
    for file in real_voice.glob(f"{MODEL}.*"):
        shutil.copy(file, cache)
    worker = listener.mesh.part(LocalEngine).worker
    assert worker.pid is None
    plain = await listener.hear(TEXT)
    psutil.Process(worker.pid).kill()
    changed = await listener.hear(TEXT, rate_percent=100, volume_percent=-80)
    assert changed.seconds < 0.7 * plain.seconds and changed.loudness < 0.4 * plain.loudness


async def test_offline_fails_no_lesson_and_is_tried_again_later(listener, monkeypatch):
    async def hub(request):
        return web.Response(text="Please sign in to the school's network.")

    async with served(hub) as address:
        monkeypatch.setenv("HF_ENDPOINT", f"http://{address}")
    monkeypatch.setattr(downloads, "RETRY_S", 1.5)
    speeches = await listener.speeches("One. Two.")
    assert [(each.HasField("clip"), each.HasField("problem")) for each in speeches] == [(False, False)] * 2
    assert "cannot be reached" in (await listener.status()).problem.message

    async def forgotten():
        return (await listener.status()).state == VoiceStatus.STATE_READY

    await eventually(forgotten)
    async with served(hub) as address:
        monkeypatch.setenv("HF_ENDPOINT", f"http://{address}")
        assert await reason_of(listener.clip("Three.")) == "VOICE_UNAVAILABLE"
    assert not list(listener.mesh.settings.cache.glob("piper/*.onnx"))


async def test_a_language_without_a_voice_says_so(listener):
    status = await listener.status("sw")
    assert status.state == VoiceStatus.STATE_UNAVAILABLE and "Swahili" in status.problem.message


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(local_speakers("en")), min_size=1, unique=True))
def test_a_whole_cast_sounds_different_whichever_voices_can_be_had(speakers):
    cast = [Voice(gender=gender, variant=n) for gender in (GENDER_FEMALE, GENDER_MALE) for n in range(6)]
    assert len({manner_of(voice, speakers) for voice in cast}) == len(cast)


def test_mandarin_phonemes_cover_numbers_letters_and_words_with_two_readings():
    from piper.phonemize_chinese import PHONEME_TO_ID

    from classmesh_media.speech.pinyin import pinyin_phonemes

    sentences = pinyin_phonemes("银行的 x 是 12.5%。2024年，绿色！")
    assert ["".join(each) for each in sentences] == [
        "yin2hang2de5Øai2ke4si5shi4bai3fen1zhi1shi2Øer4dian3wu3。",
        "Øer4ling2Øer4si4nian2，lv4se4！",
    ]
    assert all(phoneme in PHONEME_TO_ID for each in sentences for phoneme in each)


def test_piper_is_given_prices_in_words():
    from classmesh_media.speech.piper_worker import prices_in_words

    assert prices_in_words("$1, £2.50 or $3 million.", "en") == "1 dollar, 2.50 pounds or 3 million dollars."
    assert prices_in_words("$5万", "zh") == "5万 美元"


async def test_a_worker_ends_when_idle_and_starts_again():
    worker = Worker(idle_s=0.2)
    first = int(await worker.run("subprocess:check_output", ["sh", "-c", "echo $PPID"]))
    await gone(first)
    assert len(await worker.run("os:urandom", 3)) == 3
    with pytest.raises(WorkerDied):
        await worker.run("os:_exit", 1)
    await worker.close()


async def test_a_busy_worker_dies_with_its_parent():
    program = """
import asyncio
from classmesh_media.worker import Worker
async def main():
    worker = Worker(60)
    busy = asyncio.create_task(worker.run("time:sleep", 600))
    await worker.run("os:urandom", 1)
    print(worker.pid, flush=True)
    await busy
asyncio.run(main())
"""
    parent = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, stdout=asyncio.subprocess.PIPE
    )
    pid = int(await parent.stdout.readline())
    parent.kill()
    await parent.wait()
    assert await gone(pid)
