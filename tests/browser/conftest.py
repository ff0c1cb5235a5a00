import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.gallery import serve_gallery, show

GATEWAY = Path(__file__).parents[2] / "gateway"
LISTENER = Path(__file__).with_name("listener.js")
PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
async def chromium():
    built = GATEWAY / "classmesh_gateway" / "static" / "index.html"
    edited = max(path.stat().st_mtime for path in (GATEWAY / "web" / "src").rglob("*"))
    if not built.exists() or built.stat().st_mtime < edited:
        subprocess.run(["npm", "run", "build"], cwd=GATEWAY / "web", check=True)  # noqa: ASYNC221
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--autoplay-policy=no-user-gesture-required"]
        )
        yield browser
        await browser.close()


@pytest.fixture
async def visit(chromium):
    """Opens a server's app in a fresh profile.

    The test fails if a page throws, breaks its content security policy, or asks another origin for anything.
    """
    contexts, faults = [], []

    async def open_page(server, path="/", *, signed_in=True, script=None, **options):
        options = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"} | options
        contexts.append(context := await chromium.new_context(**options))
        context.set_default_timeout(PATIENCE_MS)
        await context.add_init_script(path=LISTENER)
        if script:
            await context.add_init_script(script)
        if signed_in:
            await context.request.get(server.signin_url)
        own = (f"{server.url}/", f"blob:{server.url}/", "data:")
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page = await context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        await page.goto(server.url + path)
        return page

    yield open_page
    for context in contexts:
        await context.close()
    assert faults == []


@pytest.fixture(scope="session")
async def gallery_site(tmp_path_factory):
    expect.set_options(timeout=PATIENCE_MS)
    with serve_gallery(tmp_path_factory.mktemp("gallery")) as url:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = await browser.new_page(viewport={"width": 800, "height": 700}, has_touch=True)
            await page.goto(f"{url}#empty")
            yield page
            await browser.close()


@pytest.fixture
async def gallery(gallery_site):
    """An empty gallery. Tests share its tab, which keeps the fonts and libraries that it has loaded."""
    page, faults = gallery_site, []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda line: "Content Security" in line.text and faults.append(line.text),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    await page.emulate_media(reduced_motion="reduce")
    await page.evaluate("for (const style of document.querySelectorAll('style')) style.remove()")
    await show(page, "empty")
    yield page
    await page.unroute_all()
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert faults == []
