"""A bad tap changes nothing, and its toast says why."""

import copy

import pytest

from tests.support.people import find_button, plain

CLUBS = "AC KC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C"


async def test_a_card_that_does_not_follow_suit_stays_in_the_hand(club):
    a, b, *_ = await club.deal("KH", "2H AC")
    old = copy.copy(a.hand)
    await a.taps("K♥")
    assert await b.taps("A♣") == "You still have hearts."
    assert "AC" in b.cards
    assert await a.taps("K♥", old) == "You no longer hold that card."


async def test_out_of_turn_spectators_and_other_peoples_buttons(club):
    a, b, *_ = await club.deal("KH", "2H")
    spectator, before = club.people[4], club.table
    assert await b.taps("2♥") == "It is Player A's turn."
    assert await b.taps("K♥", a.hand) == "That is not your card."
    assert "You are not playing at this table." in await spectator.taps("K♥", a.hand)
    assert "You are not playing at this table." in await spectator.taps("My cards")
    assert club.table == before


FORGED = [
    "", "p", "p:", "zzz", "p:1:1:0:0:99", "p:1:1:0:0:-1", "p:9:1:0:0:0", "p:1:1:0:0:٣",
    "d:1:1:0:0:0", "p:" + "9" * 40, "c:1:1:AS", "c:1:1:redeal", "j:x", "o:1:points:2",
    "o:1:points:5", "h:1:1:0", "t:players:9", "t:nonsense:1", "w:xx", "x:1:999", "n:1", "z:1:1",
    "u:7", "k:1:1:0:0:99", "q:1:1:0:0:0", "v:1", "y:x", "w:table",
]  # fmt: skip


async def test_forged_data_changes_nothing(club):
    a, *_ = await club.deal()
    [before] = club.server.tables.active.values()
    for data in FORGED:
        toast = await a.presses(club.table_message(), {"callback_data": data})
        assert toast and "went wrong" not in toast, data
    assert list(club.server.tables.active.values()) == [before]


async def test_another_groups_table_cannot_be_reached(club):
    a, outsider = club.people[0], club.people[5]
    await a.says("/newgame")
    _, join = find_button(club.posts(), "Join")
    elsewhere = club.add_group("Elsewhere", [outsider])
    await outsider.says("/help", elsewhere)
    assert "not one of mine" in await outsider.presses(club.posts(elsewhere)[-1], join)
    assert outsider.name not in club.table


async def test_callback_data_says_nothing_of_the_cards(club):
    a, b, *_ = await club.deal("AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", CLUBS)

    def slots(person):
        buttons = [button for row in person.hand.keyboard for button in row][:13]
        return [button["callback_data"].split(":")[-2:] for button in buttons]

    assert slots(a) == slots(b)


@pytest.mark.parametrize("name", ["</b><a href='x'>&", "{ $name }%s');DROP"])
async def test_names_stay_text(club, name):
    club.people[0].user.name = club.group.title = name
    a, b, *_ = await club.deal("KH", "2H")
    assert f"🔵 {name} 👑" in club.table
    assert f"🃏 {name}" in plain(a.hand.text)
    assert await b.taps("2♥") == f"It is {name}'s turn."


async def test_namesakes_and_invisible_names_are_told_apart(club):
    for person, name in zip(
        club.people, ["Sam", "Sam", "\u3164\u200b", "👑 A♠\u202e"], strict=False
    ):
        person.user.name = name
    await club.deal()
    assert club.table.splitlines()[4:8] == [
        "👉 🔵 Sam (1) 👑",
        "▫ 🔴 Sam (2)",
        "▫ 🔵 Player 3",
        "▫ 🔴 A",
    ]


async def test_a_new_name_shows_in_mid_match(club):
    a, *_ = await club.deal("KH")
    a.user.name = "Renamed"
    await a.taps("K♥")
    assert "K♥ 🔵 Renamed" in club.table


async def test_a_card_forged_under_its_actions_own_tag_is_refused_in_words(club):
    _, b, *_ = await club.deal()
    assert "cannot do that now" in await b.presses(b.hand, {"callback_data": "card:1:1:1:0:0"})
