import asyncio
import gc
import io
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import pytest
from xdist import is_xdist_worker

from bot import cli
from bot.storage import migrate
from bot.storage.database import Database
from tests.support import expert
from tests.support.club import UNPACED, Club
from tests.support.databases import (
    POSTGRES,
    create_postgres,
    drop_postgres,
    fill_if_empty,
    fresh_postgres,
)
from tests.support.effort import SLOW
from tests.support.phone import cut_labels
from tests.support.process import environment
from tests.support.tables import furnish


def needs_the_expert(item):
    """Every review does."""
    return bool(item.get_closest_marker("expert")) or item.path.name.startswith("test_review")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("slow") and not SLOW:
            item.add_marker(pytest.mark.skip("slow: set TEST_SLOW=1"))
        if needs_the_expert(item) and not expert.INSTALLED:
            item.add_marker(pytest.mark.skip("the expert needs Numba"))
    items.sort(key=needs_the_expert)
    # Or each full collection walks every library that a test has imported.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Before any fixture, since one that a whole file shares may start a bot."""
    expert.let_processes_load_it(needs_the_expert(item))


@pytest.fixture(scope="session", autouse=True)
def compiling(request, tmp_path_factory):
    items = filter(needs_the_expert, request.session.items)
    if all(item.get_closest_marker("skip") for item in items):
        return None
    folder = tmp_path_factory.getbasetemp()
    return expert.begin_compiling(folder.parent if is_xdist_worker(request) else folder)


@pytest.fixture(autouse=True)
def compiled(request, compiling):
    if needs_the_expert(request.node):
        compiling.result()


@pytest.fixture
def hokm_here(tmp_path, monkeypatch, capsys):
    """Runs a command as `process.hokm` does, but without the second or two that a process costs."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.server.logs.configure", lambda settings: None)

    def run(*arguments, stdin="", **settings):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", environment(**settings))
            patch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
            try:
                cli.main(arguments)
            except SystemExit as stop:
                out, errors = capsys.readouterr()
                return (1, out, errors + stop.code) if stop.code != 1 else (1, out, errors)
        return 0, *capsys.readouterr()

    return run


def run_apart(work):
    """Away from the event loop of the test that asks first."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, work).result()


async def migrated(where):
    database = Database(where)
    await migrate.migrate(database)
    await database.close()
    return where


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    return run_apart(migrated(tmp_path_factory.mktemp("empty") / "hokm.db"))


@pytest.fixture(scope="session")
def template(empty_database):
    """Migrated once, so that each story need only copy it."""
    if not POSTGRES:
        yield f"sqlite:///{empty_database}"
        return
    url = run_apart(create_postgres())
    yield run_apart(migrated(url))
    run_apart(drop_postgres(url))


@pytest.fixture
async def postgres_url():
    if not POSTGRES:
        pytest.skip("needs a PostgreSQL server: set TEST_POSTGRES_URL")
    async with fresh_postgres() as url:
        yield url


@pytest.fixture
async def database_url(tmp_path):
    if POSTGRES:
        async with fresh_postgres() as url:
            yield url
    else:
        yield f"sqlite:///{tmp_path}/hokm.db"


@pytest.fixture
async def open_database():
    async with AsyncExitStack() as stack:

        def opened(url):
            database = Database(url)
            stack.push_async_callback(database.close)
            return database

        yield opened


@pytest.fixture
async def furnished(database_url, template, open_database):
    """A database with one league and some people."""
    await fill_if_empty(database_url, template)
    database = open_database(database_url)
    await furnish(database)
    return database


@pytest.fixture
async def open_club(database_url, template, caplog):
    """Opens a club. A story fails on a cut label, or an error that it leaves in the log."""
    cut = set()

    def measure(shown):
        rows = getattr(shown, "keyboard", ())
        cut.update(cut_labels([[button["text"] for button in row] for row in rows]))

    async with AsyncExitStack() as stack:

        async def opened(paced=False, start=True, url=database_url, **settings):
            club = Club(url, **(settings if paced else UNPACED | settings))
            club.template = template if url == database_url else None
            club.world.watchers.append(measure)
            await stack.enter_async_context(club)
            if start:
                await club.start()
            return club

        yield opened
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, caplog.text
    assert not cut


@pytest.fixture
async def club(open_club):
    """No budgets and no pauses."""
    return await open_club()


@pytest.fixture
async def paced(open_club):
    """Telegram's budgets, and the usual pauses."""
    return await open_club(paced=True)
