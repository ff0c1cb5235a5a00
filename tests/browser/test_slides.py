"""The slide renderer in Chromium, through its gallery page."""

import statistics

import pytest
from playwright.async_api import expect

from tests.support.gallery import FAULTS, PHONE, PROJECTOR, faulty, measure, show

# A short film, made by the browser itself.
RECORD = """async () => {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm;codecs=vp8" });
  const chunks = [];
  recorder.ondataavailable = ({ data }) => chunks.push(data);
  recorder.start(20);
  for (let x = 0; chunks.filter((chunk) => chunk.size).length < 4; x++) {
    pen.fillRect(x % 300, 0, 9, 9);
    await new Promise(requestAnimationFrame);
  }
  await new Promise((resolve) => { recorder.onstop = resolve; recorder.stop(); });
  return [...new Uint8Array(await new Blob(chunks).arrayBuffer())];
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


@pytest.mark.parametrize(("screen", "usual_size"), [(PROJECTOR, 22), (PHONE, 17)], ids=["projector", "phone"])
async def test_generated_slides_have_no_overlap_or_clipping(gallery, screen, usual_size):
    slides = []
    for start in range(0, 120, 10):
        slides += await measure(gallery, f"set=generated&from={start}&count=10&{screen}")
    assert len(slides) == 120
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

    await gallery.reload()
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


async def test_hidden_targets_keep_their_space_and_highlights_move_nothing(gallery):
    node = gallery.locator('[data-target="b1.2"]')
    await show(gallery, "from=3&count=1&hidden=b1.2,b2.9")
    await expect(node).to_be_hidden()
    await expect(gallery.get_by_text("evaporation", exact=True)).to_be_hidden()
    await expect(gallery.get_by_text("run-off", exact=True)).to_be_visible()
    await expect(gallery.locator('[data-target="b2"]')).to_be_visible()
    place = await node.evaluate("node => node.getBoundingClientRect().toJSON()")
    await show(gallery, "from=3&count=1&highlights=b1.2")
    await expect(gallery.get_by_text("evaporation", exact=True)).to_be_visible()
    await expect(node.locator(".cm-prose")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert await node.evaluate("node => node.getBoundingClientRect().toJSON()") == place


async def test_a_part_is_selected_by_pointer_or_keyboard(gallery):
    main = gallery.locator("main")
    await show(gallery, "from=2&count=1&hidden=b1.1")
    for key in ("Tab", "Tab", "ArrowDown", "Enter"):
        await gallery.keyboard.press(key)
    await expect(main).to_have_attribute("data-selected", "b1.2")
    await gallery.keyboard.press("Escape")
    await expect(main).to_have_attribute("data-selected", "")
    await gallery.get_by_text("Xylem").click()
    await expect(gallery.locator("[aria-current]")).to_have_attribute("data-target", "b2.3")


async def test_a_video_plays_on_cue_and_reports_its_end_or_failure(gallery):
    film = bytes(await gallery.evaluate(RECORD))
    await gallery.route("**/media/film", lambda route: route.fulfill(body=film, content_type="video/webm"))
    main, video = gallery.locator("main"), gallery.locator("video")
    await show(gallery, "set=videos&from=1&count=1&play=b1")
    await expect(main).to_have_attribute("data-ended", "failed")
    await expect(main).to_contain_text("This video could not be shown.")
    await show(gallery, "set=videos&count=1")
    await expect(video).to_have_js_property("paused", True)
    await show(gallery, "set=videos&count=1&play=b1")
    await expect(main).to_have_attribute("data-ended", "played")
    await expect(video).to_have_js_property("ended", True)
    await show(gallery, "set=videos&count=1&play=nowhere")
    await expect(main).to_have_attribute("data-ended", "failed")
