"""A move is made once, by its player, and never by a slip of the thumb."""

import pytest

from bot.table.play import Move, PlayCard, PutBack
from bot.table.votes import Pause
from tests.support.tables import A, B, C, D, E, Felt


def tap(felt, person, card, nth=0, **how):
    """The button for this card, on the person's hand as it is now."""
    seen = felt.view(person)
    own = seen.own
    slot = [slot for slot, each in enumerate(own.received) if each == card][nth]
    return PlayCard(
        seen.match.deal_number, own.seat, len(own.received) - len(own.held), slot, **how
    )


def four(*hands, **how):
    return Felt.match(A, B, C, D, hands=hands, **how)


def test_a_card_must_be_your_own_on_your_turn_and_follow_suit():
    felt = four("KH", "2H AC")
    king = tap(felt, A, "KH")
    assert felt.refuses(B, tap(felt, B, "2H")) == "not-your-turn"
    assert felt.refuses(B, king) == "not-your-card"
    assert felt.refuses(E, king) == "not-seated"
    assert felt.refuses(A, tap(felt, A, "KH", discard=True)) == "not-now"
    felt.does(A, king)
    assert felt.refuses(A, king) == "card-gone"
    assert felt.refuses(B, tap(felt, B, "AC")) == "follow-suit"


def test_a_move_holds_only_at_the_position_that_it_names():
    felt = four("KH QH", trump=None)
    assert felt.refuses(A, Move(0, "KH")) == "not-now"
    assert felt.refuses(A, Move(0, "nars")) == "not-now"
    felt.does(A, Move(0, "H"))
    assert felt.refuses(A, Move(0, "S")) == "already-chosen"
    felt.does(A, Move(1, "KH"))
    assert felt.refuses(A, Move(1, "QH")) == "moved-on"


def test_a_keyboard_from_an_earlier_hand_does_nothing():
    felt = four("KH")
    old = tap(felt, A, "KH")
    felt.play_until(lambda table: table.match.deals == 2)
    assert felt.refuses(A, old) == "earlier-hand"


def test_nobody_plays_in_a_pause():
    felt = four("KH")
    felt.does(B, Pause())
    assert felt.refuses(A, tap(felt, A, "KH")) == "paused"


@pytest.mark.parametrize(
    ("players", "moves"),
    [(4, "H"), (4, "S 2H 3H 4H AH"), (2, "S 2H")],
    ids=["call", "win", "discard"],
)
def test_a_second_move_straight_after_your_own_is_a_slip(players, moves):
    hands = ("2H", "3H", "4H", "AH")[:players]
    felt = Felt.match(*(A, B, C, D)[:players], hands=hands, players=players, trump=moves)
    felt.beat, person = 1, felt.table.people[felt.table.awaited]
    felt.wait(0.5)
    assert felt.refuses(person, felt.offered(person)[0]) == "double-tap"
    felt.wait(0.2)
    felt.does(person, felt.offered(person)[0])


def test_a_hand_that_does_not_show_your_last_card_yet_works_after_a_longer_wait():
    felt = four("2H", "3H", "4H", "AH KH", trump="S 2H 3H 4H")
    felt.beat, old = 1, tap(felt, D, "KH")
    felt.does(D, tap(felt, D, "AH"))
    felt.wait(1)
    assert felt.refuses(D, old) == "double-tap"
    felt.wait(1)
    felt.does(D, old)
    assert len(felt.view(D).own.held) == 11


def test_a_repeated_tap_does_not_play_a_cards_twin():
    felt = Felt.match(A, hands=("AH AH",), players=6, trump="H")
    second = tap(felt, A, "AH", nth=1)
    felt.does(A, second)
    felt.play_until(lambda table: table.awaited == A.id)
    assert felt.refuses(A, second) == "card-gone"
    felt.does(A, tap(felt, A, "AH"))
    assert "AH" not in felt.view(A).own.held


def test_a_revoke_takes_one_confirmation_and_forfeits_the_hand():
    felt = four("KH", "2H AC", trump="S KH", revoke="forfeit")
    felt.does(B, tap(felt, B, "AC", confirmed=True))  # A yes before the question is none.
    assert felt.view(B).own.forfeit.points == (2, 0)
    assert felt.refuses(A, PutBack()) == "not-now"
    felt.does(B, PutBack())
    assert felt.view(B).own.picked is None
    for _ in range(2):
        felt.does(B, tap(felt, B, "AC", confirmed=True))
    assert felt.table.match.score == (2, 0)


def test_a_low_hakem_may_ask_for_one_new_deal():
    felt = four("2S 3H 4D 5C TS", trump=None, redeal=True)
    felt.does(A, Move(0, "redeal"))
    felt.play_until(lambda table: table.match.deals == 2)
    assert "redeal" not in felt.view(A).own.moves and len(felt.table.attendance.holders) == 1
