"""The link fails in mid-trick, with a card on its way.

The card is one of two aces of hearts, and it takes the trick. Its player leads next, so if it
were played twice, the second ace would go.
"""

import signal

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def last_to_play(venue, relay, **how):
    venue.stack(6, ["5H", "6H", "7H", "8H", "9H", "AH AH KC"])
    await venue.seat(venue.people[:6], "/newgame 6")
    view = await venue.open_app(venue.people[5], relay.port, **how)
    view.may_lose_link = True
    hakem = venue.people[0]
    await hakem.taps("♠", hakem.hand)
    await venue.until(lambda: len(hakem.cards) == 13)
    await hakem.taps("5♥", hakem.hand)
    await venue.until(lambda: len(hakem.cards) == 12)
    await venue.play_until(lambda: view.to_move)
    await view.drawn()
    return view


async def send_the_ace(venue, relay, view, arrives):
    """No answer comes back, whether or not it arrives. Returns the held connection."""
    held = relay.hold("down") if arrives else relay.hold("up", "down")
    await view.taps_twice("AH")
    await view.until(lambda: any(frame["type"] == "move" for frame in view.sent))
    if arrives:
        await venue.until(lambda: "Last trick" in venue.table)
        relay.hold("up")
    return held


async def says_it_is_cut_off(view):
    await view.sees("Reconnecting")
    assert await view.moves() == []


async def comes_back(view):
    await view.until(lambda: view.picture["game"]["last_trick"])
    await view.page.get_by_text("Reconnecting").wait_for(state="hidden")


async def played_one_ace(venue, view):
    await view.plays("KC")
    played = [move["move"] for move in (await venue.history()).moves if move["seat"] == 5]
    assert played == ["AH", "KC"]
    assert (await view.cards()).count("AH") == 1


@pytest.mark.parametrize("arrives", [True, False], ids=["stored", "lost"])
async def test_the_bot_is_killed(venue, relay, arrives):
    view = await last_to_play(venue, relay)
    await send_the_ace(venue, relay, view, arrives)
    await venue.stop(how=signal.SIGKILL)
    relay.reset()
    relay.mend()
    try:
        await says_it_is_cut_off(view)
    finally:
        await venue.start()
    await comes_back(view)
    await played_one_ace(venue, view)


@pytest.mark.parametrize("arrives", [True, False], ids=["stored", "lost"])
async def test_the_connection_is_reset(venue, relay, arrives):
    view = await last_to_play(venue, relay)
    await send_the_ace(venue, relay, view, arrives)
    relay.reset()
    await says_it_is_cut_off(view)
    relay.mend()
    await comes_back(view)
    await played_one_ace(venue, view)


async def test_the_network_falls_silent_and_delivers_the_card_late(venue, relay):
    view = await last_to_play(venue, relay, test_clock=True)
    held = await send_the_ace(venue, relay, view, arrives=False)
    await view.page.clock.run_for(18500)  # A quiet spell, a ping, and the wait for its answer.
    await says_it_is_cut_off(view)
    relay.mend()
    await comes_back(view)
    held.release()
    await held.finished.wait()  # The bot reads the card before the close that follows it.
    await played_one_ace(venue, view)


async def test_a_pong_that_takes_six_seconds_is_no_dead_link(venue, relay):
    view = await venue.open_home(venue.people[0], relay.port, test_clock=True)
    await view.sees("With computers")
    held = relay.hold("down")
    await view.page.clock.run_for(8000)
    await view.until(lambda: view.sent[-1]["type"] == "ping")
    await view.page.clock.run_for(6000)
    held.release()
    await view.until(lambda: view.all("pong"))
    assert view.sockets == 1
