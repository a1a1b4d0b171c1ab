"""A read-only install, and a working directory that has been deleted."""

import asyncio
import json
import logging
import os
import subprocess
import sys
import tempfile

import pytest

from bot import cli
from bot.ai import thinker
from bot.demo.app import run_demo
from bot.errors import SetupError
from tests.support.process import environment

# Permissions do not bind root, so this refuses Numba's test of each folder instead.
COMPILE_READ_ONLY = """
import json, os, sys, tempfile
shared = tempfile.tempdir = sys.argv[1]
def try_folder(dir):
    if os.path.commonpath([dir, shared]) != shared:
        raise PermissionError
    return open(os.devnull)
tempfile.TemporaryFile = try_folder
from bot.ai.expert import cache, fast
folder = cache.environment().get("NUMBA_CACHE_DIR")
mode = folder and os.stat(folder).st_mode & 0o777
print(json.dumps([fast.copy.stats.cache_path, folder, mode]))
"""


def compile_read_only(temporary):
    pytest.importorskip("numba")
    program = [sys.executable, "-c", COMPILE_READ_ONLY, temporary]
    with_numba = environment(numba_cache_dir="", pythonpath="")  # It decorates, and calls nothing.
    return json.loads(subprocess.check_output(program, env=with_numba))


def test_a_read_only_install_caches_the_expert_in_a_private_folder_until_it_exits(tmp_path):
    used, folder, mode = compile_read_only(tmp_path)
    assert (os.path.dirname(used), os.path.dirname(folder), mode) == (folder, str(tmp_path), 0o700)
    assert not any(tmp_path.iterdir())


def test_with_no_temporary_folder_either_the_expert_is_not_cached(tmp_path):
    assert compile_read_only(tmp_path / "missing") == [None, None, None]


@pytest.mark.parametrize("cached", [True, False])
async def test_the_compiling_process_fills_the_private_cache_if_there_is_one(monkeypatch, cached):
    pytest.importorskip("numba")
    folders, start = [], asyncio.create_subprocess_exec

    async def compiler(*_, env, **__):
        folders.append(env["NUMBA_CACHE_DIR"])
        return await start(sys.executable, "-S", "-c", "")

    monkeypatch.setattr("bot.ai.expert.cache.prepare", lambda: cached)
    monkeypatch.setattr("bot.ai.expert.cache.environment", lambda: {"NUMBA_CACHE_DIR": "ours"})
    monkeypatch.setattr(asyncio, "create_subprocess_exec", compiler)
    monkeypatch.setattr(thinker, "_import_search", lambda: "the search")
    assert await thinker.load_search() == "the search"
    assert folders == (["ours"] if cached else [])


@pytest.fixture
def deleted_directory(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()


def test_a_database_in_a_deleted_directory_gets_one_line(deleted_directory):
    with pytest.raises(SystemExit, match="working directory has been deleted"):
        cli.main(["rebuild"])


def test_the_arena_plays_in_a_deleted_directory(deleted_directory, capsys):
    cli.main(["arena", "easy", "easy", "--deals", "2", "--jobs", "2"])
    assert "hands won" in capsys.readouterr().out


async def test_the_demo_says_that_it_needs_a_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    monkeypatch.setattr(logging.root, "handlers", [])
    with pytest.raises(SetupError, match="TMPDIR"):
        await run_demo(0, False, asyncio.Event())
