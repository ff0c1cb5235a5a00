"""The slide renderer in Chromium, through its gallery page."""

import functools
import json
import shutil
import statistics
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

WEB = Path(__file__).parents[2] / "gateway" / "web"
FAULTS = Path(__file__).with_name("slide_faults.js").read_text()
PROJECTOR = "width=1920&height=1080"
PHONE = "shape=tall&width=360&height=640"
# The gallery shows what was asked for, and nothing has loaded or changed for three frames.
SETTLE = """async (options) => {
  location.hash = options;
  let changed = false;
  const observer = new MutationObserver(() => { changed = true; });
  observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  for (let calm = 0; calm < 3; ) {
    changed = false;
    await new Promise(requestAnimationFrame);
    const waiting = document.querySelector("main")?.dataset.hash !== location.hash
      || document.querySelector("[data-pending]") || document.fonts.status !== "loaded";
    calm = changed || waiting ? 0 : calm + 1;
  }
  observer.disconnect();
}"""
# The lowest WCAG contrast between a theme's text colours and its surfaces.
CONTRAST = """(sheet) => {
  const probe = sheet.appendChild(document.createElement("i"));
  const luminance = (name) => {
    probe.style.color = `color(from var(--s-${name}) xyz-d65 x y z)`;
    return Number(getComputedStyle(probe).color.split(" ")[2]) + 0.05;
  };
  const inks = ["ink", "muted", "c1", "c2", "c3", "c4", "c5", "c6", "c7", "c8"].map(luminance);
  const surfaces = ["paper", "card", "panel"].map(luminance);
  return Math.min(...inks.flatMap((a) => surfaces.map((b) => Math.max(a / b, b / a))));
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def gallery_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    config = {
        "logLevel": "error",
        "build": {"outDir": str(folder), "rolldownOptions": {"input": "gallery.html"}},
    }
    script = f"import {{ build }} from 'vite'; await build({json.dumps(config)});"
    subprocess.run(["node", "--input-type=module", "-e", script], cwd=WEB, check=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/gallery.html"
        server.shutdown()


@pytest.fixture(scope="module")
async def gallery_browser():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        await browser.close()


@pytest.fixture
async def gallery(gallery_browser, gallery_url):
    page = await gallery_browser.new_page(viewport={"width": 800, "height": 700}, reduced_motion="reduce")
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    await page.goto(f"{gallery_url}#count=0")
    yield page
    await page.close()
    assert not errors


async def show(page, options):
    await page.evaluate(SETTLE, options)


async def measure(page, options):
    await show(page, options)
    return await page.evaluate(FAULTS)


def faulty(slides):
    return {slide["index"]: slide["faults"][:3] for slide in slides if slide["faults"]}


@pytest.mark.parametrize(("screen", "usual_size"), [(PROJECTOR, 22), (PHONE, 17)], ids=["projector", "phone"])
async def test_generated_slides_have_no_overlap_or_clipping(gallery, screen, usual_size):
    slides = []
    for start in range(0, 200, 10):
        slides += await measure(gallery, f"set=generated&from={start}&count=10&{screen}")
    assert len(slides) == 200
    assert faulty(slides) == {}
    # Tiny text would fit anywhere.
    assert statistics.median(slide["size"] for slide in slides) >= usual_size


async def test_well_written_slides_are_large_enough_to_project(gallery):
    for language in ("en", "zh", "ar"):
        slides = await measure(gallery, f"set={language}&{PROJECTOR}")
        assert faulty(slides) == {}
        assert min(slide["size"] for slide in slides) >= 24


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (".cm-frame { font-size: 90px !important }", "clipped"),
        (".cm-points > li { margin-bottom: -2.4em }", "overlap"),
        (".cm-table { height: 3em }", "spills"),
    ],
)
async def test_the_measure_fails_on_a_broken_slide(gallery, damage, fault):
    assert faulty(await measure(gallery, "from=2&count=1")) == {}
    await gallery.add_style_tag(content=damage)
    [slide] = await gallery.evaluate(FAULTS)
    assert any(found.startswith(fault) for found in slide["faults"])


async def test_every_theme_has_aa_contrast(gallery):
    await show(gallery, "count=6")
    ratios = [await sheet.evaluate(CONTRAST) for sheet in await gallery.locator(".cm-sheet").all()]
    assert len(ratios) == 6
    assert min(ratios) >= 4.5


async def test_bad_content_stays_text_and_a_broken_block_is_named(gallery):
    await show(gallery, "set=faulty")
    slide = gallery.locator(".cm-slide")
    for words in (
        "<b>Bad</b>",
        "<img src=x> costs $5 or $6.",
        "\\frac{1",
        "chart could not be shown",
        "still shows",
    ):
        await expect(slide).to_contain_text(words)
    await expect(slide.locator("img, a, b")).to_have_count(0)


async def test_libraries_load_only_when_a_slide_needs_them(gallery):
    async def loaded():
        names = await gallery.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
        return {
            part for part in ("typeset", "plot", "graph", "highlight") if any(f"/{part}-" in n for n in names)
        }

    await show(gallery, "count=3")
    assert await loaded() == set()
    await show(gallery, "from=9&count=1&thumbnail")
    await expect(gallery.locator("polyline")).to_have_count(2)
    assert await loaded() == set()
    await show(gallery, "from=9&count=1")
    assert await loaded() == {"plot"}


async def test_pointing_on_a_phone_scrolls_to_the_target(gallery):
    short_phone = "from=2&count=1&shape=tall&height=240"
    row = gallery.locator('[data-target="b2.4"]')
    await show(gallery, short_phone)
    await expect(row).not_to_be_in_viewport()
    await show(gallery, f"{short_phone}&spotlight=b2.4&laser=b2.4")
    await expect(row).to_be_in_viewport(ratio=0.95)
    dimmed = "[...document.querySelectorAll('[data-dim]')].map((element) => element.dataset.target)"
    assert await gallery.evaluate(dimmed) == ["title", "b1", "b2.1", "b2.2", "b2.3"]
    box, dot = await row.bounding_box(), await gallery.locator(".cm-laser").bounding_box()
    assert box["y"] < dot["y"] + dot["height"] / 2 < box["y"] + box["height"]
    await show(gallery, f"{short_phone}&spotlight=nowhere")
    assert await gallery.evaluate(dimmed) == []
