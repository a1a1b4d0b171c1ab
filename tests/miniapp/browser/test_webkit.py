"""A hand in real WebKit, from home, with the iPhone's bridge."""

import asyncio
import os
import shutil
import signal
from contextlib import asynccontextmanager

import aiohttp
import pytest

from bot.sandbox.launching import BRIDGE
from tests.support.process import free_port

pytestmark = [
    pytest.mark.asyncio(loop_scope="session"),
    pytest.mark.skipif(
        not os.environ.get("TEST_WEBKIT"), reason="plays in WebKit: set TEST_WEBKIT=1"
    ),
]

# Each script ends when its condition holds, looking again at every frame.
UNTIL = """const done = arguments[0], all = (selector) => [...document.querySelectorAll(selector)];
    const look = () => { const found = %s; found ? done(found) : setTimeout(look, 20); }; look();"""
A_MOVE = """all("#app[data-status=finished]").length ? "over"
    : all("button[data-card][aria-disabled=false], button[data-move][aria-disabled=false]")[0]"""


class WebKit:
    def __init__(self, session, address):
        self._session, self._address = session, address

    async def ask(self, path, **body):
        async with self._session.post(self._address + path, json=body) as reply:
            value = (await reply.json())["value"]
            assert reply.ok, value
            return value

    async def runs(self, script):
        return await self.ask("/execute/sync", script=script, args=[])

    async def until(self, condition):
        return await self.ask("/execute/async", script=UNTIL % condition, args=[])

    async def clicks(self, element):
        [reference] = element.values()
        await self.ask(f"/element/{reference}/click")

    async def taps(self, label):
        named = f"all('button').find((b) => b.offsetWidth && b.textContent.includes('{label}'))"
        await self.clicks(await self.until(named))


@asynccontextmanager
async def webkit():
    assert shutil.which("WebKitWebDriver"), "install webkit2gtk-driver, xvfb and xauth"
    port = free_port()
    driver = await asyncio.create_subprocess_exec(
        "xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}",
        stderr=asyncio.subprocess.DEVNULL, start_new_session=True,
    )  # fmt: skip
    try:
        async with aiohttp.ClientSession() as session, asyncio.timeout(120):
            address, opened = f"http://127.0.0.1:{port}/session", None
            while opened is None:  # The driver does not say when it is listening.
                try:
                    opened = await WebKit(session, address).ask("", capabilities={})
                except aiohttp.ClientConnectorError:
                    await asyncio.sleep(0.05)
            yield WebKit(session, f"{address}/{opened['sessionId']}")
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        await driver.wait()


async def test_a_hand_on_an_iphone(venue):
    a = venue.people[0]
    venue.stack(4, ["KH"])
    await a.says("/newgame to 1", a.private)
    async with webkit() as phone:
        await phone.ask("/url", url=venue.world.open_app(a.user, venue.world.menu_button))
        await phone.runs(f"""{BRIDGE.read_text()} window.posted = [];
            window.tell = bridgeTo(window, "ios", (name) => posted.push(name));""")
        await phone.until("posted.includes('web_app_ready')")
        for label in ("Back to your table", "Options", "Normal"):
            await phone.taps(label)
        await phone.runs("tell('back_button_pressed')")
        await phone.until("!all('[role=dialog]').length")
        await phone.taps("Start")
        while (move := await phone.until(A_MOVE)) != "over":
            before = await phone.runs("return app.dataset.at")
            for _ in range(1 if before.endswith(":0") else 2):
                await phone.clicks(move)
            await phone.until(f"app.dataset.at !== '{before}'")
        await phone.until("banner.textContent.includes('match')")
    await venue.until(lambda: "🏆" in a.sees(a.private)[-1].text)
