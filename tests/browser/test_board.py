"""The whiteboard in Chromium, through the gallery page."""

import base64
import statistics

import pytest
from playwright.async_api import expect

from tests.support.gallery import FAULTS, PHONE, PROJECTOR, faulty, measure, show

LAPTOP = "width=800&height=600"
# For each board: its scale, and how far its newest block reaches out of view beyond what its size forces.
NEWEST = """() => [...document.querySelectorAll(".board-view")].map((viewport) => {
  const [view, paper, block] = [viewport, ...viewport.querySelectorAll(".board-paper, [data-fresh]")]
    .map((element) => element.getBoundingClientRect());
  const out = (start, end, length) =>
    Math.max(view[start] - block[start], block[end] - view[end])
      - Math.max(0, block[length] - view[length] + 40);
  const most = Math.max(out("left", "right", "width"), out("top", "bottom", "height"));
  return { scale: paper.width / 1280, out: most };
})"""
PLACES = """() => [...document.querySelectorAll(".board-cell")]
  .map((cell) => [cell.offsetLeft, cell.offsetTop, cell.offsetWidth, cell.offsetHeight])"""
# The share of each box's pixels at which two pictures of the board clearly differ.
DIFFERENCES = """async ([pictures, boxes]) => {
  const [a, b] = await Promise.all(pictures.map(async (picture) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
    await image.decode();
    const pen = new OffscreenCanvas(640, 640).getContext("2d");
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, 640, (image.height * 640) / image.width);
    return pen;
  }));
  return boxes.map((box) => {
    const [one, other] = [a, b].map((pen) => pen.getImageData(...box.map((n) => n / 2)).data);
    const dark = one.filter((value, i) => i % 4 === 1 && value < 170).length;
    return one.filter((value, i) => i % 4 === 1 && Math.abs(value - other[i]) > 70).length / dark;
  });
}"""


def tool(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def camera(page):
    paper = await page.locator(".board-paper").bounding_box()
    return round(paper["x"]), round(paper["y"]), round(paper["width"] / 1280, 3)


async def drag(page, *points):
    await page.mouse.move(*points[0])
    await page.mouse.down()
    for point in points[1:]:
        await page.mouse.move(*point, steps=3)
    await page.mouse.up()


async def touch(page, *moments):
    session = await page.context.new_cdp_session(page)
    kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
    for kind, fingers in zip(kinds, [*moments, []], strict=True):
        points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)]
        await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    await session.detach()


async def test_generated_boards_have_no_overlap_or_clipping(gallery):
    """With the 120 slides of test_slides.py, these make 200."""
    sizes = []
    for start in range(120, 200, 10):
        places = []
        for screen, least_scale in ((PROJECTOR, 1), (PHONE, 0.42)):
            boards = await measure(gallery, f"set=generated&board&from={start}&count=10&{screen}")
            assert faulty(boards) == {}
            views = await gallery.evaluate(NEWEST)
            assert [view for view in views if view["scale"] < least_scale or view["out"] > 1] == []
            places.append(await gallery.evaluate(PLACES))
        assert places[0] == places[1]
        sizes += [board["size"] for board in boards]
    assert len(sizes) == 80
    # Each is the smallest text of a board. Tiny text would fit anywhere.
    assert statistics.median(sizes) >= 26
    assert min(sizes) >= 16


async def test_an_agent_draws_a_formula_and_three_labels_in_a_row(gallery):
    for screen in (PROJECTOR, PHONE):
        earlier = []
        for steps in range(1, 5):
            assert faulty(await measure(gallery, f"board=labels&steps={steps}&{screen}")) == {}
            places = await gallery.evaluate(PLACES)
            assert places[:-1] == earlier
            [view] = await gallery.evaluate(NEWEST)
            assert view["out"] <= 0
            earlier = places
    await gallery.add_style_tag(content=".board-cell { left: 0 !important; top: 0 !important }")
    [damaged] = await gallery.evaluate(FAULTS)
    assert any(fault.startswith("overlap") for fault in damaged["faults"])


async def test_the_board_pans_and_zooms(gallery):
    await show(gallery, f"board=lesson&steps=3&{LAPTOP}")
    assert await camera(gallery) == (0, 0, 0.625)
    await drag(gallery, (200, 130), (200, 80))
    assert await camera(gallery) == (0, -50, 0.625)
    await expect(gallery.locator("main")).to_have_attribute("data-selected", "")
    await touch(gallery, [(150, 50), (250, 50)], [(200, 150), (400, 150)])
    assert await camera(gallery) == (-100, -50, 1.25)
    await gallery.mouse.wheel(0, 100)
    await expect(gallery.locator(".board-paper")).to_have_css(
        "transform", "matrix(1.25, 0, 0, 1.25, -100, -150)"
    )
    await gallery.locator(".board-view").press("ArrowRight")
    assert await camera(gallery) == (-190, -150, 1.25)
    await gallery.keyboard.press("+")
    assert (await camera(gallery))[2] == 1.625
    await tool(gallery, "Fit the whole board").click()
    assert await camera(gallery) == (0, 0, 0.625)
    await gallery.mouse.move(0, 0)
    await gallery.keyboard.down("Control")
    await gallery.mouse.wheel(0, -100)
    await gallery.keyboard.up("Control")
    await expect(gallery.locator(".board-paper")).not_to_have_css(
        "transform", "matrix(0.625, 0, 0, 0.625, 0, 0)"
    )
    assert (await camera(gallery))[2] > 0.7


async def test_a_phone_follows_the_pointer_and_selects_a_shape(gallery):
    shape = gallery.locator('[data-target="triangle.3"]')
    await show(gallery, f"board=lesson&steps=6&{PHONE}&spotlight=steps.2")
    await expect(gallery.locator('[data-target="steps.2"][data-lit]')).to_be_in_viewport(ratio=0.99)
    await expect(shape).not_to_be_in_viewport()
    await show(gallery, f"board=lesson&steps=6&{PHONE}&laser=triangle.3")
    await expect(shape).to_be_in_viewport(ratio=0.99)
    await expect(gallery.locator(".cm-laser[data-on]")).to_be_in_viewport()
    await shape.locator(".cm-label").tap()
    await expect(gallery.locator("main")).to_have_attribute("data-selected", "triangle.3")


async def test_history_goes_back_past_a_clear_and_shows_changed_lines(gallery):
    await show(gallery, f"board=lesson&{LAPTOP}")
    view = gallery.locator(".board-view")
    await expect(view).to_have_text("Nothing is on the board yet.")
    await tool(gallery, "Earlier board").click()
    await expect(view.locator('[data-fresh="edit"] [data-new]')).to_have_text(["total = a*a + b*b"])
    await tool(gallery, "Earlier board").click()
    await expect(view.locator('[data-target="code.2"]')).to_have_text("total = a + b")
    await expect(view.locator('[data-target="code.2"]')).to_be_in_viewport()
    await tool(gallery, "Back to the current board").click()
    await expect(view.locator(".cm-block")).to_have_count(0)


async def test_steps_are_written_one_by_one_unless_motion_is_reduced(gallery):
    delays = "steps => steps.flatMap((step) => step.getAnimations().map((a) => a.effect.getTiming().delay))"
    await gallery.add_style_tag(content="li { animation-play-state: paused !important }")
    await show(gallery, "board=lesson&steps=1")
    assert await gallery.locator("li").evaluate_all(delays) == []
    await gallery.emulate_media(reduced_motion="no-preference")
    assert await gallery.locator("li").evaluate_all(delays) == pytest.approx([200, 600, 1000], abs=1)


async def test_ink_is_in_the_boards_units_and_can_be_taken_back(gallery):
    strokes = gallery.locator(".board-ink path")
    await show(gallery, f"board=labels&{LAPTOP}")
    await expect(tool(gallery, "Draw")).to_have_count(0)
    await show(gallery, f"board=labels&draw&{LAPTOP}")
    await tool(gallery, "Draw").click()
    await drag(gallery, (100, 200), (150, 200), (200, 200), (200, 300))
    # For a moment the stroke is there twice: as drawn, and as it came back.
    await expect(strokes).to_have_count(1)
    await expect(strokes).to_have_attribute("d", "M160 320 320 320 320 480h0")
    # A pinch zooms, and leaves no mark.
    await touch(gallery, [(50, 50), (150, 50)], [(100, 100), (300, 100)])
    await touch(gallery, [(100, 100)], [(200, 100)])
    await expect(strokes).to_have_count(2)
    await expect(strokes.last).to_have_attribute("d", "M80 80 160 80h0")
    await tool(gallery, "Undo my last stroke").click()
    await expect(strokes).to_have_attribute("d", "M160 320 320 320 320 480h0")
    await tool(gallery, "Erase everyone's drawing").click()
    await expect(strokes).to_have_count(0)


async def test_the_saved_picture_holds_formulas_figures_charts_fonts_and_ink(gallery):
    await gallery.set_viewport_size({"width": 1280, "height": 1200})
    await show(gallery, "board=lesson&steps=4&draw&width=1280&height=1200")
    await tool(gallery, "Draw").click()
    await drag(gallery, (900, 800), (1000, 700), (1100, 800))
    seen = await gallery.locator(".board-view").screenshot()
    boxes = [*await gallery.evaluate(PLACES), [880, 680, 240, 140]]
    await gallery.set_viewport_size({"width": 800, "height": 700})
    await show(gallery, f"board=lesson&steps=4&draw&{PHONE}")
    async with gallery.expect_download() as download:
        await tool(gallery, "Save as a picture").click()
    assert (await download.value).suggested_filename == "Whiteboard.png"
    saved = (await (await download.value).path()).read_bytes()
    pictures = [base64.b64encode(picture).decode() for picture in (seen, saved)]
    differences = await gallery.evaluate(DIFFERENCES, [pictures, boxes])
    assert len(differences) == 5
    # Edges differ a little. One wrong weight of a formula's font gives 0.28.
    assert max(differences) < 0.12
