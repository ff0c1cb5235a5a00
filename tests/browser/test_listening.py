"""Asking by voice, through Chromium's fake microphone. The scripted model stands in for recognition."""

import io
import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile
from playwright.async_api import expect

from bench.model.server import TRANSCRIPT
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.lesson_service_pb2 import CreateLessonRequest, LessonEvent, WatchLessonRequest
from classmesh.v1.room_pb2 import Room
from classmesh.v1.room_service_pb2 import CreateRoomRequest
from tests.support.meshes import eventually
from tests.support.pages import ask, button, hear, in_phase, jump, until

SPEECH, RATE = soundfile.read(Path(__file__).parents[1] / "media" / "question.ogg")
TALK, HANDS_FREE = "Ask by voice", "Hands-free: just start speaking"
SENTENCE = "Plants, algae and some bacteria make their own food."
# Browsers trust every loopback address, so this stands in for plain HTTP on a school's network.
INSECURE = "Object.defineProperty(window, 'isSecureContext', { value: false });"
# Notes what the detector reports, and whether a clip is still running once the app has dealt with a start.
WATCH = """
window.reports = [];
window.AudioWorkletNode = class extends AudioWorkletNode {
  constructor(...given) {
    super(...given);
    this.port.addEventListener("message", ({ data }) => {
      const report = { ...data, wasPlaying: !audio.paused };
      reports.push(report);
      setTimeout(() => { report.silenced = audio.paused; });
    });
  }
};
"""


@pytest.fixture(scope="module")
async def chromium(chromium, tmp_path_factory):
    """A browser whose microphone says the question once, soon after it is opened."""
    file = tmp_path_factory.mktemp("microphone") / "question.wav"
    soundfile.write(file, np.pad(SPEECH, (int(0.7 * RATE), 60 * RATE)), RATE)
    browser = await chromium.browser_type.launch(
        executable_path=shutil.which("chromium"),
        args=[
            "--autoplay-policy=no-user-gesture-required",
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-audio-capture={file}",
        ],
    )
    yield browser
    await browser.close()


@pytest.fixture(scope="module")
async def lesson_id(server):
    async with server.client() as client:
        lesson = await client.call(CreateLessonRequest(topic="Photosynthesis, by voice"), Lesson)
        async for _ in client.stream(WatchLessonRequest(lesson_id=lesson.id), LessonEvent):
            pass
    return lesson.id


@pytest.fixture
def enter(visit, server, lesson_id):
    async def enter_class(script=WATCH, permissions=("microphone",), **options):
        async with server.client() as client:
            room = await client.call(CreateRoomRequest(lesson_id=lesson_id), Room)
        page = await visit(server, f"/class/{room.id}", script=script, permissions=permissions, **options)
        await in_phase(page, "lecture")
        return page

    return enter_class


async def detection(page):
    return await eventually(lambda: page.evaluate("reports.find(r => r.kind === 'start' && 'silenced' in r)"))


async def spoken_out(page):
    """Waits until the microphone has said its question."""
    await until(
        page, "() => reports.some(r => r.level > 0.03) && reports.slice(-8).every(r => r.level < 0.003)"
    )


async def test_speaking_over_an_answer_silences_it_hangs_up_and_keeps_only_what_was_heard(enter, faults):
    page = await enter()
    begun = "Roots drink all night " + "and on through the morning " * 6 + "without a rest."
    unheard = "Zebras graze nearby."
    answer = f"{begun} {unheard} The rest is never written."
    faults.fault("What do roots do", text=answer, stall=answer.index("never"))
    await ask(page, "What do roots do?")
    await hear(page, "Roots drink")
    (first,) = faults.asked("What do roots do")
    faults.fault(lambda request: "Roots drink" in request.text, text="Light is their source of energy.")

    await button(page, HANDS_FREE).click()
    start = await detection(page)
    assert start["wasPlaying"] and start["silenced"]
    await hear(page, "Light is their source of energy.")
    assert first.hung_up
    prompt = faults.asked(TRANSCRIPT)[-1].text
    assert "Roots drink" in prompt and "Zebras" not in prompt
    assert unheard not in await page.evaluate("heard")
    # The first syllable is in the recording: it begins quietly, and holds the whole question.
    sent, rate = soundfile.read(io.BytesIO(faults.asked(kind="transcription")[-1].body["file"]))
    assert np.abs(sent[: rate // 10]).max() < 0.02 and len(sent) / rate > len(SPEECH) / RATE


async def test_the_agents_own_words_are_a_false_alarm_and_the_lecture_goes_on(enter, faults):
    page = await enter()
    echo = faults.fault(kind="transcription", text="algae and some bacteria")
    await jump(page, SENTENCE)
    await hear(page, SENTENCE)
    await button(page, HANDS_FREE).click()
    assert (await detection(page))["silenced"]
    await echo.struck.wait()
    await until(page, "() => !audio.paused")
    await in_phase(page, "lecture")
    await expect(page.locator(".asked")).to_have_count(0)


async def test_push_to_talk_by_key_survives_a_failed_transcription(enter, faults):
    page = await enter()
    faults.fault(kind="transcription", status=401)
    await hear(page, "Welcome, everyone!")
    await page.keyboard.down("v")
    await expect(page.locator(".mic")).to_contain_text("Let go to send")
    assert await page.evaluate("audio.paused")
    await spoken_out(page)
    await page.keyboard.up("v")
    await expect(page.locator(".mic").get_by_role("alert")).to_contain_text("refused the API key")
    await until(page, "() => !audio.paused")
    await page.locator(".mic").get_by_role("button", name="Try again").click()
    await expect(page.locator(".asked")).to_contain_text(TRANSCRIPT)
    await in_phase(page, "answer")


async def test_on_a_phone_one_tap_starts_and_the_next_sends(enter):
    page = await enter(has_touch=True, is_mobile=True, viewport={"width": 390, "height": 780})
    await button(page, TALK).tap()
    await expect(page.locator(".mic")).to_contain_text("Press again to send")
    await spoken_out(page)
    await button(page, TALK).tap()
    await in_phase(page, "answer")


@pytest.mark.parametrize(("script", "why"), [(None, "microphone is blocked"), (INSECURE, "not on HTTPS")])
async def test_a_microphone_that_cannot_be_used_says_why_and_the_class_goes_on(enter, script, why):
    page = await enter(script, permissions=())
    await button(page, TALK).click()
    await expect(page.locator(".mic")).to_contain_text(why)
    await until(page, "() => window.audio?.paused === false")
