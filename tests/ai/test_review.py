import json
from itertools import count
from random import Random

import pytest

from bot.ai import engine, levels, normal
from bot.ai.records import read_record
from bot.ai.review import CALL, Moment, choices, judge, moments, review, weigh
from bot.ai.values import Value
from bot.game import match as matches
from bot.game import record
from bot.game.dealing import Deal
from bot.game.rules import Rules
from bot.game.view import remembering, view
from tests.support.club import quick_evaluator
from tests.support.effort import effort
from tests.support.matches import after, at_random, dealt, positions


def played(rules, seed, choose=at_random):
    *_, last = positions(rules, Random(seed), choose)
    return last


def test_leaving_a_trick_to_the_opponents_is_a_mistake_and_taking_it_is_not():
    match = after(dealt("3H", "4H", "KH", "AH 2H 5H AS KS QS AC"), "S 3H 4H KH")
    seen = view(match, 3)
    found = judge(Moment(seen, "2H"), levels.evaluator())
    assert (found.play, found.seat, found.other, found.fault) == (3, 3, "AH", "missed-trick")
    assert found.gain < -0.5  # The kot is gone.
    assert judge(Moment(seen, "AH"), levels.evaluator()).gain > 0


def far_behind():
    """Seat 0 has six trumps and no heart, and its partner's ace is taking the fourth trick."""
    hands = (
        "AS QS TS 9S 4S 2S 2D 3D 4D 5D 2C 3C 4C",
        "AC KC QC 2H",
        "5C 6C 7C AH",
        "8C 9C TC 3H",
    )
    return after(dealt(*hands, hakem=1), "S AC 5C 8C 2C KC 6C 9C 3C QC 7C TC 4C 2H AH 3H")


def test_the_ace_of_trumps_on_a_partners_trick_is_named_with_the_trick_that_it_cost():
    found = judge(Moment(view(far_behind(), 0), "AS"), levels.evaluator())
    assert (found.other, found.fault, found.taker) == ("2D", "overtook", "AS")
    assert found.tricks < -0.5


@pytest.mark.parametrize(
    ("chance", "ends_now", "named"), [(0, False, True), (1, False, True), (0, True, False)]
)
def test_a_wasted_card_is_named_though_no_mark_hangs_on_it(chance, ends_now, named):
    seen = view(after(dealt("AH", "KH 9H 2H", "", ""), "S AH"), 1)

    def tricks_alone(seen, moves, rng, effort, evenly=False):
        tricks = {move: float(move != "9H") for move in moves}
        return {m: Value(0, 0, 0, chance, tricks[m], ends_now=ends_now) for m in moves}

    verdict = weigh(Moment(seen, "9H"), tricks_alone)
    assert bool(verdict.finding) == named == (verdict.accuracy < 0.2)


@pytest.mark.parametrize(("chance", "named"), [(0.1, True), (1, False)])
def test_a_lead_that_gives_up_a_trick_is_excused_only_if_the_hand_is_being_won(chance, named):
    seen = view(after(dealt("AH 2C", "", "", ""), "S"), 0)

    def tricks_alone(seen, moves, rng, effort, evenly=False):
        return {move: Value(0, 0, 0, chance, float(move != "2C")) for move in moves}

    assert bool(judge(Moment(seen, "2C"), tricks_alone)) == named


def test_the_call_is_judged_from_the_first_five_cards(hokm_here):
    match = matches.apply(after(dealt("AS KS QS JS 2H", "", "", ""), "H"), 0, "concede-hand")
    [call] = choices(match, 0)
    assert (call.play, call.view.hand) == (CALL, ("AS", "KS", "QS", "JS", "2H"))
    assert judge(call, quick_evaluator()).fault == "call-shorter"
    line = json.loads(hokm_here("review", stdin=json.dumps(record.record(match)))[1])
    assert (line["call"]["call"], line["call"]["better"], line["mistakes"]) == ("H", "S", [])


def test_a_revoke_is_the_mistake_of_its_hand():
    match = after(dealt("3H", "AH AS KS QS 2C", "", "", revoke="forfeit"), "S 3H 2C")
    last = review(match, 0, quick_evaluator()).mistakes[-1]
    assert (last.card, last.fault, last.chance) == ("2C", "revoke", 0) and last.gain < -2


def test_wasting_a_higher_card_is_never_called_better_nor_praised():
    seen = view(after(dealt("AH", "KH 9H 2H", "", ""), "S AH"), 1)

    def quirky(seen, moves, rng, effort, evenly=False):
        return {move: Value(move == "9H", 0, 0, 0) for move in moves}

    assert judge(Moment(seen, "2H"), quirky) is judge(Moment(seen, "9H"), quirky) is None


def test_a_revoke_is_never_praised():
    seen = view(after(dealt("3H", "AH 2C", "", "", revoke="forfeit"), "S 3H"), 1)

    def hopeless(seen, moves, rng, effort, evenly=False):
        return dict.fromkeys(moves, Value(-7, 0, 0, 0))

    assert judge(Moment(seen, "2C"), hopeless) is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"conceded_by": 99}, "conceded_by"),
        ({"plays": ["concede-hand"]}, "must be cards"),
        ({"plays": []}, "stop before its end"),
        ({"hakem": 4}, "is not a seat"),
        ({"thrown_in": {"hands": []}}, "is not the pack"),
    ],
)
def test_a_hand_that_could_not_have_been_played_is_refused(change, cause):
    data = record.record(played(Rules(points=1), 0))
    data["hands"][0] |= change
    with pytest.raises(ValueError, match=cause):
        read_record(data)


def test_so_is_a_record_of_another_format_or_whose_hands_do_not_follow():
    data = record.record(played(Rules(points=5), 0))
    first, second, *_ = data["hands"]
    for change, cause in (
        ({"format": 2}, "only 1 is read"),
        ({"hands": []}, "not 0"),
        ({"hands": [first, second | {"hakem": (second["hakem"] + 1) % 4}]}, "should be seat"),
        ({"hands": [first], "unfinished": second | {"plays": ["XX"]}}, "in hand 1"),
    ):
        with pytest.raises(ValueError, match=cause):
            read_record(data | change)


def test_of_an_ace_and_its_king_the_ace_is_called_the_better_lead():
    seen = view(after(dealt("AH KH 2C", "", "", ""), "S"), 0)

    def hearts_are_best(seen, moves, rng, effort, evenly=False):
        return {move: Value(move in ("AH", "KH"), 0, 0, 0) for move in moves}

    assert judge(Moment(seen, "2C"), hearts_are_best).other == "AH"


def test_a_hand_in_play_is_not_reviewed():
    with pytest.raises(ValueError, match="only once it is over"):
        review(after(dealt("3H", "", "", ""), "S 3H"), 0, quick_evaluator())


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_each_card_is_judged_from_the_view_that_its_player_had(players):
    states = list(positions(Rules(players, points=3), Random(1), normal.choose))
    had = [
        remembering(match, match.hand.turn)
        for match in states
        if len(match.hands) == 2 and match.hand.phase == "play"
    ]
    assert [moment.view for moment in moments(states[-1], 1)] == had


def test_rearranging_cards_that_a_player_never_saw_changes_nothing_said_of_them():
    for seed in count():
        match = played(Rules(points=1), seed)
        if swaps := [
            (a, b) for a in match.hand.held[1] for b in match.hand.held[2] if a[1] == b[1]
        ]:
            break
    hand, hands = match.hand, [list(held) for held in match.hand.deal.hands]
    one, other = swaps[0]
    hands[1][hands[1].index(one)], hands[2][hands[2].index(other)] = other, one
    again = matches.begin(match.rules, 0, Deal(tuple(map(tuple, hands))))
    again = after(again, " ".join([hand.trump, *hand.plays]))

    def said(match):
        return [m for m in review(match, 0, quick_evaluator()).mistakes if m.seat in (0, 3)]

    assert again.hand.deal != hand.deal
    assert said(match) == said(again) != []


def test_the_command_gives_a_line_a_hand_and_names_a_bad_record(hokm_here, tmp_path):
    match = after(dealt("3H", "AH AS KS QS 2C", "", "", revoke="forfeit", points=3), "S 3H 2C")
    good = json.dumps({"format": 1, "id": 12} | record.record(match))
    (tmp_path / "matches").write_text(f"{good}\n\n[]\n{good}\n")
    code, out, errors = hokm_here("review", "matches", "--seed", "3")
    first, second = map(json.loads, out.splitlines())
    assert first == second and (first["id"], first["hand"]) == (12, 0) and first["mistakes"]
    for mistake in first["mistakes"]:
        assert list(mistake) == ["play", "seat", "card", "better", "cost", "tricks"]
        assert match.hand.plays[mistake["play"]] == mistake["card"]
    assert first["accuracy"][1:] == [0, None, None] and first["mistakes"][-1]["cost"] > 2
    assert code == 1 and errors.startswith("Line 3 was skipped: it is not a match record")


@pytest.mark.parametrize(
    ("encoding", "saved"),
    [
        ("utf-8", lambda one: json.dumps(one, indent=2) + "\n" + json.dumps(one, indent=2)),
        ("utf-8-sig", lambda one: json.dumps([one, one], indent=4).replace("\n", "\r\n")),
        ("utf-8", lambda one: f"[{json.dumps(one)},\n{json.dumps(one, indent=0)}]"),
        ("utf-16", lambda one: f"{json.dumps(one)}\r\n" * 2),
    ],
)
def test_the_command_reads_records_as_people_save_them(hokm_here, tmp_path, encoding, saved):
    match = after(dealt("3H", "AH AS KS QS 2C", "", "", revoke="forfeit", points=3), "S 3H 2C")
    one = {"format": 1, "id": 12, "seats": [{"name": 'a "} ['}]} | record.record(match)
    (tmp_path / "saved").write_bytes(saved(one).encode(encoding))
    (tmp_path / "clean").write_text(f"{json.dumps(one)}\n" * 2)
    assert hokm_here("review", "saved") == hokm_here("review", "clean")

    (tmp_path / "cut").write_bytes(json.dumps(one, indent=2)[:-200].encode(encoding))
    (tmp_path / "other").write_bytes(("name,score\n" * 50).encode(encoding))
    for name in ("cut", "other"):
        code, _, errors = hokm_here("review", name)
        assert code == 1 and len(errors.splitlines()) == 1 and "not JSON" in errors


def test_a_spoiled_record_is_read_or_refused_with_its_cause():
    rng, refused = Random(0), 0
    odd = [None, True, -1, 9, 10**30, "", "AS", "XX", "keep", "concede-match", [], {}, [[]], 1.5]
    rules = [Rules(players, points=3, redeal=True) for players in (2, 3, 4)]
    records = [json.dumps(record.record(played(each, 1))) for each in rules]
    for _ in range(tries := effort(80, 300)):
        data = node = json.loads(rng.choice(records))
        while True:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key]) or rng.random() < 0.2:
                break
            node = node[key]
        if rng.random() < 0.3:
            del node[key]
        else:
            node[key] = rng.choice(odd)
        try:
            match = read_record(data)
        except ValueError as error:
            refused += 1
            assert 10 < len(str(error)) < 200
        else:
            assert all(list(moments(match, index)) for index in range(len(match.hands)))
    assert tries / 4 < refused < tries


def test_the_engine_adds_values_when_asked():
    seen = view(after(dealt("3H", "4H", "KH", "AH 2H"), "S 3H 4H KH"), 3)
    question = engine.write_question(seen)
    lines = [json.dumps(question | more) for more in ({}, {"evaluate": True}, {"evaluate": 1})]
    answers = engine.serve(lines, normal.choose, 0, quick_evaluator())
    plain, valued, bad = map(json.loads, answers)
    assert list(plain) == ["move"] and bad == {"error": "evaluate must be true or false"}
    assert list(valued["values"]) == list(valued["errors"]) == seen.moves
    assert valued["values"]["AH"] > valued["values"]["2H"]
