import asyncio
import gc
import logging
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import pytest

from bot.storage import migrate
from bot.storage.database import Database
from tests.support.club import UNPACED, Club
from tests.support.databases import POSTGRES, fresh_postgres
from tests.support.tables import furnish


def pytest_collection_modifyitems(items):
    if not os.environ.get("TEST_SLOW"):
        for item in items:
            if item.get_closest_marker("slow"):
                item.add_marker(pytest.mark.skip("slow: set TEST_SLOW=1"))
    # Or each full collection walks every library that a test has imported.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a story often waits for its disk or its process."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, so that each story need only copy it."""
    file = tmp_path_factory.mktemp("empty") / "hokm.db"

    async def make():
        database = Database(file)
        await migrate.migrate(database)
        await database.close()

    with ThreadPoolExecutor() as pool:  # Away from the event loop of the test that asks first.
        pool.submit(asyncio.run, make()).result()
    return file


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
async def furnished(database_url, empty_database, tmp_path, open_database):
    """A database with one league and some people."""
    if not POSTGRES:
        shutil.copy(empty_database, tmp_path / "hokm.db")
    database = open_database(database_url)
    await furnish(database)
    return database


@pytest.fixture
async def open_club(database_url, empty_database, tmp_path, caplog):
    """Opens a club. A story fails if the bot logs an error that it has not cleared."""
    async with AsyncExitStack() as stack:

        async def opened(paced=False, start=True, url=database_url, **settings):
            file = tmp_path / "hokm.db"
            if start and url == f"sqlite:///{file}" and not file.exists():
                shutil.copy(empty_database, file)
            club = Club(url, **(settings if paced else UNPACED | settings))
            await stack.enter_async_context(club)
            if start:
                await club.start()
            return club

        yield opened
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, caplog.text


@pytest.fixture
async def club(open_club):
    """No budgets and no pauses."""
    return await open_club()


@pytest.fixture
async def paced(open_club):
    """Telegram's budgets, and the usual pauses."""
    return await open_club(paced=True)
