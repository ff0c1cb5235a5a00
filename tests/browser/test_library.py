"""The library and the lesson page."""

import re
import textwrap

from playwright.async_api import expect

from tests.media.files import pdf
from tests.support.pages import ask, button, hear, in_phase, until

# Headless Chromium has no voices. The first of these is not on the device.
SYSTEM_VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  { name: "Online female", lang: "en-US", localService: false, default: true },
  { name: "One", lang: "en-GB", localService: true, default: false },
  { name: "Two", lang: "en-US", localService: true, default: false },
];
speechSynthesis.speak = (utterance) => {
  spoken.push({ text: utterance.text, local: utterance.voice.localService });
  setTimeout(() => utterance.onend?.(), 100);
};
"""
NO_VOICES = "speechSynthesis.getVoices = () => [];"
CHAPTERS = {
    "Glaciers": "A glacier is a thick body of ice that moves slowly downhill. Glaciers form where more snow "
    "falls in winter than melts in summer. The weight of new snow presses the older layers into ice. "
    "Most glaciers move less than one metre in a day.",
    "Moraines": "A moraine is a ridge of rock that a glacier leaves behind. Stones fall onto the ice "
    "from the valley walls. The glacier carries the stones to its snout and drops them there. "
    "Old moraines show how far the ice once reached.",
}


def handout():
    pages = [
        [(60, 720, title, 20, "Helvetica-Bold")]
        + [(60, 680 - 14 * n, line) for n, line in enumerate(textwrap.wrap(text, 90))]
        for title, text in CHAPTERS.items()
    ]
    return {"name": "ice.pdf", "mimeType": "application/pdf", "buffer": pdf(*pages, None)}


async def test_a_pdf_becomes_a_class_with_no_model_and_the_browser_speaks(visit, bare_server):
    page = await visit(bare_server, script=SYSTEM_VOICES)
    skip, topic = button(page, "Continue without a model"), page.get_by_label("Topic")
    await expect(skip.or_(topic)).to_be_visible()
    if await skip.is_visible():
        await skip.click()

    await topic.fill("Ice")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("model")
    broken = {"name": "broken.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7 cut short"}
    await page.locator("input[type=file]").set_input_files([broken, handout()])
    await expect(page.locator(".attachments .bad")).to_contain_text("damaged")
    await expect(page.locator(".attachments .warn")).to_contain_text(re.compile(r"ice\.pdf 3 pages.*3"))
    await page.reload()
    await expect(topic).to_have_value("Ice")
    await button(page, "Create lesson").click()

    await expect(page.get_by_text("Your browser is speaking")).to_be_visible()
    await expect(page.get_by_role("banner")).to_contain_text("No model")
    await ask(page, "What is a moraine?")
    await expect(page.locator(".said")).to_contain_text("ridge of rock")
    await until(page, "() => spoken.some(({ text }) => text.includes('ridge of rock'))")
    assert await page.evaluate("spoken.every(({ local }) => local)")


async def test_the_chinese_example_goes_on_with_captions_where_there_is_no_voice(visit, bare_server):
    page = await visit(bare_server, "/settings", script=NO_VOICES, locale="zh-CN")
    await expect(page.get_by_text("由服务器管理员设定")).to_be_visible()
    lessons = (await bare_server.cli("lesson", "list", "--json")).lines
    example = next(
        each for each in lessons if (each["author"], each.get("language")) == ("AUTHOR_EXAMPLE", "zh")
    )
    await page.goto(f"{bare_server.url}/lessons/{example['id']}")
    await page.locator(".lesson-start button").last.click()
    await expect(page.locator(".class-notices")).to_contain_text(re.compile("以字幕继续.*已在设置中关闭"))
    await expect(page.locator(".caption-text")).not_to_have_text(await page.inner_text(".caption-text"))


async def test_a_lesson_is_mended_restyled_revoiced_renamed_and_deleted(visit, server, faults):
    faults.fault("narration of scene 1 ", status=400, times=None)
    outline = faults.fault("to be mended", stall=1, times=None)
    page = await visit(server)
    await page.get_by_label("Topic").fill("Leaves, to be mended")
    await page.get_by_label("Number of scenes").select_option("3")
    await button(page, "Create lesson").click()
    await page.get_by_label("Start as soon as").uncheck()
    outline.release.set()
    scene = page.locator(".outline > li").first
    await expect(page.get_by_text("Unfinished")).to_be_visible()
    faults.clear()
    await scene.get_by_role("button", name="Try again").click()
    await expect(page.get_by_text(re.compile(r"3 scenes · about \d+ min"))).to_be_visible()

    await page.get_by_role("radio", name="Chalk").check()
    await expect(scene.locator("[data-slide-theme]")).to_have_attribute("data-slide-theme", "chalk")
    await button(page, "Edit Ms Rivera").click()
    await page.get_by_role("slider", name="Rate").fill("25")
    await button(page, "Hear the voice").click()
    await hear(page, "")
    await button(page, "Save").click()
    await expect(page.get_by_role("dialog")).to_be_hidden()
    await page.reload()
    await button(page, "Edit Ms Rivera").click()
    await expect(page.get_by_role("slider", name="Rate")).to_have_value("25")
    await page.keyboard.press("Escape")
    await button(page, "Start class").click()
    await in_phase(page, "lecture")
    await hear(page, "Welcome, everyone!")

    await page.goto(server.url)
    await expect(page.get_by_label("Topic")).to_have_value("")
    await page.get_by_label("Search lessons").fill("to be mended")
    card = page.locator(".lesson-card")
    await expect(card).to_have_count(1)
    await button(page, "Rename").click()
    await page.get_by_label("Title").fill("<b>Leaves</b>")
    await page.keyboard.press("Enter")
    await expect(card.get_by_role("link")).to_have_text("<b>Leaves</b>")
    await button(page, "Delete").click()
    await button(page.get_by_role("dialog"), "Delete").click()
    await expect(page.get_by_text("Nothing matches")).to_be_visible()


async def test_a_lesson_with_no_scene_offers_no_class(visit, server, faults):
    writing = faults.fault("narration of scene 1 ", stall=0, text="Nothing.", times=None)
    async with server.client() as client:
        lesson = await client.create_lesson("Leaves, never written", scene_count=1)
        await writing.struck.wait()
        await client.start_class(lesson.id)
    page = await visit(server)
    async with page.expect_response(re.compile("ListRooms")):
        await page.goto(f"{server.url}/lessons/{lesson.id}")
    writing.release.set()
    await expect(button(page, "Try again").first).to_be_visible()
    await expect(page.locator(".lesson-start button")).to_have_text(["Start class"])
    await expect(button(page, "Start class")).to_be_disabled()
