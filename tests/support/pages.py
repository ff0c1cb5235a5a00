"""Steps that the browser tests share."""

import asyncio

from playwright.async_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def until(page, expression, argument=None):
    """Waits on a JavaScript function. The page's policy forbids the eval that wait_for_function needs."""
    async with asyncio.timeout(30):
        while not await page.evaluate(expression, argument):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def hear(page, words):
    """Waits until a clip is running under a caption that holds the words."""
    await until(page, "words => heard.at(-1)?.includes(words)", words)


async def in_phase(page, phase):
    await expect(page.locator(".classroom")).to_have_attribute("data-phase", phase)


async def ask(page, text):
    await page.get_by_label("Ask a question").fill(text)
    await page.keyboard.press("Enter")


async def jump(page, sentence):
    await page.get_by_role("tab", name="Transcript").click()
    await page.get_by_role("tabpanel").get_by_role("button", name=sentence).click()
