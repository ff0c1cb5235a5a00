"""Discussions, debates, the board and replay in Chromium, with the scripted model and voice."""

import json
import re

import pytest
from playwright.async_api import expect

from classmesh.v1.room_pb2 import RoomEvent
from classmesh.v1.room_service_pb2 import EndClassRequest
from tests.support.pages import ask, button, hear, in_phase, until

FAST = "localStorage.setItem('classmesh.speed', '2')"
POP = {"ask": "Which gas do plants take in?", "options": ["Oxygen", "Carbon dioxide"], "answer": "B"}
NARRATION = [
    "Welcome.",
    f"[[pop_question {json.dumps(POP | {'why': 'It gives them their carbon.'})}]] Good.",
    "[[discuss Do plants sleep?]] Onwards.",
    "[[discuss Could a plant live in a cave?]] [[reveal b1.2]] Light matters.",
    "That is all there is to say about this slide, and it has taken a good long while to say it.",
]
# Hearing is sampled a few times a second, so this notes every caption, however short.
CAPTIONS = """
window.captions = [];
new MutationObserver(() => {
  const text = document.querySelector('.caption-text[data-draft="false"]')?.textContent;
  if (text && text !== captions.at(-1)) captions.push(text);
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
"""


@pytest.fixture(scope="module")
async def lesson(server):
    def narrated(reply):
        return json.dumps(json.loads(reply) | {"say": NARRATION, "layout": "cards"})

    server.model.fault("Write the slide and narration of scene 1 ", text=narrated)
    async with server.client() as client:
        return await client.finished_lesson((await client.create_lesson("Plants, in two scenes")).id)


@pytest.fixture
async def room(server, lesson):
    async with server.client() as client:
        return await client.start_class(lesson.id)


@pytest.fixture
async def page(visit, server, room):
    return await visit(server, f"/class/{room.id}", script=f"{FAST};{CAPTIONS}")


def turn(faults, task, text="", **how):
    """Scripts the next turn whose prompt ends with that task."""
    return faults.fault(lambda request: request.text.splitlines()[-1].startswith(task), text=text, **how)


async def test_a_debate_with_the_whiteboard_and_its_replay(server, page, room, lesson, faults):
    drawing = json.dumps({"id": "d1", "text": "Light makes sugar"})
    opening = turn(faults, "Open the debate", "Let us begin. Priya first.", stall=17)
    turn(faults, "Argue for", f"[[draw {drawing}]] Light is all.")
    turn(faults, "Argue against", "Water is too.")
    turn(faults, "Sum up", "Both count.")
    await page.get_by_role("tab", name="Scenes").click()
    await page.get_by_role("tabpanel").get_by_role("button", name="Scene 2").click()
    await button(page, "Start a discussion or a debate").click()
    await page.get_by_label("Topic").fill("Light matters most")
    await page.get_by_role("radio", name="Debate").check()
    await page.get_by_label("Priya", exact=True).select_option("For")
    await page.get_by_label("Leo", exact=True).select_option("Against")
    await page.get_by_label("Sam", exact=True).select_option("Listens")
    await page.get_by_label("Rounds").select_option("1")
    await button(page, "Start").click()
    debate = page.get_by_role("region", name="Debate")
    await expect(debate.get_by_role("list", name="Against")).to_have_text("Leo")
    await expect(debate).to_contain_text("Opening")

    # Paused, the class has the next turn in hand, and shows nothing of it.
    await page.get_by_role("tab", name="Questions").click()
    await in_phase(page, "answer")
    await button(page, "Pause").click()
    async with page.expect_response(re.compile("/media/")):
        opening.release.set()
    await button(page, "Show the text at once").click()
    await expect(page.locator(".said p")).to_have_text(["Let us begin. Priya first."])
    await page.reload()
    await button(page, "Play").click()

    board = page.get_by_role("region", name="Whiteboard", exact=True)
    await expect(board).to_contain_text("Light makes sugar")
    await expect(debate).to_be_hidden()
    await in_phase(page, "lecture")
    spoken = ["Priya first.", "Light is all.", "Water is too.", "Both count."]
    assert [each for each in await page.evaluate("captions") if each in spoken] == spoken
    await expect(board).to_be_hidden()
    await page.keyboard.press("b")
    await board.get_by_text("Light makes sugar").click()
    await ask(page, "Which sugar?")
    await in_phase(page, "answer")
    assert "has selected d1: " in faults.asked("Which sugar?")[0].text

    async with server.client() as client:
        await client.call(EndClassRequest(room_id=room.id, dismiss_questions=True), RoomEvent)
    await expect(button(page, "Replay")).to_be_visible()
    await page.get_by_role("link", name="Leave the class").click()
    await expect(button(page, "Start class")).to_be_visible()
    calls = []
    page.on("request", lambda request: "RoomService" in request.url and calls.append(request.url))
    await page.get_by_role("link", name="Replay the last class").click()
    await button(page, "Next scene").click()
    await page.evaluate("captions.length = 0")
    await expect(board).to_contain_text("Light makes sugar")
    await until(page, "() => captions.includes('Both count.')")
    assert [each for each in await page.evaluate("captions") if each in spoken] == spoken
    assert {url.rpartition("/")[2] for url in calls} <= {"WatchRoom"}


async def test_a_pop_question_an_offer_skipped_and_one_joined_with_an_objection(page, faults):
    await button(page, "Oxygen").click()
    await expect(page.locator(".poll")).to_contain_text("Not correct It gives them their carbon.")
    await expect(page.locator('.stage [data-target="b1.2"]')).to_have_attribute("data-hidden", "")
    await button(page, "Continue").click()
    await expect(page.locator(".offer")).to_contain_text("Do plants sleep?")
    await button(page, "Skip").click()
    await expect(page.locator(".offer")).to_contain_text("Could a plant live in a cave?")

    turn(
        faults, "Open the discussion", "I think that a cave would do nicely for any plant. Nobody hears this."
    )
    prepared = turn(faults, "Take your turn", "Nor this.")
    await button(page, "Join").click()
    await hear(page, "a cave would do")
    await prepared.struck.wait()
    faults.fault("But caves are dark", text="Well, now. Let me think about that", cut=20)
    faults.fault("But caves are dark", text="Quite so. What then? [[call_on]]")
    await ask(page, "But caves are dark, so it would starve")
    await in_phase(page, "invited")
    await expect(page.locator(".invitation")).to_contain_text("Your turn")
    await expect(page.locator(".said strong").nth(1)).to_have_text("Ms Rivera")
    await expect(page.locator(".said").last).to_contain_text("Ms Rivera is trying again")
    await expect(page.locator(".conversation")).not_to_contain_text(re.compile("Nobody hears|Nor this"))

    await page.get_by_label("Ask a question").fill("@Le")
    await page.keyboard.press("Enter")
    await expect(page.get_by_label("Ask a question")).to_have_value("@Leo ")
    await button(page, "Class settings").click()
    await page.get_by_label("A note to the agents").fill("Talk of bats")
    await page.keyboard.press("Enter")
    await expect(page.locator(".notes li")).to_have_text("Everyone Talk of bats")
    await page.get_by_label("Who speaks next").select_option("I choose")
    await button(page, "Save").click()
    turn(faults, "Take your turn", "Bats do.")
    turn(faults, "Take your turn", "Ferns do.")
    await button(page, "Pass").click()
    await expect(page.locator(".invitation")).to_contain_text("Who speaks next?")
    await button(page, "Priya").click()
    await expect(page.locator(".said").last).to_have_text("Priya Ferns do.")
    await page.locator(".invitation").get_by_role("button", name="End the discussion").click()
    await until(page, "() => captions.at(-1) === 'Light matters.' || captions.at(-2) === 'Light matters.'")
    await expect(page.locator(".stage [data-hidden]")).to_have_count(0)
    assert "Talk of bats" in faults.asked()[-1].text
