import aiohttp
import pytest

from bot.sandbox.launching import launch_data
from tests.support.app import App, address_for, hello_for, with_the_app


@pytest.fixture
async def club(open_club):
    club = await open_club(start=False, **with_the_app())
    club.world.main_web_app = club.settings.web_app_url
    await club.start()
    return club


@pytest.fixture
async def session(open_club):
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as opened:
        yield opened


@pytest.fixture
def open_app(session):
    async def opened(person, message=None, port=None):
        address = await address_for(person, message or person.club.table_message())
        return await App.open(person.club, session, hello_for(address), port)

    return opened


@pytest.fixture
def at_home(club, session):
    async def opened(person):
        app = await App.open(club, session, None)
        launch = launch_data(club.world.token, person.user, club.clock.now())
        await app.send({"type": "hello", "launch": launch, "route": ""})
        await club.until(lambda: app.all("page"))
        return app

    return opened
