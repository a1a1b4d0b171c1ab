"""Choosing the rules, and playing by them."""

import pytest

from bot.chat.handlers.opening import read_arguments
from tests.support.people import cards_in, labels, plain


@pytest.mark.parametrize(
    ("text", "players", "points"),
    [
        ("", None, None), ("3", 3, None), ("to 5", None, 5), ("6 to 3", 6, 3), ("5", None, 5),
        ("7", None, 7), ("2 TO 1", 2, 1), ("۶ تا ۳", 6, 3), ("٣  To ٥", 3, 5),
        ("تا۵", None, 5),
    ],
)  # fmt: skip
def test_typed_rules(text, players, points):
    chosen = read_arguments(text)
    assert (chosen.get("players"), chosen.get("points")) == (players, points)


@pytest.mark.parametrize(
    "text", ["1", "0", "to", "to 4", "5 to 3", "3 5", "33", "²", "four", "4 to 7 x"]
)
def test_anything_else_is_not_guessed_at(text):
    assert read_arguments(text) is None


async def test_bad_arguments_get_the_usage_line_and_open_nothing(club):
    assert "/newgame@hokm_stand_in_bot 6 to 3" in await club.people[0].says("/newgame 9")
    assert not club.server.tables.active


async def test_the_lobby_explains_the_rules_and_shows_what_differs(club):
    a = club.people[0]
    await a.says("/newgame")
    page = await a.opens(a.taps("Options"))
    await a.turns(page, "House rules")
    await a.turns(page, "Bam: off")
    assert plain(page.text) == "Bam\nAfter a kot, taking every trick wins the match."
    assert labels(page) == ["on", "✅off", "↩ Back"]
    old = page.keyboard[0][1]
    assert await a.turns(page, "on") == "Bam: on"
    await a.sets(page, "Computers: Easy")
    assert "Bam: on\n🤖 Computers: Easy" in club.table
    await a.taps("Start")
    assert page not in a.sees()
    assert "The match has already started." in await a.presses(page, old)
    assert "⚙ Bam" in club.table
    rules = await a.says("/rules")
    for word in ("trick", "follow suit", "trump", "hakem", "mark"):
        assert word in rules
    assert "After a kot" in rules
    assert "sars" not in rules


@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.slow
async def test_each_number_of_people_finishes_inside_the_budget(paced, players):
    audit = paced.audit()
    await paced.seat(paced.people[:players], f"/newgame {players} to 1")
    await paced.play_to_the_end()
    assert paced.world.flood.refusals == 0
    assert not await audit.leaks(paced.server.database)
    assert ("🟣" in paced.posts()[-1].text) == (players == 3)


async def test_seventeen_cards_fit_a_phone(club):
    await club.seat(club.people[:3], "/newgame 3")
    await club.play(1)
    for person in club.people[:3]:
        assert len(person.cards) == 17
        assert max(map(len, person.hand.keyboard)) <= 5


async def test_the_two_player_draw_is_seen_by_the_drawer_alone(club):
    club.rng.first_seat = 0
    club.rng.tops = [
        ["AS"],
        ["AS", "KS", "2H", "3H", "4H", "AD", "KD", "QD", "2C", "3C", "9D", "5C"],
    ]
    a, b = club.people[:2]
    await club.seat([a, b], "/newgame 2")
    await a.taps("♠", a.hand)
    for person, card in ((a, "2♥"), (a, "3♥"), (a, "4♥"), (b, "2♣"), (b, "3♣")):
        assert await person.taps(card) == ""
    assert "Keep 9♦" in labels(a.hand)
    assert "Keep the card on offer" in await a.presses(a.hand, a.hand.keyboard[-1][0])
    await a.taps("Take the next")
    assert "You kept 5♣ and threw 9♦." in plain(a.hand.text)
    assert not {"9D", "5C"} & set(cards_in(b.hand.text))
    assert not cards_in(club.table)


async def test_a_revoke_takes_one_confirmation_and_forfeits(club):
    a, b, *_ = await club.deal("KH", "2H AC", options={"revoke": "forfeit"})
    await a.taps("K♥")
    before = club.table
    await b.taps("A♣")
    await b.taps("A♣")
    assert "forfeits the hand, and costs 2 marks" in b.hand.text
    await b.taps("Cancel")
    assert club.table == before
    await b.taps("A♣")
    await b.taps("Play and forfeit")
    assert "Player B revoked" in club.posts()[0].text
    assert "🔵 2 marks" in club.table


async def test_nars_sorts_the_hand_backwards(club):
    a, *_ = await club.deal("AS 2S 7S", trump="Nars", options={"no_trump": True})
    spades = [card for card in a.cards if card[1] == "S"]
    assert (spades[0], spades[-1]) == ("2S", "AS")
    assert "2 is high" in club.table


async def test_a_low_hakem_may_ask_for_one_new_deal(club):
    club.stack("2S 3H 4D 5C TS")
    club.rng.tops.append(["2H", "3S", "4C", "5D", "9S"])
    await club.seat(club.people[:4], options={"redeal": True})
    a = club.people[0]
    await a.taps("New deal")
    assert "9S" in cards_in(a.hand.text)
    assert "New deal" not in labels(a.hand)


async def test_a_hint_is_private_and_can_be_turned_off(club):
    a, b, *_ = await club.deal("AS KS QS JS TS 9S", people=3)
    assert await a.taps("Hint") == "💡 Play 9♠. No opponent can beat it."
    assert "cannot do that now" in await b.taps("Hint", a.hand)
    assert "partner's suit" in await a.says("/tips")
    await a.says("/endgame")
    a, *_ = await club.deal(rules=["Hints: off"], people=3)
    assert "💡 Hint" not in labels(a.hand)
    assert "Hints are off" in await a.presses(a.hand, {"callback_data": "i:2"})
