"""Laying down sure tricks, and taking back a card."""

from bot.coach import _move_numbers
from bot.table.conceding import Concede
from bot.table.events import Stake
from bot.table.play import Move
from bot.table.policy import Policy, Reveal
from bot.table.seating import Leave, Sit
from bot.table.shortcuts import LayDown, TakeBack
from tests.support.tables import SPADES, A, B, Felt


def test_sure_tricks_are_offered_only_to_their_holder_and_then_await_nobody():
    felt = Felt.match(A, B, hands=(SPADES,))
    assert LayDown(1) in felt.offered(A) and felt.refuses(B, LayDown(1)) == "moved-on"
    assert felt.view(B).own.sure_tricks == 0
    felt.does(A, LayDown(1))
    assert felt.table.awaited is None and felt.refuses(A, Move(1, "2S")) == "moved-on"
    assert felt.refuses(B, Concede(Stake.MATCH, 1)) == "moved-on"


def test_a_card_is_taken_back_once_a_tap_and_its_hand_counts_for_no_record():
    felt = Felt.match(A, hands=(SPADES,), points=3)
    felt.plays("AS")
    felt.play_until(lambda table: table.awaited)
    felt.does(A, TakeBack(1, 12))
    assert len(felt.view(A).own.held) == 13 and felt.refuses(A, TakeBack(1, 12)) == "moved-on"
    felt.play_out()
    match = felt.table.match
    assert len(felt.table.result.hands) == len(match.hands) - 1 > 0
    assert _move_numbers(match, 1)[0] == 6  # After the call, a trick and the taking back.
    assert max(_move_numbers(match, len(match.hands)).values()) == match.moves - 1


def test_no_card_is_taken_back_beside_a_person_or_from_a_sealed_deal():
    visited, sealed = Felt.match(A), Felt.match(A, policy=Policy(reveal=Reveal.ON_RELEASE))
    visited.does(B, Sit())
    visited.does(B, Leave())
    for felt in (Felt.match(A, B), visited, sealed):
        felt.plays(felt.view(A).own.moves[0])
        assert felt.refuses(A, TakeBack(1, 12)) == "moved-on"
