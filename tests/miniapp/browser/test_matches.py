"""A match, and what each variant puts on the page.

The page holds no rules, so `../test_playing.py` plays the variants out, with no browser.
"""

import pytest

from bot.game.cards import cards

pytestmark = pytest.mark.asyncio(loop_scope="session")

SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


async def finish_the_trick(venue, view):
    await venue.play_until(lambda: view.picture["game"]["last_trick"])
    await view.taps("Last trick")
    await view.sees("took it")
    assert await view.page.locator(".plays li").count() == len(view.picture["seats"])
    return (await venue.history()).match.hands[0]


async def test_two_in_the_app_and_two_on_keyboards_go_from_the_lobby_to_a_rematch(venue):
    venue.stack(4, [SPADES], [SPADES])
    a, b, c, d = venue.people[:4]
    c.private.started = d.private.started = True
    await a.says("/newgame to 3")
    first, second = await venue.open_app(a), await venue.open_app(b)
    await first.taps("Join")
    await second.taps("Red")
    await venue.until(lambda: "Player B" in venue.table)
    await c.taps("Join 🔵")
    await d.taps("Join 🔴")  # A full table starts by itself.
    await first.plays("S")
    await venue.play_until(lambda: first.picture["game"]["deal"] == 2)
    await first.plays("S")
    for label in ("Menu", "Give up this hand", "Yes"):
        await second.taps(label)
    await venue.until(lambda: "I agree" in " ".join(d.hand.labels))
    await d.taps("I agree", d.hand)
    await venue.until(venue.finished)

    history = await venue.history()
    assert history.match.score == (4, 0)
    assert {move["agent"] for move in history.moves} == {"person"}
    await first.sees("You won")
    await second.taps("Rematch")
    await venue.until(lambda: second.picture["status"] == "lobby")


async def test_two_players_with_a_redeal_and_no_trump(venue):
    venue.stack(2, ["2S 3H 4D 5C TS"], ["2H 3S 4C 5D 9S"])
    await venue.seat(venue.people[:2], "/newgame 2 to 1", rules=["Redeal", "Sars and nars"])
    view = await venue.open_app(venue.people[0])
    await view.plays("redeal")
    await view.plays("nars")
    assert sorted(await view.cards()) == sorted(cards("2H 3S 4C 5D 9S"))
    await venue.play_until(lambda: view.picture["offered"])
    top = view.picture["offered"]
    await view.plays("keep")
    assert top in await view.cards()
    await venue.play_until(lambda: view.to_move)
    await view.plays("pass")
    hand = await finish_the_trick(venue, view)
    assert (bool(hand.thrown_in), hand.trump) == (True, "nars")
    assert hand.draws[:3:2] == ("keep", "pass")


async def test_three_players_hold_seventeen_cards(venue):
    venue.stack(3, [f"{SPADES} 2H 3H 4H 5H"])
    await venue.seat(venue.people[:3], "/newgame 3 to 1")
    view = await venue.open_app(venue.people[0])
    await view.plays("S")
    assert len(await view.cards()) == 17
    await view.plays("2H")  # From the second row.
    await finish_the_trick(venue, view)


async def test_four_players_and_a_bam(venue):
    venue.stack(4, [SPADES])
    await venue.seat(venue.people[:4], rules=["Bam"])
    view = await venue.open_app(venue.people[0])
    await view.plays("S")
    await venue.concede_the_hand(*venue.people[1:4:2])
    await view.until(lambda: view.picture["status"] == "finished")
    for line in view.picture["result"][1:]:
        await view.sees(line)
    assert (await venue.history()).match.hand.result.bam


async def test_six_players_play_twins_one_at_a_time(venue):
    venue.stack(6, ["AS AS KS KS QS QS JS JS TS TS 9S 9S 8S"])
    await venue.seat(venue.people[:6], "/newgame 6 to 1")
    view = await venue.open_app(venue.people[0])
    await view.plays("S")
    await view.plays("AS")
    assert (await view.cards()).count("AS") == 1
    await finish_the_trick(venue, view)


async def test_partners_by_aces_and_a_revoke_after_its_warning(venue):
    a, b, *_ = venue.people
    venue.stack(4, ["KH", "3H", "2H AC"], aces="AS AH")
    rules = ["Partners by aces", "Revoke forfeits"]
    await venue.seat(venue.people[:4], "/newgame to 1", rules=rules)
    hakem, view = await venue.open_app(a), await venue.open_app(b)
    assert view.picture["you"] == 2
    await hakem.plays("S")
    await hakem.plays("KH")
    await venue.play_until(lambda: view.to_move)

    await view.drawn()
    await view.taps_twice("AC")
    await view.sees("forfeits the hand")
    await view.taps("Cancel")
    await view.page.get_by_text("forfeits the hand").wait_for(state="hidden")
    assert "AC" in await view.cards()

    await view.taps_twice("AC")
    await view.taps("Play and forfeit")
    await hakem.sees("revoked")
    assert (await venue.history()).match.hand.result.revoker == 2


async def test_a_free_seat_takes_a_tap_and_leaving_takes_two(venue):
    venue.stack(4, [SPADES])
    await venue.people[0].says("/newgame")
    view = await venue.open_app(venue.people[0])
    await view.page.locator(".seat.free .side-1").first.tap()
    await venue.until(lambda: view.picture["you"] == 1)
    await view.taps("Blue")
    await view.taps("Start")
    await venue.until(lambda: view.picture["choices"])
    await view.page.tap("[data-open=menu]")
    await view.taps("Leave")
    await view.sees("Leave the match?")
    assert view.picture["you"] == 0
    await view.taps("Yes: Leave")
    await venue.until(lambda: view.picture["you"] is None)
    await view.taps("Take a")
    await venue.until(lambda: view.picture["you"] == 0)
