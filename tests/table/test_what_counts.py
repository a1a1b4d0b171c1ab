"""The rules of what counts, in their order."""

import pytest

from bot.table import conceding
from bot.table.conceding import Claim, Concede
from bot.table.events import Deed, Stake
from bot.table.people import Actor, Person, Role
from bot.table.play import Move
from bot.table.policy import Policy, Seating
from bot.table.result import Ending
from bot.table.seating import CallTime, ComeBack, Leave, Sit
from bot.table.status import Status
from bot.table.votes import EndMatch, Pause, Replace, Resume
from tests.support.tables import SPADES, A, B, C, D, E, Felt, earns_a_win

HAND, MATCH = Concede(Stake.HAND, 1), Concede(Stake.MATCH, 1)


def four(**how):
    """Player A holds every trump."""
    return Felt.match(A, B, C, D, hands=(SPADES,), **how)


def ranked(felt):
    """Whom the result counts for in the rankings: a win in capitals, and a loss not."""
    result, people = felt.table.result, felt.table.people
    starters = filter(result.ranks, filter(None, result.counts_for))
    return "".join(
        people[p].name[-1] if result.won_by(p) else people[p].name[-1].lower() for p in starters
    )


def goes_away(felt, person):
    for _ in range(2):
        felt.dozes(person)


def test_a_pause_keeps_the_time_that_was_left_and_each_player_has_two():
    felt = four()
    for resumer in (A, B):
        felt.wait(20)
        felt.does(A, Pause())
        felt.wait(100)
        felt.does(resumer, Resume())
    assert felt.table.this_turn.clock.used_at(felt.now) == 40
    felt.does(A, Leave())
    felt.does(A, Sit())
    assert felt.refuses(A, Pause()) == "no-pauses-left" and Pause() not in felt.offered(A)
    felt.does(B, Pause())


def test_alone_with_computers_one_may_pause_at_will_and_keeps_ones_turn_through_an_absence():
    felt = Felt.match(A)
    for _ in range(3):
        felt.does(A, Pause())
        felt.does(A, Resume())
    felt.wait(30)
    felt.does(A, Leave())
    felt.wait(500)
    felt.does(A, Sit())
    assert (felt.table.awaited, felt.table.this_turn.clock.used_at(felt.now)) == (A.id, 30)


def test_whoever_leaves_on_their_turn_does_not_get_it_back():
    felt = four()
    felt.does(A, Leave())
    felt.does(A, Sit())
    assert (felt.table.turn, felt.table.awaited) == (0, None)


def test_sitting_down_at_a_turn_that_has_begun_gets_what_is_left_of_it():
    felt = four()
    felt.does(B, Leave())
    felt.plays("AS")
    felt.wait(1)
    felt.does(B, Sit())
    assert (felt.table.awaited, felt.table.this_turn.clock.used) == (B.id, 1)


def test_with_the_clock_off_another_players_word_gives_an_overdue_turn_to_the_computer():
    felt = four(turn_seconds=0)
    assert felt.refuses(B, CallTime(1)) == "moved-on"
    felt.waits_for_ever()
    assert (felt.refuses(E, CallTime(1)), felt.refuses(B, CallTime(0))) == (
        "not-seated",
        "moved-on",
    )
    felt.does(B, CallTime(1))
    assert felt.table.seats[0].away and felt.table.rated
    felt.does(A, ComeBack())
    assert felt.table.awaited is None


@pytest.mark.parametrize(("leaver", "counted"), [(B, "AbCd"), (C, "Abd")])
def test_whoever_is_gone_at_the_end_has_walked_out_and_gains_nothing(leaver, counted):
    felt = four(points=1)
    felt.does(leaver, Leave())
    felt.does(E, Sit())
    felt.play_out()
    assert (ranked(felt), felt.table.result.walked_out) == (counted, (leaver.id,))


def test_the_match_goes_on_when_its_host_leaves():
    felt = Felt(Policy(Seating.INVITED), players=2)
    felt.begin(A, B)
    felt.does(A, Leave())
    assert felt.table.status is Status.PLAYING


def test_in_a_rated_match_a_starter_takes_their_seat_back_from_a_latecomer():
    felt = Felt.match(A, B, players=2)
    felt.does(A, Leave())
    felt.does(E, Sit())
    assert Sit() in felt.offered(A) and Sit() not in felt.offered(C)
    felt.does(A, Sit())
    assert felt.table.lineup == (A.id, B.id) and conceding.deserted_since(felt.table) is None


def test_being_forgotten_is_no_way_back_for_someone_who_was_put_out():
    felt = four()
    felt.does(E, Replace(B.id), Role.REFEREE)
    felt.table = felt.table.with_people(Person(B.id, "", forgotten=True))
    assert felt.refuses(E, Sit()) == "only-watching" and Sit() not in felt.offered(E)


def test_a_starter_cannot_come_back_on_the_other_side():
    felt = four(hints=True)
    for person, action in ((A, Leave()), (E, Sit()), (B, Leave())):
        felt.does(person, action)
    felt.play_until(lambda table: table.match.deals == 2)
    assert felt.refuses(A, Sit()) == "no-seat-on-your-side"


@pytest.mark.parametrize("first", ["concedes", "partner goes"])
def test_a_side_gives_up_without_a_partner_who_is_not_playing(first):
    felt = four()
    if first == "concedes":
        felt.does(B, MATCH)
    goes_away(felt, D)
    if first != "concedes":
        felt.does(B, MATCH)
    assert felt.table.result.ending is Ending.CONCEDED


def test_someone_who_sat_down_later_has_a_say_only_if_the_match_is_unrated():
    for hints in (False, True):
        felt = Felt.match(A, B, players=2, hints=hints)
        felt.does(A, Leave())
        felt.does(E, Sit())
        assert (Concede(Stake.MATCH, 1, 0) in felt.offered(E)) == hints
        if hints:
            felt.does(E, MATCH)
        else:
            assert {felt.refuses(E, each) for each in (HAND, MATCH, EndMatch())} == {"no-say"}


def test_nor_can_they_give_up_a_rated_hand_by_a_revoke():
    felt = Felt.match(A, B, C, D, hands=("KH", "2H AC"), revoke="forfeit")
    felt.does(B, Leave())
    felt.does(E, Sit())
    felt.plays("KH")
    assert felt.refuses(E, Move(2, "AC")) == "follow-suit"


@pytest.mark.parametrize(
    ("people", "counted"), [((A, B), "Ab"), ((A, B, C), "Abc"), ((A, B, C, D), "Abd")]
)
def test_a_match_is_claimed_once_every_opposing_starter_has_gone(people, counted):
    felt = Felt.match(*people, players=len(people))
    felt.play_until(earns_a_win)
    for person in people[1:]:
        felt.waits_for_ever()
        assert felt.refuses(A, Claim()) == "no-claim"
        felt.wait(10)
        felt.does(person, Leave())
    felt.does(E, Sit())
    assert conceding.deserted_since(felt.table) == felt.now
    felt.waits_for_ever()
    assert felt.refuses(E, Claim()) == "no-claim"
    felt.does(A, Claim())
    assert (felt.table.result.ending, ranked(felt)) == (Ending.CLAIMED, counted)


def test_coming_back_stops_a_claim_and_computers_cannot_be_claimed_from():
    felt = Felt.match(A, B, players=2)
    felt.does(B, Leave())
    felt.waits_for_ever()
    felt.does(B, Sit())
    assert felt.refuses(A, Claim()) == "no-claim"
    assert conceding.deserted_since(Felt.match(A).table) is None


@pytest.mark.parametrize("stake", [HAND, MATCH])
@pytest.mark.parametrize(("tricks", "counted"), [(0, "bd"), (4, "bd"), (5, "AbCd")])
def test_giving_up_always_costs_and_pays_the_others_after_five_tricks(stake, tricks, counted):
    felt = four(points=1)
    felt.play_until(lambda table: len(table.match.hand.tricks) == tricks)
    for person in (B, D):
        felt.does(person, stake)
    assert ranked(felt) == counted


def test_a_match_that_is_ended_counts_for_nothing_whoever_has_gone():
    felt = four()
    felt.does(B, Leave())
    felt.does(E, EndMatch(), Role.REFEREE)
    assert (felt.table.result.winners, felt.table.awaits_booking) == ((), False)


@pytest.mark.parametrize("was_playing", [True, False])
def test_whoever_is_put_out_stays_out_and_if_they_were_playing_it_is_unrated(was_playing):
    felt = four(points=1)
    if not was_playing:
        goes_away(felt, B)
    felt.does(E, Replace(B.id), Role.REFEREE)
    assert felt.refuses(B, Sit()) == "put-out" and Sit() not in felt.offered(B)
    felt.play_out()
    assert ranked(felt) == ("" if was_playing else "AbCd")
    assert felt.table.result.walked_out == (() if was_playing else (B.id,))


def test_in_a_rated_match_a_vote_needs_a_voice_from_every_side():
    three = Felt.match(A, B, C, players=3)
    assert three.refuses(B, Replace(A.id)) == "cannot-replace"
    for person in (B, C):
        three.does(person, EndMatch())
    assert [(len(each.ayes), each.need) for each in three.view().motions] == [(2, 3)]

    felt = four()
    felt.does(D, Leave())
    for person in (A, C):
        felt.does(person, EndMatch())
    assert felt.table.is_open
    goes_away(felt, B)
    assert felt.refuses(A, EndMatch()) == "cannot-end"


def test_a_vote_carries_once_those_who_were_against_it_have_gone():
    felt = four()
    for person in (A, B):
        felt.does(person, EndMatch())
    felt.does(D, Leave())
    assert felt.table.result.ending is Ending.NO_RESULT


def test_a_referees_replace_puts_out_even_an_overdue_player():
    felt = four(turn_seconds=0)
    felt.waits_for_ever()
    felt.does(B, Replace(A.id), Role.REFEREE)
    assert felt.refuses(A, Sit()) == "put-out"


def test_coming_and_going_wipes_out_nobody_elses_vote():
    felt = four()
    felt.does(A, Replace(B.id))
    for action in (Leave(), Sit()):
        felt.does(B, action)
    assert [each.ayes for each in felt.view().motions] == [(A.id,)]


@pytest.mark.parametrize("referee", [E, None])
def test_all_that_a_referee_does_is_told_with_their_name(referee):
    felt = four()
    for action, deed in zip((Pause(), Resume(), Replace(B.id), EndMatch()), Deed, strict=True):
        felt.does(Actor(referee, Role.REFEREE), action)
        ruling = felt.view().rulings[-1]
        assert (ruling.deed, ruling.referee) == (deed, referee)
