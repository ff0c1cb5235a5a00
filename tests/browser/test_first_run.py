"""A newcomer's first minutes, on a server of their own."""

from playwright.async_api import expect

from tests.support.pages import ask, button, hear, in_phase
from tests.support.scripted import scripted_model
from tests.support.servers import Server


async def test_from_the_link_to_a_class_that_outlasts_a_restart(visit, tmp_path):
    async with scripted_model() as model, Server(tmp_path, {"HF_HUB_OFFLINE": "1"}) as server:
        page = await visit(server, signed_in=False)
        await page.get_by_label("Sign-in link or token").fill("not-a-token")
        await button(page, "Sign in").click()
        await expect(page.get_by_role("alert")).to_contain_text("not accepted")
        await page.get_by_label("Sign-in link or token").fill(f" {server.signin_url} ")
        await button(page, "Sign in").click()

        await page.get_by_role("radio", name="OpenAI-compatible").check()
        await page.get_by_label("Model name").fill("scripted")
        await page.get_by_label("Address").fill(model.url)
        await page.get_by_label("API key").fill("sk-typed-in")
        model.fault(status=401)
        await button(page, "Test the connection").click()
        await expect(page.get_by_role("alert")).to_contain_text("refused the API key")
        await button(page, "Test the connection").click()
        await expect(page.get_by_text("Connected.")).to_be_visible()

        await page.get_by_role("radio", name="A speech model").check()
        await page.get_by_label("Address (optional)").fill(model.url)
        await page.get_by_label("API key").last.fill("sk-voice")
        await button(page, "Save and hear this voice").click()
        await hear(page, "")
        await button(page, "Save and continue").click()

        first = model.fault("narration of scene 1 ", stall=10)
        second = model.fault("narration of scene 2 ", stall=10)
        await page.get_by_label("Topic").fill("Photosynthesis, for 14-year-olds")
        await page.keyboard.press("Enter")
        await expect(page.locator(".outline > li").first).to_contain_text("Writing")
        await expect(button(page, "Start class")).to_be_disabled()
        first.release.set()
        await hear(page, "Welcome, everyone!")
        assert model.asked()[-1].headers["Authorization"] == "Bearer sk-typed-in"

        await button(page, "Next scene").click()
        await expect(page.get_by_text("still being written")).to_be_visible()
        second.release.set()
        await hear(page, "word equation")

        await button(page, "Pause").click()
        await server.stop()
        await expect(page.get_by_text("Reconnecting")).to_be_visible()
        await ask(page, "And at night?")
        await expect(page.get_by_role("alert")).to_contain_text("Cannot reach")
        await expect(page.get_by_label("Ask a question")).to_have_value("And at night?")
        await server.start()
        await button(page, "Send").click()
        await in_phase(page, "answer")
        await expect(page.locator(".asked")).to_have_count(1)
        await expect(page.get_by_text("Reconnecting")).to_be_hidden()

        await page.go_back()
        await expect(button(page, "Resume class")).to_be_enabled()
        await page.get_by_role("link", name="Settings").click()
        await expect(page.get_by_placeholder("Saved. Leave empty to keep it.")).to_have_count(2)
        await button(page, "Sign out").click()
        await page.get_by_label("Sign-in link or token").wait_for()
        await page.reload()
        await expect(page.get_by_label("Sign-in link or token")).to_be_visible()
