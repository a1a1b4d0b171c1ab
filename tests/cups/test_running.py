from msgspec.structs import replace

from bot.cups import running, same_cards
from bot.cups.deeds import Award, CallOff, Enter, MoreTime, Ready, Replay, Swap, Withdraw
from bot.cups.model import Format, Spot, Stage, Verdict
from tests.support.cups import ADMIN, Sheet

FIRST, SECOND, THIRD, NEXT = Spot(0, 0), Spot(0, 1), Spot(0, 2), Spot(1, 0)


def test_a_match_is_called_as_soon_as_both_its_sides_are_free():
    sheet = Sheet(16).draw()
    sheet.play(FIRST)
    sheet.play(SECOND)
    assert sheet.spots("is_called") == [THIRD, Spot(0, 3), NEXT]


def test_after_three_minutes_a_reserve_stands_in_and_a_side_with_nobody_forfeits():
    sheet = Sheet(9).draw()
    [a, _, c, _], [e, f, *_] = sheet.people_at(FIRST), sheet.people_at(SECOND)
    sheet.does(9, Ready())
    sheet.ready(FIRST, but=(a, c))
    sheet.ready(SECOND, but=(e, f))
    sheet.wait(179)
    assert len(sheet.spots("is_called")) == 2
    sheet.wait(1)
    assert sheet.cup[FIRST].lineup[:2] == (9, c)
    second = sheet.cup[SECOND]
    assert (second.verdict, second.winner) == (Verdict.FORFEIT, second.sides[1])
    assert sheet.refuses(a, Ready()) == "cup-not-called"


def test_a_call_does_not_run_out_while_nobody_can_answer_it():
    sheet = Sheet(4).draw()
    assert running.settled(sheet.cup, sheet.now + 900, in_touch_since=sheet.now + 800) == sheet.cup


def test_if_nobody_comes_nobody_is_champion():
    for kind in Format:
        sheet = Sheet(8, format=kind).draw()
        sheet.wait(180)
        assert sheet.cup.stage is Stage.FINISHED
        assert 1 not in running.system(sheet.cup).places(sheet.cup).values()


def test_a_side_that_withdraws_forfeits_at_once_and_cannot_come_back():
    sheet = Sheet(4).draw()
    sheet.ready(FIRST)
    a, b, *_ = sheet.people_at(FIRST)
    sheet.does(a, Withdraw())
    assert sheet.cup[FIRST].lineup[0] is None and sheet.refuses(a, Enter()) == "cup-left"
    sheet.does(b, Withdraw())
    assert sheet.cup[FIRST].verdict is Verdict.FORFEIT


def test_a_bad_hand_can_be_the_best_result_and_a_bye_scores_the_average():
    sheet = Sheet(7, players=2, format=Format.SAME, hands=2).draw()
    real = sheet.spots("is_called")
    for spot, lost_by in zip(real, ((6, 7), (2, 7), (1, 7)), strict=True):
        assert same_cards.rounds_over(sheet.cup) == 0
        sheet.play(spot, lost_by, (7, 3))
    best = same_cards.tries(sheet.cup, 0, 0)[0]
    assert (best.tricks, best.others, best.points) == (6, (1.5, 7), 4.5)
    assert same_cards.standings(sheet.cup)[0][:2] == (best.entry, 4.5)
    [[resting]] = (f.entries for f in sheet.cup.rounds[1] if f.verdict is Verdict.BYE)
    before = same_cards.points_in(sheet.cup, 0)[resting]
    for spot in sheet.spots("is_called"):
        sheet.play(spot)
    assert (
        {e: points for e, points, _ in same_cards.standings(sheet.cup)}[resting] == 2 * before != 0
    )


def test_the_leaders_meet_and_each_side_has_the_hakem_in_half_of_a_round():
    sheet = Sheet(16, format=Format.SAME, hands=2).draw()
    for tricks, spot in enumerate(sheet.spots("is_called")):
        sheet.play(spot, (7, 2 * tricks), (7, 0))
    leaders = tuple(each.entry for each in same_cards.standings(sheet.cup)[:2])
    assert sheet.cup[NEXT].sides == leaders
    assert [same_cards.hakem(sheet.cup, r, hand) for r in (0, 1) for hand in (0, 1)] == [0, 1, 2, 3]


def test_a_late_reserve_may_know_this_rounds_deals_so_waits_for_the_next():
    sheet = Sheet(8, format=Format.SAME).draw()
    sheet.does(9, Enter())
    assert running.free_reserves(sheet.cup, 0) == []
    for spot in sheet.spots("is_called"):
        sheet.play(spot)
    assert running.free_reserves(sheet.cup, 0) == [9]


def test_a_result_can_be_corrected_until_the_next_match_has_begun():
    sheet = Sheet(8).draw()
    sheet.play(FIRST, (3, 0))
    sheet.play(SECOND, (3, 0))
    first, other = sheet.cup[FIRST].sides
    sheet.rules(Award, FIRST, other)
    assert sheet.cup[NEXT].is_called and sheet.cup[NEXT].sides[0] == other
    assert sheet.refuses(ADMIN, Award(0, *FIRST, first)) == "cup-moved-on"  # An old button.
    sheet.play(NEXT, (5, 0))
    assert sheet.refuses(ADMIN, Award(1, *FIRST, first)) == "cup-moved-on"
    sheet.rules(Replay, NEXT)
    assert sheet.cup.is_open and sheet.cup[NEXT].is_called
    sheet.play(NEXT)
    sheet.cup = replace(sheet.cup, ended_at=sheet.now - 3601)
    assert sheet.refuses(ADMIN, Replay(2, *NEXT)) == "cup-finished"


def test_quitting_leaves_the_deals_that_were_played_as_they_were():
    sheet = Sheet(4, players=2, format=Format.SAME, hands=2).draw()
    sheet.play(SECOND, (7, 6), (7, 6))
    sheet.ready(FIRST)
    sheet.ends(FIRST, (7, 1))
    sheet.does(sheet.people_at(FIRST)[1], Withdraw())
    points = same_cards.points_in(sheet.cup, 0)
    assert [points[sheet.cup[spot].sides[0]] for spot in (FIRST, SECOND)] == [5 + 1, -5 + 1]


def test_a_reserve_has_one_seat_a_round():
    sheet = Sheet(9).draw()
    absent, _, opponent, _ = sheet.people_at(FIRST)
    sheet.does(9, Ready())
    sheet.ready(FIRST, but=[absent])
    sheet.rules(MoreTime, SECOND)
    sheet.wait(180)
    sheet.does(10, Enter())
    sheet.does(ADMIN, Swap(absent, 10))
    assert sheet.refuses(ADMIN, Swap(opponent, 9)) == "cup-moved-on"


def test_a_referee_gives_time_swaps_in_a_reserve_and_calls_it_off():
    sheet = Sheet(9).draw()
    sheet.rules(MoreTime, FIRST)
    sheet.wait(359)
    sheet.ready(FIRST)
    out = sheet.people_at(FIRST)[0]
    assert sheet.refuses(ADMIN, Swap(out, 9)) == "cup-moved-on"  # They have not said Ready.
    sheet.does(9, Ready())
    sheet.does(ADMIN, Swap(out, 9))
    assert sheet.cup[FIRST].lineup[0] == 9 and out not in sheet.cup.people
    sheet.does(ADMIN, CallOff())
    assert [ruling.deed for ruling in sheet.cup.rulings] == ["time", "swap", "off"]
    assert sheet.refuses(9, Ready()) == "cup-called-off"


def test_with_the_same_cards_a_replay_is_only_of_deals_that_nobody_in_it_can_know():
    sheet = Sheet(8, format=Format.SAME, hands=2).draw()
    sheet.ready(FIRST)
    sheet.rules(Replay, FIRST)
    sheet.ready(FIRST)
    assert [game.score for game in sheet.cup[FIRST].games] == [None, None]
    assert sheet.refuses(ADMIN, Replay(1, *FIRST)) == "cup-moved-on"
    sheet.ends(FIRST)
    sheet.wait(180)
    assert sheet.cup[SECOND].verdict is Verdict.FORFEIT
    assert sheet.refuses(ADMIN, Replay(1, *SECOND)) == "cup-moved-on"  # The round is shown by now.
