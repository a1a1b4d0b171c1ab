"""These tests share a Chromium and a bot, which are slow to start."""

import pytest
import pytest_asyncio

from tests.support.browser import CHROMIUM, TEST_BROWSER, chromium
from tests.support.relay import Relay
from tests.support.venue import STACKED_HOKM, Venue


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def browser():
    if not TEST_BROWSER:
        pytest.skip("plays in Chromium: set TEST_BROWSER=1")
    assert CHROMIUM, "no Chromium on PATH: install it, or set TEST_CHROMIUM"
    async with chromium() as launched:
        yield launched


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def stacked_bot(browser, tmp_path_factory):
    async with Venue(tmp_path_factory.mktemp("bot"), browser, STACKED_HOKM) as venue:
        await venue.start()
        yield venue


@pytest_asyncio.fixture(loop_scope="session")
async def venue(stacked_bot):
    async with stacked_bot.visit() as visited:
        yield visited


@pytest_asyncio.fixture(loop_scope="session")
async def relay(stacked_bot):
    async with Relay(stacked_bot.port) as started:
        yield started
