from datetime import UTC, datetime

import pytest

from bot.chat.handlers.cup_words import reader
from bot.cups import terms
from bot.cups.deeds import Begin, Choose, Decline, Enter, SetTerm, SetTime, Withdraw
from bot.cups.model import Format
from bot.table.options import Options
from bot.table.refusal import Refused
from tests.support.cups import ADMIN, Sheet


def test_two_who_choose_each_other_are_a_pair_and_the_last_odd_one_is_the_reserve():
    sheet = Sheet(7)
    for person, other in ((7, 2), (2, 7), (3, 4)):
        sheet.does(person, Choose(other))
    assert sheet.refuses(5, Choose(7)) == "cup-not-free"
    cup = sheet.draw().cup
    assert (2, 7) in cup.entries and len(cup.entries) == 3 and [*cup.reserves] == [6]


def test_a_no_is_final_for_the_asker_who_may_ask_only_a_few():
    sheet = Sheet(8)
    sheet.does(1, Choose(2))
    sheet.does(2, Decline(1))
    sheet.does(1, Withdraw())
    sheet.does(1, Enter())
    assert sheet.refuses(1, Choose(2)) == "cup-asked-enough"
    for other in range(3, 7):
        sheet.does(1, Choose(other))
    assert sheet.refuses(1, Choose(7)) == "cup-asked-enough"
    sheet.does(2, Choose(1))
    sheet.does(1, Choose(2))
    assert sheet.cup.partner_of(1) == 2


def test_the_best_rated_get_the_byes_and_can_meet_only_in_the_final():
    cup = Sheet(6, players=2).draw({person: 1000 + person for person in range(1, 7)}).cup
    assert cup.entries == tuple((person,) for person in range(6, 0, -1))
    assert [each.sides for each in cup.rounds[0]] == [(0, None), (3, 4), (1, None), (2, 5)]


def test_limits():
    assert Sheet(128).refuses(129, Enter()) == "cup-full"
    sheet = Sheet(3)
    assert sheet.refuses(ADMIN, Begin()) == "cup-too-few"
    assert {sheet.refuses(1, deed) for deed in (Begin(), SetTerm("points", "1"))} == {"cup-admins"}
    assert sheet.refuses(ADMIN, SetTerm("players", "3")) == "unknown-button"
    assert sheet.refuses(ADMIN, SetTime(1)) == "cup-time-passed"


def test_the_final_is_longer_and_the_same_cards_keep_only_the_rules_that_spoil_nothing():
    house = Options().with_values({"bam": True, "no_trump": True, "partners": "aces", "players": 6})
    usual = terms.usual(house)
    assert [terms.options_for(usual, final).rules.points for final in (False, True)] == [3, 5]
    rules = terms.options_for(terms.with_value(usual, "format", Format.SAME), False).rules
    assert (rules.bam, rules.no_trump, rules.partners, rules.players) == (False, True, "choose", 4)


@pytest.mark.parametrize(
    ("said", "kind", "name", "starts"),
    [
        ("", "knockout", "", None),
        ("Same", "same", "", None),
        ("Friday night same cards at 9:30 pm", "same", "Friday night", "30 21:30"),
        ("ورق یکسان جام یلدا ساعت ۰۸:۰۰", "same", "جام یلدا", "31 08:00"),
        ("singles 9pm", "knockout", "", "30 21:00"),
        ("Sameh's cup", "knockout", "Sameh's cup", None),
    ],
)
def test_what_follows_the_command(said, kind, name, starts):
    noon = datetime(2026, 12, 30, 12, tzinfo=UTC).timestamp()
    found = reader(said, noon, UTC)(terms.usual(Options()))
    at = found.starts_at and f"{datetime.fromtimestamp(found.starts_at, UTC):%d %H:%M}"
    assert (found.format, found.name, at) == (kind, name, starts)
    assert found.pairs is ("singles" not in said)


@pytest.mark.parametrize(("said", "reason"), [("25:00", "no-such-time"), ("x" * 41, "too-long")])
def test_what_cannot_follow_it(said, reason):
    with pytest.raises(Refused, match=reason):
        reader(said, 0, UTC)
