from playwright.async_api import expect

from classmesh.v1.agent_pb2 import Agent, Cast
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.lesson_service_pb2 import UpdateLessonRequest
from tests.support.pages import button


async def test_a_cast_is_edited_saved_and_used_for_another_lesson(server, visit):
    async with server.client() as client:
        lesson = await client.finished_lesson((await client.create_lesson("Leaves", scene_count=1)).id)
        page = await visit(server, f"/lessons/{lesson.id}")
        await button(page, f"Edit {lesson.cast[3].name}").click()
        await button(page, "Remove from the cast").click()
        await expect(button(page, "Remove from the cast")).to_be_disabled()

        await page.get_by_label("Ask for a change").fill("add a historian")
        await page.keyboard.press("Enter")
        await expect(page.get_by_label("Skills")).to_have_value("history")

        await button(page, "Add someone").click()
        await button(page, "Save").click()
        await expect(page.get_by_text("Everyone needs a name")).to_be_visible()
        await page.get_by_label("Name", exact=True).fill("Mo")
        await page.get_by_label("Role").select_option(label="Moderator")
        await page.get_by_label("Face 3").check()
        await page.get_by_label("Skills").press_sequentially("ethics, law")
        await page.get_by_text("Model, priority and actions").click()
        await page.get_by_label("Model", exact=True).fill("larger")
        await page.get_by_label("Laser pointer").uncheck()
        await button(page, "Move up").click()

        await page.keyboard.press("Escape")
        await expect(page.get_by_text("Not saved")).to_be_visible()
        await button(page, "Edit the cast").click()
        await page.get_by_text("Saved casts").click()
        await page.get_by_label("Name for this cast").fill("Debating club")
        await page.keyboard.press("Enter")
        await expect(button(page, "Use Debating club")).to_be_visible()
        await button(page, "Save").click()
        await expect(button(page, "Edit Mo")).to_be_visible()

        *kept, mo, historian = cast = (await client.get_lesson(lesson.id)).cast
        assert (kept, historian.role) == (lesson.cast[:3], Agent.ROLE_EXPERT)
        assert (mo.role, mo.skills, mo.model) == (Agent.ROLE_MODERATOR, ["ethics", "law"], "larger")
        assert "spotlight" in mo.allowed_actions.names
        assert "laser" not in mo.allowed_actions.names

        await page.get_by_role("link", name="Library").first.click()
        await page.get_by_label("Cast", exact=True).select_option(label="Debating club")
        await page.get_by_label("Topic").fill("Roots")
        await page.get_by_label("Number of scenes").select_option("3")
        await button(page, "Create lesson").click()
        await page.wait_for_url("**/lessons/*")
        made = await anext(client.lessons("Roots"))
        assert (await client.finished_lesson(made.id)).cast == cast


async def test_an_open_class_learns_of_a_new_cast(server, visit):
    async with server.client() as client:
        lesson = await client.finished_lesson((await client.create_lesson("Leaves", scene_count=2)).id)
        page = await visit(server, f"/class/{(await client.start_class(lesson.id)).id}")
        await button(page, "Pause").click()
        lesson.cast[0].name = "Mr Adeyemi"
        await client.call(UpdateLessonRequest(lesson_id=lesson.id, cast=Cast(agents=lesson.cast)), Lesson)
    await button(page, "Next scene").click()
    await expect(page.locator(".caption-who")).to_contain_text("Mr Adeyemi")
