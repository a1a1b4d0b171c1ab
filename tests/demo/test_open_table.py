"""The Mini App in the demo, in a frame."""

import pytest

from tests.support.browser import CHROMIUM, demo_page

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="no Chromium on PATH: install it, or set TEST_CHROMIUM"
)


@pytest.mark.slow
async def test_open_table_shows_the_app_as_each_of_telegrams_apps_does(tmp_path):
    async with demo_page(tmp_path, 1280, 800, color_scheme="dark", reduced_motion="reduce") as page:
        frame = page.locator("#app iframe")
        app = frame.content_frame.frame_locator("iframe")
        open_table = page.locator("#group").get_by_role("button", name="Mini App").last
        await page.fill("#group input", "/newgame")
        await page.press("#group input", "Enter")
        await open_table.click()
        await app.get_by_role("button", name="Join").click()
        await page.locator("#group .text", has_text="Player A").wait_for()
        chat = await page.locator("#private").bounding_box()
        assert (await frame.bounding_box())["x"] >= chat["x"] + chat["width"]

        # The app could follow the system by itself, but the launch's theme comes first.
        assert await app.locator("html").get_attribute("data-theme") == "dark"
        await page.emulate_media(color_scheme="light")
        await app.locator("html[data-theme=light]").wait_for(state="attached")

        await page.select_option("#person", label="Player B")
        assert not await frame.count()
        await page.set_viewport_size({"width": 390, "height": 844})
        await open_table.click()
        await app.get_by_role("button", name="Join").first.click()
        await page.locator("#group .text", has_text="Player B").wait_for(state="attached")
        sheet = await page.locator("#app").bounding_box()
        assert sheet == {"x": 0, "y": 0, "width": 390, "height": 844}
        assert "not Telegram" in await page.inner_text("#app")

        await page.get_by_role("button", name="Close the table").click()
        assert not await frame.count()
        assert await page.is_visible("#group")

        await page.set_viewport_size({"width": 1280, "height": 800})
        for platform in ("iPhone", "Web"):
            await page.select_option("#platform", label=platform)
            await page.click("#menu-button")
            await app.get_by_role("button", name="Daily deals").click()
            await page.get_by_role("button", name="Back", exact=True).click()
            await app.get_by_role("button", name="With computers").wait_for()
