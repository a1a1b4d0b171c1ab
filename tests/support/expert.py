"""Compiling the expert takes most of a minute, so a run does it once, beside the other tests."""

import importlib.util
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).parents[2]
WITHOUT_NUMBA = str(Path(__file__).with_name("without_numba"))
INSTALLED = importlib.util.find_spec("numba") is not None
_ENVIRONMENT = dict(os.environ)


def begin_compiling(folder):
    """Every worker calls this with the same folder, and the first fills Numba's cache."""

    def compile_once():
        with FileLock(folder / "expert.lock"):
            if not (done := folder / "expert.done").exists():
                command = [sys.executable, "-m", "bot.ai.expert.warm"]
                subprocess.run(command, cwd=ROOT, env=_ENVIRONMENT, check=True)
                done.touch()

    return ThreadPoolExecutor(1).submit(compile_once)


def let_processes_load_it(allowed):
    """A bot that cannot import Numba has `normal` play for the expert."""
    paths = [None if allowed else WITHOUT_NUMBA, _ENVIRONMENT.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
