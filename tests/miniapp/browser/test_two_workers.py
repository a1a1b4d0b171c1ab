"""Two processes on one PostgreSQL database, each with a player's socket."""

import pytest

from tests.support.databases import POSTGRES, fresh_postgres
from tests.support.process import free_port
from tests.support.venue import Venue

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.skipif(not POSTGRES, reason="needs a PostgreSQL server: set TEST_POSTGRES_URL")
async def test_players_on_two_workers_share_a_table(browser, tmp_path):
    async with fresh_postgres() as url, Venue(tmp_path, browser, database_url=url) as venue:
        await venue.start()
        async with venue.visit():
            a, b, c, _ = venue.people[:4]
            await venue.seat(venue.people[:4], "/newgame to 1")  # Only a leader deals.
            await venue.start(port=(follower := free_port()))
            near, far = await venue.open_app(a), await venue.open_app(b, follower)

            def tricks():
                return sum(side["tricks"] for side in far.picture["sides"])

            await venue.play_until(lambda: tricks() == 1)
            resting = b.hand.text, b.hand.keyboard
            await venue.play_until(lambda: tricks() == 4)
            await venue.until(lambda: len(c.cards) <= 9)
            assert (b.hand.text, b.hand.keyboard) == resting

            held = await far.cards()
            await far.page.close()
            await venue.until(lambda: sorted(b.cards) == sorted(held))
            far = await venue.open_app(b, follower)
            await venue.play_to_the_end()

            for sender, reader, words in ((far, near, "Thanks"), (near, far, "Well played")):
                await sender.taps(words)
                await reader.page.locator("#seats").get_by_text(words).wait_for()
