"""Ending, replacing, pausing and conceding: who decides."""

import pytest

from bot.table.conceding import Concede, PlayOn
from bot.table.events import Stake
from bot.table.people import Actor, Role
from bot.table.policy import Policy
from bot.table.result import Ending
from bot.table.seating import Leave
from bot.table.status import Reason, Status
from bot.table.votes import Ballot, EndMatch, Pause, Replace, Resume
from tests.support.tables import SPADES, A, B, C, D, E, Felt

HAND, MATCH = Concede(Stake.HAND, 1), Concede(Stake.MATCH, 1)


def four(**how):
    return Felt.match(A, B, C, D, hands=(SPADES,), **how)


def verdict(felt):
    result = felt.table.result
    return result.ending, result.winners, result.rated


@pytest.mark.parametrize("action", [EndMatch(), Replace(B.id), Pause(), Resume()])
def test_a_passer_by_has_no_say_and_not_knowing_is_not_no(action):
    felt = four()
    assert felt.refuses(E, action) == "players-or-admins"
    assert felt.refuses(Actor(E, Role.MEMBER).found_to_be(None), action) == "admin-unknown"


def test_a_majority_ends_a_match_and_it_counts_for_nothing():
    felt = four()
    for person in (B, B, C):
        felt.does(person, EndMatch())
    assert [(len(each.ayes), each.need) for each in felt.view().motions] == [(2, 3)]
    felt.does(D, EndMatch())
    assert verdict(felt) == (Ending.NO_RESULT, (), False)


def test_a_referee_or_the_only_person_playing_ends_it_alone():
    for felt, actor in ((four(), Actor(None, Role.REFEREE)), (Felt.match(A), Actor(A))):
        felt.does(actor, EndMatch())
        assert felt.table.status is Status.CLOSED


def test_an_answer_is_one_vote_on_an_open_motion_whoever_gives_it():
    felt = four()
    assert felt.refuses(A, Ballot(True)) == "moved-on"
    felt.does(B, EndMatch())
    felt.does(A, Ballot(True), Role.REFEREE)
    assert felt.view().motions[0].ayes == (B.id, A.id)
    felt.does(C, Ballot(True))
    assert felt.table.reason is Reason.ENDED


def test_a_majority_replaces_a_player():
    felt = four()
    for person in (A, B):
        felt.does(person, Replace(D.id))
    assert D.id in felt.table.seated
    felt.does(C, Replace(D.id))
    assert felt.table.seats[3].computer
    assert felt.refuses(A, Replace(D.id)) == "player-gone"


def test_a_player_pauses_and_any_resumes():
    felt = four()
    assert felt.refuses(A, Resume()) == "not-paused"
    felt.does(A, Pause())
    assert (felt.refuses(B, Pause()), felt.table.reason) == ("paused", Reason.ASKED)
    felt.does(B, Resume())
    assert felt.table.status is Status.PLAYING


def test_a_referee_cannot_resume_a_match_that_nobody_is_playing():
    felt = Felt.match(A)
    felt.does(A, Leave())
    assert felt.refuses(E, Resume(), Role.REFEREE) == "nobody-playing"


@pytest.mark.parametrize("spoiler", [None, "a computer", "hints", "a replacement", "the policy"])
def test_a_match_is_rated_only_between_people_with_no_help(spoiler):
    people = (A, B, C) if spoiler == "a computer" else (A, B, C, D)
    policy, hints = Policy(rated=spoiler != "the policy"), spoiler == "hints"
    felt = Felt.match(*people, hands=(SPADES,), points=1, hints=hints, policy=policy)
    if spoiler == "a replacement":
        felt.does(A, Replace(B.id), Role.REFEREE)
    felt.play_out()
    assert verdict(felt) == (Ending.PLAYED_OUT, (0,), spoiler is None)


def test_a_hand_is_conceded_once_both_partners_agree_and_one_no_ends_the_question():
    felt = four()
    felt.does(B, HAND)
    felt.does(D, PlayOn())
    felt.does(D, HAND)
    assert felt.table.match.score == (0, 0)
    assert felt.refuses(A, Concede(Stake.HAND, 1, side=1)) == "other-sides-choice"
    felt.does(B, HAND)
    assert felt.table.match.score == (2, 0)


@pytest.mark.parametrize("question", [HAND, EndMatch()])
def test_a_no_is_news_only_until_the_next_question(question):
    felt = four()
    felt.does(B, HAND)
    felt.does(D, PlayOn())
    assert [item.person for item in felt.view().news] == [D]
    felt.does(A, question)
    felt.does(A, Leave())
    assert [item.person for item in felt.view().news] == [A]


def test_an_old_button_concedes_no_later_hand():
    felt = Felt.match(A)
    felt.does(A, HAND)
    assert felt.refuses(A, HAND) == "concede-too-late"
    assert [each.stake for each in felt.offered(A) if isinstance(each, Concede)] == [Stake.MATCH]
    felt.play_until(lambda table: table.match.deals == 2)
    assert felt.refuses(A, MATCH) == "concede-too-late"


@pytest.mark.parametrize("players", [2, 4, 6])
def test_a_lone_person_concedes_at_once_even_before_the_call(players):
    felt = Felt.match(A, players=players, trump=None)
    felt.does(A, HAND)
    felt.does(A, MATCH)
    assert verdict(felt) == (Ending.CONCEDED, (1,), False)


def test_nobody_concedes_among_three_from_outside_or_a_hand_in_a_pause():
    assert Felt.match(A, players=3).refuses(A, MATCH) == "three-cannot-concede"
    felt = four()
    assert felt.refuses(E, MATCH) == "not-seated"
    felt.does(A, Pause())
    assert felt.refuses(A, HAND) == "paused"
