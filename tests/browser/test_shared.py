"""One class in three browsers. The pupils' pages are on a plain-HTTP origin, as on a school's network."""

import asyncio
import shutil
from base64 import b64encode
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.pages import ask, button, jump
from tests.support.servers import PUBLIC_URL

DECODER = Path(__file__).parents[2] / "gateway/web/node_modules/jsqr/dist/jsQR.js"
DECODE = """async picture => {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(picture), c => c.charCodeAt(0))]));
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  canvas.drawImage(bitmap, 0, 0);
  return jsQR(canvas.getImageData(0, 0, bitmap.width, bitmap.height).data, bitmap.width, bitmap.height)?.data;
}"""


class Wifi:
    """Carries the pupils' connections to the server, and can drop them all."""

    def __init__(self, port):
        self.port, self.up, self.ends = port, True, []

    async def carry(self, reader, writer):
        async def copy(source, sink):
            with suppress(OSError):
                while data := await source.read(1 << 16):
                    sink.write(data)
            sink.close()

        if not self.up:
            writer.close()
            return
        replies, requests = await asyncio.open_connection("127.0.0.1", self.port)
        self.ends += [writer, requests]
        await asyncio.gather(copy(reader, requests), copy(replies, writer))

    def drop(self):
        self.up = False
        for end in self.ends:
            end.transport.abort()


@pytest.fixture
async def wifi(server):
    wifi = Wifi(server.port)
    async with await asyncio.start_server(wifi.carry, "127.0.0.1", 0) as listener:
        wifi.address = f"127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        yield wifi
        wifi.drop()


@pytest.fixture
async def phone(wifi):
    """Opens a phone's page. There the server's public name leads to loopback, and no other name resolves."""
    faults = []
    rules = f"MAP {PUBLIC_URL.removeprefix('http://')} {wifi.address}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=[f"--host-resolver-rules={rules}", "--no-proxy-server"],
        )

        async def open_page():
            size = {"width": 390, "height": 780}
            page = await browser.new_page(
                viewport=size, is_mobile=True, has_touch=True, reduced_motion="reduce"
            )
            page.on("pageerror", lambda error: faults.append(error))
            return page

        yield open_page
        await browser.close()
    assert faults == []


async def enter(page, name):
    await page.get_by_label("Your name").fill(name)
    await button(page, "Join").click()
    await expect(button(page, "Raise hand")).to_be_visible()


def part(page, name):
    return page.get_by_role("region", name=name, exact=True)


async def close_dialog(page):
    await page.get_by_role("dialog").get_by_role("button", name="Close").click()


async def test_a_teacher_and_two_pupils(server, visit, phone, wifi):
    async with server.client() as client:
        lesson = await client.finished_lesson((await client.create_lesson("Photosynthesis, shared")).id)
        room = await client.start_class(lesson.id)
    host, ana, ben = await asyncio.gather(visit(server, f"/class/{room.id}"), phone(), phone())

    # Ana scans the code on the screen.
    await button(host, "Share").click()
    picture = await host.get_by_role("img", name="QR code for joining").screenshot()
    await ana.add_script_tag(path=DECODER)
    link = await ana.evaluate(DECODE, b64encode(picture).decode())
    code = await host.locator(".share-code").inner_text()
    assert link == f"{PUBLIC_URL}/join/{code.replace(' ', '')}"
    await ana.goto(link)
    assert not await ana.evaluate("isSecureContext")
    await expect(ana.get_by_label("Your name")).to_be_focused()
    await enter(ana, "Ana")
    await expect(host.get_by_role("dialog")).to_contain_text("1 pupil joined")
    await button(host, "Back to the class").click()

    # Ben comes late, mistypes the code, and lands on the same sentence.
    sentence = "The reactants go on the left"
    await jump(host, sentence)
    await expect(button(host, "Play")).to_be_visible()
    await ben.goto(PUBLIC_URL)
    await ben.get_by_role("link", name="Join a class with a code").click()
    await ben.get_by_label("Class code").fill(code[:-1] + str((int(code[-1]) + 1) % 10))
    await ben.get_by_label("Your name").fill("Ben")
    await button(ben, "Join").click()
    await expect(ben.get_by_role("alert")).to_contain_text("No class has that code")
    await ben.get_by_label("Class code").fill(f" {code.replace(' ', '-')} ")
    await enter(ben, "Ben")
    for page in host, ana, ben:
        await expect(page.locator(".caption-text")).to_contain_text(sentence)

    # A hand and two like questions wait, and the projector shows nothing of them until the teacher asks.
    await host.get_by_role("tab", name="Class").click()
    await button(ana, "Raise hand").click()
    await ask(ana, "Why are leaves green?")
    await expect(button(host, "Answer the first")).to_be_visible()
    await ask(ben, "why are leaves green")
    await expect(ben.get_by_role("button", name="My questions")).to_contain_text("Shares an answer")
    await expect(button(host, "Call on the first")).to_be_visible()
    await expect(host.locator("body")).not_to_contain_text("Ana")
    await expect(host.locator("body")).not_to_contain_text("leaves green")
    await button(host, "Show names").click()
    await expect(part(host, "Raised hands")).to_contain_text("Ana")
    await expect(part(host, "Questions waiting")).to_contain_text("Also asked by Ben")
    await ben.get_by_role("button", name="My questions").click()
    await button(ben, "Mine is different").click()
    await expect(button(host, "Answer")).to_have_count(2)
    await button(ben, "Withdraw").click()
    await close_dialog(ben)
    await button(host, "Lower hand").click()
    await expect(button(ana, "Raise hand")).to_be_visible()

    # A private question is answered for Ana alone.
    await button(ana, "Ask in private").click()
    await expect(ana.get_by_role("dialog")).to_contain_text("Teachers can read it")
    await ana.get_by_label("Your private question").fill("Do plants sleep?")
    await ana.get_by_role("dialog").get_by_role("button", name="Send").click()
    await expect(ana.locator(".chat-answer")).to_contain_text("At night plants live")
    await close_dialog(ana)
    for page in host, ben:
        await expect(page.locator("body")).not_to_contain_text("Do plants sleep")
    await button(host, "Private chat of Ana").click()
    await expect(host.get_by_role("dialog")).to_contain_text("Do plants sleep?")
    await close_dialog(host)

    # A poll starts while the network is down. Its counts are live once the teacher shows them.
    wifi.drop()
    await expect(ana.locator(".class-notices")).to_contain_text("econnect")
    await button(host, "Start a poll").click()
    for label, text in (
        ("Question", "Which gas goes in?"),
        ("Option 1", "Oxygen"),
        ("Option 2", "Carbon dioxide"),
    ):
        await host.get_by_role("dialog").get_by_label(label).fill(text)
    await host.get_by_label("Right answer").select_option("Carbon dioxide")
    await button(host, "Start").click()
    await expect(part(host, "Your class")).to_contain_text("0 of 2 answered")
    wifi.up = True
    await ana.get_by_text("Carbon dioxide", exact=True).click()
    await expect(part(host, "Your class")).to_contain_text("1 of 2 answered")
    await button(host, "Put on screen").click()
    await part(ben, "Results").get_by_role("button", name="Close").click()
    await ben.get_by_text("Oxygen", exact=True).click()
    await expect(part(ana, "Results").locator("li strong")).to_have_text(["1", "1"])
    await expect(part(ana, "Results").get_by_label("Right answer")).to_have_count(0)
    await button(host, "Show the answers").click()
    for page in host, ana, ben:
        await expect(part(page, "Results").locator("[data-right=true]")).to_contain_text("Carbon dioxide")
    await part(host, "Results").get_by_role("button", name="Take off screen").click()

    # After a reload Ana is still Ana, with one question, which the teacher now lets through.
    await ana.reload()
    await expect(ana.get_by_role("button", name="My questions")).to_contain_text("Waiting for your teacher")
    await button(ben, "Unmute").click()
    async with ben.expect_response(lambda reply: "/media/" in reply.url and reply.ok):
        await button(host, "Answer").click()
        await asyncio.gather(
            *(
                expect(page.locator(".caption-text")).to_contain_text("At night plants live")
                for page in (ana, ben)
            )
        )
    await ana.get_by_role("button", name="My questions").click()
    await expect(ana.get_by_role("dialog").get_by_role("article")).to_contain_text(["Answered"])
    await close_dialog(ana)

    await button(host, "Mute Ana").click()
    await expect(ana.get_by_text("Muted by your teacher")).to_be_visible()
    await expect(ana.get_by_label("Ask a question")).to_be_disabled()
    await button(host, "Remove Ben").click()
    await button(host, "Remove").click()
    await expect(ben.locator("body")).to_contain_text("removed you")
    await ben.goto(link)
    await expect(ben.get_by_role("alert")).to_contain_text("removed you")
    await expect(part(host, "Pupils").get_by_role("listitem")).to_have_count(1)


async def test_a_teacher_marks_a_pupils_quiz_at_the_desk_and_then_shows_the_answers(server, visit, faults):
    faults.fault("Sunbeams get eaten", status=401, times=None)
    async with server.client() as client:
        lesson = await client.finished_lesson((await client.create_lesson("Photosynthesis, marked")).id)
        room = await client.start_class(lesson.id)
        await client.move(room.id, next(scene.number for scene in lesson.scenes if scene.quiz.questions))
        share = await client.share_class(room.id)
    desk = await visit(server, f"/class/{room.id}/desk")
    await expect(desk.locator(".desk header")).to_contain_text("Scene ")
    # The teacher's own browser joins too, and stays signed in.
    pupil = await desk.context.new_page()
    await pupil.goto(f"{server.url}/join/{share.code}")
    await enter(pupil, "Ana")
    await pupil.locator(".quiz").get_by_role("radio").first.check()
    await pupil.locator(".quiz textarea").fill("Sunbeams get eaten")
    await pupil.locator(".quiz-foot .primary").click()
    await expect(pupil.locator(".quiz-foot")).to_contain_text("Your teacher will show the answers")
    await expect(pupil.locator(".marking, [data-verdict]")).to_have_count(0)

    await desk.get_by_text("Written answers (1 to mark)").click()
    await desk.locator("[name=score]").fill("1")
    await desk.get_by_label("Feedback").fill("Light is absorbed.")
    await button(desk, "Save mark").click()
    await expect(desk.get_by_text("Written answers", exact=True)).to_be_visible()
    await button(desk, "Show the answers").click()
    await expect(part(pupil, "Results")).to_contain_text("Partly right")
    await expect(pupil.locator(".quiz")).to_contain_text("Light is absorbed.")
