"""Installed outside the checkout, the bot makes its database and plays a match."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.process import Premises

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
    async with Premises(tmp_path, command=[tmp_path / "venv/bin/hokm"]) as premises:
        await premises.start()
        await premises.seat(premises.people[:4], "/newgame تا ۱")
        await premises.play_to_the_end()
        assert premises.posts()[-1].photo
    assert (tmp_path / "hokm.db").exists()
