"""A class in Chromium, with the scripted model and voice."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.lesson_service_pb2 import CreateLessonRequest, LessonEvent, WatchLessonRequest
from classmesh.v1.room_pb2 import Room
from classmesh.v1.room_service_pb2 import CreateRoomRequest
from tests.support.pages import ask, button, hear, in_phase, jump, until

# The tests' Chromium plays sound without a click, so this stands in for the usual policy.
NO_AUTOPLAY = """
let clicked = false;
addEventListener("click", () => { clicked = true; }, true);
const allowed = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () {
  return clicked ? allowed.call(this) : Promise.reject(new DOMException("", "NotAllowedError"));
};
"""


@pytest.fixture(scope="module")
async def lesson_id(server):
    async with server.client() as client:
        lesson = await client.call(CreateLessonRequest(topic="Photosynthesis, in a browser"), Lesson)
        async for _ in client.stream(WatchLessonRequest(lesson_id=lesson.id), LessonEvent):
            pass
    return lesson.id


@pytest.fixture
async def path(server, lesson_id):
    async with server.client() as client:
        return f"/class/{(await client.call(CreateRoomRequest(lesson_id=lesson_id), Room)).id}"


@pytest.fixture
async def page(visit, server, path):
    page = await visit(server, path)
    await in_phase(page, "lecture")
    return page


async def test_a_question_is_answered_aloud_and_the_lecture_picks_up_at_its_sentence(page, faults):
    sentence = "Plants, algae and some bacteria make their own food."
    await jump(page, sentence)
    await hear(page, sentence)
    await expect(page.locator(".stage [data-lit]")).to_contain_text("Plants, algae")

    answer = "At night they live on stored food. That food is starch from the day."
    slow = faults.fault("stay alive in the dark", text=answer, stall=28)
    await ask(page, "How do plants stay alive in the dark?")
    await expect(page.locator(".said")).to_contain_text("At night")
    await expect(page.locator(".caption-text")).to_contain_text("At night")
    await in_phase(page, "thinking")
    assert await page.evaluate("audio.paused")

    await page.evaluate("heard.length = 0")
    slow.release.set()
    await hear(page, sentence)
    assert " ".join(await page.evaluate("heard")) == f"{answer} {sentence}"


async def test_a_reload_resumes_the_sentence_the_pause_and_an_answer_under_way(page):
    await jump(page, "The reactants go on the left")
    await page.keyboard.press("Space")
    await page.reload()
    await expect(page.locator(".caption-text")).to_contain_text("The reactants go on the left")
    await button(page, "Play").click()
    await hear(page, "The reactants go on the left")

    await ask(page, "And at night?")
    await hear(page, "At night plants live")
    await page.reload()
    await in_phase(page, "answer")
    await jump(page, "Welcome, everyone!")
    await in_phase(page, "lecture")
    await page.reload()
    await in_phase(page, "lecture")
    await page.get_by_role("tab", name="Questions").click()
    await expect(page.locator(".said")).to_contain_text("At night plants live")


async def test_blocked_autoplay_gives_a_play_button(visit, server, path):
    page = await visit(server, path, script=NO_AUTOPLAY)
    await button(page, "Play with sound").click()
    await hear(page, "Welcome, everyone!")


async def test_a_question_that_fails_is_shown_and_can_be_tried_again(page, faults):
    faults.fault("Is it doomed", status=401, times=None)
    await ask(page, "Is it doomed?")
    failure = page.get_by_role("main").get_by_role("alert")
    await expect(failure).to_contain_text(re.compile("not been answered.*refused the API key"))
    await in_phase(page, "lecture")
    reason = page.get_by_text("refused the API key")
    await expect(reason).to_have_count(1)
    await expect(button(page, "Try again")).to_have_count(1)

    # Old news leaves the stage, and waits beside its question.
    await page.reload()
    await page.get_by_role("tab", name="Questions").click()
    await expect(page.get_by_role("tabpanel").get_by_role("alert")).to_contain_text("not been answered")
    await expect(reason).to_have_count(1)
    faults.clear()
    await button(page, "Try again").click()
    await hear(page, "At night plants live")
    await expect(reason).to_have_count(0)


async def test_a_pop_question_stands_beside_its_slide_and_what_follows_it_is_not_shown(page, faults):
    pop = '{"ask": "Which gas?", "options": ["Oxygen", "Argon"], "answer": "Oxygen"}'
    faults.fault("Quiz me", text=f"Try this. [[pop_question {pop}]] It was the first. [[call_on]]")
    await ask(page, "Quiz me")
    await expect(page.locator(".poll")).to_be_visible()
    slide, poll = [await page.locator(each).bounding_box() for each in (".stage-frame", ".poll")]
    assert slide["x"] + slide["width"] <= poll["x"]
    await expect(page.locator(".said p")).to_have_text("Try this.")
    await button(page, "Skip").click()
    await expect(page.locator(".said p")).to_have_text("Try this. It was the first.")


async def test_a_quiz_needs_no_sound_and_fits_a_laptop_and_a_phone(visit, server, path):
    async with server.client() as client:
        room = await client.get_room(path.removeprefix("/class/"))
        scenes = (await client.get_lesson(room.lesson_id)).scenes
        await client.move(room.id, next(scene.number for scene in scenes if scene.quiz.questions))
    page = await visit(server, path, script=NO_AUTOPLAY, viewport={"width": 1366, "height": 768})
    await expect(button(page, "Play with sound")).to_be_visible()
    await page.get_by_role("radio", name="Nucleus").check()
    await button(page, "Play with sound").click()
    await in_phase(page, "quiz")
    await expect(page.get_by_placeholder("Your answer")).to_be_in_viewport(ratio=1)
    await page.set_viewport_size({"width": 375, "height": 667})
    await expect(page.locator(".question").first).to_be_in_viewport(ratio=1)
    await page.get_by_placeholder("Your answer").fill("Green is reflected.")
    await button(page, "Check answers").click()
    await expect(page.locator(".marking .badge").last).to_be_in_viewport()
    await button(page, "Question 1: Not correct").click()
    await expect(page.locator(".marking .badge").first).to_be_in_viewport()
    await button(page, "Retake the quiz").click()
    await expect(button(page, "Check answers")).to_be_disabled()


async def test_enter_does_not_send_in_the_middle_of_ime_input(page):
    field = page.get_by_label("Ask a question")
    await field.focus()
    keyboard = await page.context.new_cdp_session(page)
    enter = {"type": "rawKeyDown", "key": "Enter", "code": "Enter"}
    await keyboard.send("Input.imeSetComposition", {"text": "wei", "selectionStart": 3, "selectionEnd": 3})
    await keyboard.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 13})
    await keyboard.send("Input.insertText", {"text": "为什么"})
    # Safari's order: the composition has ended by the time that its Enter arrives.
    await keyboard.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 229})
    await in_phase(page, "lecture")
    await keyboard.send("Input.insertText", {"text": "是绿色的？"})
    await page.keyboard.press("Enter")
    await expect(page.locator(".asked p:last-child")).to_have_text(["为什么是绿色的？"])


async def test_a_quiz_keeps_its_draft_and_is_marked_on_the_server(page, faults):
    await jump(page, "Take your time with these three questions")
    await page.get_by_role("radio", name="Nucleus").check()
    await page.get_by_role("checkbox", name="Carbon dioxide").check()
    await page.get_by_role("checkbox", name="Water").check()
    answer = "Chlorophyll absorbs mostly red and blue light, so more green light is reflected to our eyes."
    await page.get_by_placeholder("Your answer").fill(answer)
    await page.reload()
    await expect(page.get_by_placeholder("Your answer")).to_have_value(answer)
    await expect(page.locator("[data-verdict]")).to_have_count(0)

    marker = faults.fault("You mark one learner", stall=1)
    await button(page, "Check answers").click()
    marks = page.locator(".marking .badge")
    await expect(marks).to_have_text(["Not correct · 0/1", "Correct · 2/2", "Being marked"])
    await expect(page.locator(".score")).to_have_text("2 of 3 points1 answer not yet marked")
    marker.release.set()
    await expect(page.locator(".score")).to_have_text("4 of 5 points")

    await page.reload()
    await button(page, "Change the mark").click()
    await page.get_by_label("Mark out of 2").fill("1.5")
    await button(page, "Save mark").click()
    await expect(marks.last).to_have_text("Partly correct · 1.5/2")

    await button(page, "Continue").click()
    for _ in range(5):
        await page.keyboard.press("n")
    await in_phase(page, "ended")
    await expect(page.locator(".ending-quiz")).to_contain_text(["3.5 of 5 points", "Not taken"])


async def test_the_class_is_run_from_the_keyboard_and_fits_a_phone(page):
    await page.keyboard.press("PageDown")
    await page.keyboard.press("ArrowRight")
    await hear(page, "The reactants go on the left")
    await page.keyboard.press("+")
    await until(page, "() => audio.playbackRate === 1.25")
    await page.keyboard.press("?")
    await expect(page.get_by_role("dialog")).to_contain_text("Full screen")
    await page.keyboard.press("Escape")
    await page.set_viewport_size({"width": 320, "height": 600})
    for control in (page.locator(".caption-text"), button(page, "Send"), button(page, "Full screen")):
        await expect(control).to_be_in_viewport(ratio=1)


async def test_a_slow_report_of_a_jump_does_not_cut_off_the_next_answer(page, faults):
    await ask(page, "And at night?")
    await hear(page, "At night plants live")

    async def slowly(route):
        await asyncio.sleep(1.5)
        await route.continue_()

    await page.route("**/Move", slowly, times=1)
    faults.fault("And by day", text="By day they make it. [[call_on]]")
    async with page.expect_response("**/Move"):
        await button(page, "Next scene").click()
        await ask(page, "And by day?")
    await in_phase(page, "invited")
    await expect(page.locator(".said").last).to_have_text("Ms Rivera By day they make it.")
