"""A slip of the thumb costs nothing, and nobody is ever left without a way on."""

import pytest

from tests.support.people import moves_on, plain

SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


async def one_table_only(open_club, **settings):
    club = await open_club(**settings)
    await club.prefer("Tables at once: 1")
    return club


@pytest.fixture
async def unhurried(open_club):
    """The usual pauses, and no budgets."""
    return await open_club(pause_seconds=1)


async def second_tap_is_refused_and_a_later_one_is_not(club, person):
    await club.wait(0.2)
    cards = person.cards
    assert "just played" in await person.presses(person.hand, moves_on(person.hand)[0])
    assert person.cards == cards
    await club.wait(0.4)
    assert await person.presses(person.hand, moves_on(person.hand)[0]) == ""


async def test_a_double_tap_does_not_call_and_lead_nor_win_a_trick_and_lead(unhurried):
    club = unhurried
    a, b, c, d = await club.deal("2H", "3H", "4H", "AH", trump=None)
    await a.taps("♥", a.hand)
    await club.wait(0.2)
    assert "just played" in await a.taps("2♥")
    await club.wait(0.4)
    for person, card in ((a, "2♥"), (b, "3♥"), (c, "4♥"), (d, "A♥")):
        assert await person.taps(card) == ""
    await second_tap_is_refused_and_a_later_one_is_not(club, d)


async def test_a_person_can_choose_to_confirm_every_card(club):
    a, b, *_ = await club.deal("KH AH", "2H AC")
    await a.says("/confirm")
    await a.taps("Ask me before each card")
    for card in ("A♥", "A♥", "K♥"):
        await a.taps(card)
    assert "you picked K♥" in plain(a.hand.text)
    assert "♥ 🔵" not in club.table
    await a.taps("Yes, this card")
    assert "K♥ 🔵 Player A" in club.table
    await b.taps("2♥")  # The choice was A's alone.
    assert "2♥ 🔴 Player B" in club.table


async def test_a_table_that_nobody_plays_at_gives_way_when_it_said_it_would(open_club):
    club = await one_table_only(open_club, turn_seconds=0)
    await club.deal()
    await club.wait(120)
    refusal = await club.people[5].says("/newgame")
    assert "3 min more" in refusal and "/endgame" not in refusal
    await club.wait(180)
    await club.people[5].says("/newgame")
    assert "Tap Join" in club.table


async def test_a_match_does_not_give_way_because_the_bot_was_down(open_club):
    club = await one_table_only(open_club)
    await club.deal()
    await club.restart(down_for=1800)
    assert "all the tables it may" in await club.people[5].says("/newgame")


@pytest.mark.parametrize("label", ["Computer plays for", None])
async def test_with_no_clock_one_player_can_say_that_another_has_fallen_silent(open_club, label):
    club = await open_club(turn_seconds=0)
    await club.seat(club.people[1:3], "/newgame 2")
    silent = club.mover
    [active] = [person for person in club.people[1:3] if person is not silent]
    await active.says("/replace")
    menu = club.posts()[-1]
    await club.wait(119)
    assert "once you have waited 2 minutes" in await active.taps(silent.name, menu)
    await club.wait(2)
    await (active.taps(label, active.hand) if label else active.taps(silent.name, menu))
    await club.until(active.offered)
    assert "I'm back" in silent.hand.labels


async def test_a_lone_player_can_leave_and_be_forgotten_at_once(club):
    [a] = await club.deal(people=1)
    await a.says("/forgetme")
    assert "/leave" in await a.taps("Yes, forget me")
    await a.says("/leave")
    assert await a.taps("Yes, forget me") == "Your name and id are gone."
