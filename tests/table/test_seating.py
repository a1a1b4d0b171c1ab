"""Coming and going in a match."""

from dataclasses import replace

from bot.table.people import Person, Role
from bot.table.seating import ComeBack, Leave, Sit
from bot.table.status import Reason, Status
from tests.support.tables import A, B, C, D, E, Felt


def test_a_member_takes_a_computers_seat_and_a_watcher_does_not():
    felt = Felt.match(A, hands=("KH", "2H"))
    assert felt.refuses(E, Sit(), Role.WATCHER) == "only-watching"
    felt.does(E, Sit())
    assert "2H" in felt.view(E).own.held
    assert Felt.match(A, B, players=2).refuses(E, Sit()) == "no-free-seat"


def test_whoever_returns_gets_their_own_seat():
    felt = Felt.match(A, B, C, D)
    for person in (B, C):
        felt.does(person, Leave())
    felt.does(C, Sit())
    assert felt.table.lineup == (A.id, None, C.id, D.id)


def test_nobody_sees_two_seats_cards_in_one_deal_even_by_being_forgotten():
    felt = Felt.match(A, B, C, D, hints=True)
    felt.does(B, Leave())
    felt.does(E, Sit())
    felt.does(D, Leave())
    assert felt.refuses(B, Sit()) == "saw-other-cards"

    reborn = Person(99, B.name)
    felt.table = felt.table.with_people(Person(B.id, "", forgotten=True))
    assert felt.refuses(reborn, Sit()) == "saw-other-cards"
    assert Sit() not in felt.offered(reborn)
    felt.play_until(lambda table: table.match.deals == 2)
    felt.does(reborn, Sit())
    assert None not in felt.table.lineup


def test_the_last_person_leaving_pauses_the_match_until_someone_sits():
    felt = Felt.match(A)
    felt.does(A, Leave())
    assert (felt.table.status, felt.table.reason) == (Status.PAUSED, Reason.DESERTED)
    felt.does(B, Sit())
    assert felt.table.status is Status.PLAYING


def test_after_two_misses_the_computer_keeps_the_seat_until_they_return():
    felt = Felt.match(A, B)
    felt.dozes(A)
    assert felt.table.seats[0].present
    felt.dozes(A)
    assert felt.table.seats[0].away and ComeBack() in felt.offered(A)
    felt.does(A, ComeBack())
    assert felt.table.seats[0].present


def test_playing_wipes_out_a_miss():
    felt = Felt.match(A, B)
    felt.dozes(A)
    felt.play_until(lambda table: table.awaited == A.id)
    felt.does(A, felt.offered(A)[0])
    felt.dozes(A)
    assert felt.table.seats[0].present


def test_each_hand_remembers_who_held_each_seat():
    felt = Felt.match(A, B, players=2, trump=None)
    felt.does(B, Leave())
    felt.does(C, Sit())
    felt.play_until(lambda table: len(table.match.hands) == 2)
    hands = felt.table.attendance.holders
    holders = [[[each.person for each in seat] for seat in hand] for hand in hands]
    assert holders == [[[A.id], [B.id, None, C.id]], [[A.id], [C.id]]]


def test_a_view_hides_older_tricks_and_the_other_players_pending_revoke():
    felt = Felt.match(A, B, players=2)
    felt.play_until(lambda table: table.match.hand.tricks[1:])
    felt.table = table = replace(felt.table, this_turn=replace(felt.table.this_turn, picked="AS"))
    mover, other = (A, B) if table.awaited == A.id else (B, A)
    last_trick = felt.view(other).match.last_trick
    assert tuple(play.card for play in last_trick.plays) == table.match.hand.tricks[1].cards
    assert (felt.view(other).own.picked, felt.view(mover).own.picked) == (None, "AS")
