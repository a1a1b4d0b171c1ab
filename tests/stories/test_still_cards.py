"""Nothing that we do moves a card under its holder's thumb."""

import pytest

from tests.support.people import labels, plain


def under(person):
    """What stands below their hand in the group."""
    return [plain(m.text) for m in person.sees(person.club.group) if m.order > person.hand.order]


@pytest.fixture
async def leading(paced):
    """A has named trump from a hand that has come to the bottom of the group."""
    a, *_ = await paced.deal("KH 2H", private=False)
    await paced.wait(4)
    assert a.offered() and not under(a)
    return a


async def test_nothing_is_posted_under_a_hand_in_the_first_half_of_its_turn(paced, leading):
    await paced.wait(23)
    assert not under(leading)
    await paced.wait(6)
    assert under(leading) == ["⏰ Player A, it is your turn."]


async def test_with_no_clock_the_reminder_waits_a_minute(open_club):
    club = await open_club(turn_seconds=0)
    a, *_ = await club.deal(private=False)
    await club.wait(58)
    assert not under(a)
    await club.wait(3)
    assert under(a) == ["⏳ Player A to play"]


async def test_a_hand_that_is_known_to_be_buried_is_called_for_at_once(paced, leading):
    await leading.taps("K♥")
    await paced.wait(7)
    assert under(paced.people[1])[-1] == "⏳ Player B to play"


async def test_a_new_deals_table_lands_before_the_hakem_is_asked(paced, leading):
    order = []
    paced.world.watchers.append(lambda shown: order.append(getattr(shown, "text", "")))
    await paced.fast_forward(lambda table: table.match.deals == 2)
    await paced.wait(10)
    table = next(n for n, text in enumerate(order) if "Hand 2" in text and "👉" in text)
    assert table < next(n for n, text in enumerate(order) if "You are hakem" in text)


async def test_a_card_tapped_just_after_a_post_is_asked_about(paced, leading):
    await paced.people[5].says("/score")
    await paced.until(lambda: under(leading))
    assert "moved your cards" in await leading.taps("2♥")
    assert "you picked 2♥. Sure?" in plain(leading.hand.text) and "2H" in leading.cards
    assert await leading.taps("Yes") == ""
    await paced.until(lambda: "2♥ 🔵 Player A" in paced.table)


async def test_a_hand_that_came_after_the_post_has_not_been_moved(paced, leading):
    await paced.people[5].says("/score")
    await paced.until(lambda: under(leading))
    await leading.taps("My cards", paced.table_message())
    await paced.until(lambda: leading.offered()[0] is leading.sees()[-1], within=2)
    assert await leading.taps("2♥") == ""


async def test_a_card_tapped_a_little_later_is_played(paced, leading):
    await paced.people[5].says("/score")
    await paced.wait(6)
    assert await leading.taps("2♥") == ""


async def test_a_call_tapped_just_after_a_post_is_not_taken(paced):
    a, *_ = await paced.deal(private=False, trump=None)
    await paced.wait(4)
    await paced.people[5].says("/score")
    await paced.until(lambda: under(a))
    assert "moved your hand" in await a.taps("♠", a.hand)


async def test_a_grave_button_that_has_just_appeared_takes_no_tap(paced):
    _, b, c, _ = await paced.deal()
    await b.says("/endgame")
    await paced.until(lambda: "I agree: end it" in labels(c.hand))
    assert "only just appeared" in await c.taps("I agree", c.hand)
    await paced.wait(3)
    assert await c.taps("I agree", c.hand) == "Your vote is counted."


async def test_any_tap_brings_a_buried_hand_down(club):
    a, b, *_ = await club.deal(private=False)
    await a.says("/pause")
    assert under(b)
    await b.taps("Resume", club.table_message())
    assert not under(b) and len(b.cards) == 13


async def test_an_away_players_card_brings_them_back_out_of_turn(club):
    a, b, *_ = await club.deal()
    while "I'm back" not in labels(a.hand):
        await (club.wait(61) if a.offered() else club.move())
    assert await a.presses(a.hand, a.hand.keyboard[-1][0]) == "You are back in the game."
    assert "Player A is back" in b.hand.text
