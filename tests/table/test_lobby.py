"""Before the first card."""

import pytest

from bot.table import lifecycle, reservations
from bot.table.invitations import AcceptInvitation, Invite, Withdraw
from bot.table.lobby import AddComputer, HoldSeat, RemoveComputer, SetOption, SitAsPartner, Start
from bot.table.model import Outcome
from bot.table.policy import Policy, Seating
from bot.table.seating import Leave, Sit
from bot.table.status import Reason, Status
from bot.table.votes import EndMatch
from bot.table.waiting import Party
from tests.support.tables import A, B, C, D, E, Felt


def called(felt, *parties):
    felt.queue = tuple(Party(people) for people in parties)
    felt.run(Outcome(reservations.held_for(felt.table, felt.queue, felt.now)))
    return [seat.held_for for seat in felt.table.seats]


def test_the_last_seat_begins_the_match():
    felt = Felt.lobby(A, B, C)
    assert felt.table.status is Status.LOBBY
    felt.does(D, Sit())
    assert felt.table.starters == (A.id, B.id, C.id, D.id)


def test_a_player_changes_sides_but_does_not_sit_twice():
    felt = Felt.lobby(A, B)
    assert felt.refuses(A, Sit(0)) == "already-seated"
    felt.does(A, Sit(1))
    assert felt.table.lineup == (None, B.id, None, A.id)
    assert felt.refuses(C, Sit(1)) == "side-full"


@pytest.mark.parametrize("action", [Start(), AddComputer(), SetOption("points", "3")])
def test_only_those_at_the_table_arrange_it(action):
    assert Felt.lobby(A).refuses(B, action) == "join-first"
    assert Felt.match(A).refuses(A, action) == "already-started"


def test_start_seats_its_maker_and_fills_the_rest_with_computers():
    felt = Felt()
    felt.does(B, Start())
    assert felt.table.starters == (B.id, None, None, None)


def test_an_added_computer_can_be_removed_and_gives_way_to_a_person():
    felt = Felt.lobby(A, players=3)
    assert RemoveComputer() not in felt.offered(A)
    felt.does(A, AddComputer())
    felt.does(A, RemoveComputer())
    assert felt.refuses(A, RemoveComputer()) == "no-computer"
    for _ in range(2):
        felt.does(A, AddComputer())
    assert felt.refuses(A, AddComputer()) == "lobby-full"
    felt.does(B, Sit())
    assert felt.table.starters == (A.id, B.id, None)


def test_fewer_seats_never_drop_a_player():
    felt = Felt(players=6)
    for person in (A, B, C):
        felt.does(person, Sit(1))
    assert felt.refuses(A, SetOption("players", "2")) == "too-many-seated"
    felt.does(A, SetOption("players", "3"))
    assert sorted(felt.table.seated) == [A.id, B.id, C.id]


@pytest.mark.parametrize("choice", [("points", "2"), ("turn_seconds", "30"), ("nonsense", "1")])
def test_an_option_that_is_not_the_players_to_choose_is_refused(choice):
    assert Felt.lobby(A).refuses(A, SetOption(*choice)) in ("unknown-button", "admins")


def test_the_lobby_outlives_its_opener():
    felt = Felt.lobby(A, B)
    felt.does(A, Leave())
    assert felt.refuses(A, EndMatch()) == "players-or-admins"
    felt.does(B, Start())
    assert felt.table.seated == [B.id]


def test_a_lobby_expires_ten_minutes_after_its_last_use():
    felt = Felt()
    felt.wait(500)
    felt.does(A, Sit())
    assert lifecycle.expire(felt.table, felt.now + 599).table.is_open
    assert lifecycle.expire(felt.table, felt.now + 600).table.reason is Reason.EXPIRED


def test_the_aces_can_choose_the_partners():
    lineups = {Felt.lobby(A, B, C, D, partners="aces", seed=n).table.starters for n in range(20)}
    assert {lineup[(lineup.index(A.id) + 2) % 4] for lineup in lineups} == {B.id, C.id, D.id}


def test_hints_start_off_among_people_and_on_beside_computers():
    assert not Felt.match(A, B, C, D).table.hints
    assert Felt.match(A, B, C).table.hints
    assert not Felt.match(A, B, C, hints=False).table.hints


def test_a_seat_is_held_for_a_partner_for_two_minutes():
    felt = Felt.lobby(A)
    assert felt.refuses(B, HoldSeat()) == "not-seated"
    felt.does(A, HoldSeat())
    assert [hold.until for hold in felt.table.holds] == [felt.now + 120]
    assert felt.refuses(B, Sit(0)) == "side-held"
    assert felt.refuses(A, SitAsPartner(A.id)) == "own-partner"
    felt.does(C, SitAsPartner(A.id))
    assert felt.table.lineup == (A.id, None, C.id, None)
    assert felt.refuses(D, SitAsPartner(A.id)) == "hold-gone"
    assert felt.refuses(C, HoldSeat()) == "partner-seat-taken"
    assert Felt.lobby(A, players=3).refuses(A, HoldSeat()) == "no-partners"


def test_a_player_names_a_partner_once_who_has_no_vote_and_goes_with_them():
    felt = Felt.lobby(A, B)
    felt.does(A, HoldSeat())
    felt.does(A, HoldSeat(C))
    assert felt.table.expected == [C.id] and felt.table.voices == [A.id, B.id]
    assert felt.refuses(A, HoldSeat(D)) == "held-already"
    felt.does(A, Leave())
    assert not felt.table.holds
    felt.does(A, Sit())
    assert felt.refuses(A, HoldSeat()) == "held-already"


def test_a_pair_is_called_only_to_two_seats_of_one_side():
    assert called(Felt.lobby(A, B), (C, D), (E,)) == [None, None, E.id, None]
    assert called(Felt.lobby(A), (E,), (C, D)) == [None, C.id, E.id, D.id]
    assert called(Felt(players=2), (C, D), (E,)) == [E.id, None]


def test_nobody_starts_or_shrinks_the_table_past_those_who_were_called():
    felt = Felt.lobby(A)
    called(felt, (B,))
    for action in (Start(), SetOption("players", "2")):
        assert felt.refuses(A, action) == "queue-first"
        assert action not in felt.offered(A)


@pytest.fixture
def invited():
    felt = Felt(Policy(Seating.INVITED), players=3)
    felt.run(felt.seated(A))
    felt.does(A, Invite())
    return felt


def test_only_the_link_seats_a_guest_and_only_the_host_runs_the_lobby(invited):
    link = invited.table.invitation
    assert invited.refuses(B, Sit()) == "only-watching"
    assert invited.refuses(B, AcceptInvitation(link[:-1] + "é")) == "invitation-gone"
    invited.does(B, AcceptInvitation(link))
    assert (invited.view(A).invitation, invited.view(B).invitation) == (link, None)
    for action in (Start(), Withdraw(), Invite(), SetOption("points", "1")):
        assert invited.refuses(B, action) == "host-only"
    invited.does(C, AcceptInvitation(link))
    assert invited.refuses(D, AcceptInvitation(link)) == "guests-full"


def test_a_withdrawn_link_stays_dead(invited):
    link = invited.table.invitation
    invited.does(A, Withdraw())
    assert invited.refuses(B, AcceptInvitation("")) == "invitation-gone"
    invited.does(A, Invite())
    assert invited.refuses(B, AcceptInvitation(link)) == "invitation-gone"


def test_a_host_who_turns_hints_on_is_told_that_it_is_unrated(invited):
    assert not invited.view().unrated_by_hints
    invited.does(A, SetOption("hints", "True"))
    assert invited.view().unrated_by_hints


def test_a_late_friend_takes_a_computers_seat_and_plays_on_when_the_host_has_gone(invited):
    invited.does(A, Start())
    invited.does(B, AcceptInvitation(invited.table.invitation))
    assert invited.view(B).own
    invited.does(A, Leave())
    assert invited.table.status is Status.PLAYING and Sit() in invited.offered(A)
    invited.does(B, Leave())
    assert invited.table.status is Status.CLOSED
