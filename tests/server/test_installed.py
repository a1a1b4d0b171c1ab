"""Installed outside the checkout, `hokm run` and `hokm demo` each play a whole match.

With TEST_BROWSER=1, one player of the wheel's `hokm run` is in its Mini App.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.support.browser import TEST_BROWSER, chromium
from tests.support.club import UNPACED
from tests.support.demo import demo_user
from tests.support.process import environment
from tests.support.venue import Venue

ROOT = Path(__file__).parents[2]
UV = os.environ.get("UV") or shutil.which("uv")


async def run_plays_a_match(hokm, folder, in_a_browser):
    async with (
        chromium() if in_a_browser else nullcontext() as browser,
        Venue(folder, browser, command=[hokm]) as venue,
        venue.visit(),
    ):
        await venue.start()
        await venue.seat(venue.people[: 2 if browser else 1], "/newgame تا ۱")
        if browser:
            await venue.open_app(venue.people[0])
        await venue.play_to_the_end()
        assert venue.posts()[-1].photo
    assert (folder / "hokm.db").exists()


async def demo_plays_a_match(hokm, folder):
    demo = await asyncio.create_subprocess_exec(
        hokm, "demo", "--port", "0", "--no-browser",
        cwd=folder, env=environment(**UNPACED), stdout=asyncio.subprocess.PIPE,
    )  # fmt: skip
    try:
        address = re.search(r"http://\S+", (await demo.stdout.readline()).decode())[0]
        async with demo_user(address) as user:
            for path in ("/", "/static/chat.js"):
                assert (await user.session.get(path)).ok
            await user.posts("/say", chat="private", text="/newgame to 1")

            def next_step():
                return user.button("private", "Start", "♠", "▸", "Rematch")

            taps = 0
            while (step := await user.until(next_step))[1]["text"] != "Rematch":
                await user.taps("private", *step)
                await user.until(lambda step=step: next_step() != step)
                taps += 1
            assert taps > 7 and "🏆" in step[0]["text"]
    finally:
        demo.terminate()
        await demo.wait()


@pytest.mark.skipif(
    not os.environ.get("TEST_INSTALL"), reason="downloads packages: set TEST_INSTALL=1"
)
async def test_a_copy_installed_from_a_wheel_or_from_git_plays(tmp_path):
    """They take turns in one environment, so that the libraries are compiled to bytecode once."""

    def uv(*arguments):
        subprocess.run([UV, "--quiet", *map(str, arguments)], check=True, cwd=tmp_path)

    uv("venv", "--python", sys.executable, "venv")
    uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
    [wheel], hokm = tmp_path.glob("*.whl"), tmp_path / "venv/bin/hokm"
    for source, package in (("wheel", wheel), ("git", f"git+{ROOT.as_uri()}")):
        uv("pip", "install", "--python", "venv", package)
        # No match here waits for the expert to compile, so its one data file is looked for.
        assert list(tmp_path.glob("venv/lib/*/site-packages/bot/ai/expert/weights.npz"))
        (folder := tmp_path / source).mkdir()
        if source == "wheel":
            await run_plays_a_match(hokm, folder, in_a_browser=TEST_BROWSER)
        else:
            await demo_plays_a_match(hokm, folder)
        uv("pip", "uninstall", "--python", "venv", "hokm-bot")
        assert not hokm.exists()
