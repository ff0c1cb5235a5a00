from playwright.async_api import expect

# The browser films a canvas, so that the repository holds no video file.
FILM = """async () => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 320, height: 180 });
  const pen = canvas.getContext("2d");
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm" });
  const parts = [];
  recorder.ondataavailable = (event) => parts.push(event.data);
  recorder.start(50);
  for (let frame = 0; new Blob(parts).size < 2000; frame++) {
    pen.fillStyle = `hsl(${frame * 9} 60% 50%)`;
    pen.fillRect(0, 0, 320, 180);
    await new Promise(requestAnimationFrame);
  }
  await new Promise((resolve) => { recorder.onstop = resolve; recorder.stop(); });
  return [...new Uint8Array(await new Blob(parts).arrayBuffer())];
}"""


async def test_a_teacher_puts_a_video_on_a_slide_and_takes_it_off(server, visit):
    async with server.client() as client:
        lesson = await client.finished_lesson((await client.create_lesson("Leaves in two scenes")).id)
    page = await visit(server, f"/lessons/{lesson.id}")
    film = bytes(await page.evaluate(FILM))
    dialog = page.get_by_role("dialog")

    async def save(content):
        file = {"name": "pond.webm", "mimeType": "video/webm", "buffer": content}
        await dialog.get_by_label("MP4 or WebM").set_input_files(file)
        await dialog.get_by_role("button", name="Save").click()

    await page.get_by_role("button", name="Add video").last.click()
    await dialog.get_by_label("What it shows").fill("Pondweed gives off bubbles")
    await save(b"Only a name.")
    await expect(dialog).to_contain_text("not an MP4 or WebM video")
    await save(film)
    await page.get_by_role("button", name="Change video").click()
    await expect(dialog.get_by_label("What it shows")).to_have_value("Pondweed gives off bubbles")
    await dialog.get_by_role("button", name="Remove video").click()
    await expect(page.get_by_role("button", name="Add video")).to_have_count(2)
