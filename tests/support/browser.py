"""A real Chromium, and the demo in it."""

import asyncio
import os
import re
import shutil
from contextlib import asynccontextmanager

from tests.support.club import UNPACED
from tests.support.process import environment
from tests.support.venue import STACKED_HOKM

CHROMIUM = os.environ.get("TEST_CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
TEST_BROWSER = bool(os.environ.get("TEST_BROWSER"))
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
CHEAP = [
    "--disable-gpu",  # Or it emulates one.
    # Each window would load its address bar's pop-ups, which cost more than our page.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    # This list replaces Playwright's, so it repeats those that keep Chromium quiet and steady.
    "AimEnabled,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch",
]


@asynccontextmanager
async def chromium():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET + CHEAP)
        yield browser
        await browser.close()


@asynccontextmanager
async def demo_page(folder, width, height, **page_options):
    demo = await asyncio.create_subprocess_exec(
        *STACKED_HOKM, "demo", "--port", "0", "--no-browser",
        cwd=folder, env=environment(**UNPACED), stdout=asyncio.subprocess.PIPE,
    )  # fmt: skip
    try:
        address = re.search(r"http://\S+", (await demo.stdout.readline()).decode())[0]
        async with chromium() as browser:
            page = await browser.new_page(
                viewport={"width": width, "height": height}, **page_options
            )
            await page.goto(address)
            yield page
    finally:
        demo.terminate()
        await demo.wait()
