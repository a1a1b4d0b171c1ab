"""Installed outside the checkout, the bot makes its database and plays a match.

With TEST_BROWSER=1, one of the four plays in its Mini App.
"""

import os
import shutil
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.support.browser import TEST_BROWSER, chromium
from tests.support.venue import Venue

ROOT = Path(__file__).parents[2]
UV = os.environ.get("UV") or shutil.which("uv")


@pytest.mark.skipif(
    not os.environ.get("TEST_INSTALL"), reason="downloads packages: set TEST_INSTALL=1"
)
@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_an_installed_copy_plays(tmp_path, source):
    def uv(*arguments):
        subprocess.run([UV, "--quiet", *map(str, arguments)], check=True, cwd=tmp_path)

    uv("venv", "--python", sys.executable, "venv")
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
    package = next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}")
    uv("pip", "install", "--python", "venv", package)
    async with (
        chromium() if TEST_BROWSER else nullcontext() as browser,
        Venue(tmp_path, browser, command=[tmp_path / "venv/bin/hokm"]) as venue,
        venue.visit(),
    ):
        await venue.start()
        await venue.seat(venue.people[:4], "/newgame تا ۱")
        if browser:
            await venue.open_app(venue.people[0])
        await venue.play_to_the_end()
        assert venue.posts()[-1].photo
    assert (tmp_path / "hokm.db").exists()
