import asyncio
import json
import shlex
import threading
from random import Random

import pytest

from bot.ai import arena, engine, normal
from bot.ai.thinker import Thinker
from bot.game.rules import Rules
from bot.game.view import view
from tests.support.matches import dealt, positions
from tests.support.process import HOKM

HAND = ["KH", "4S", "9S", "2H", "3H", "2C", "3C", "4C", "5C", "2D", "3D", "4D", "5D"]
QUESTION = {
    "rules": {"players": 4},
    "seat": 1,
    "hakem": 0,
    "trump": "S",
    "hand": HAND,
    "plays": ["AS"],
    "score": [0, 0],
}


def ask(question):
    [answer] = engine.serve([json.dumps(question)], normal.choose, seed=0)
    return json.loads(answer)


@pytest.mark.parametrize(
    "level", ["easy", "normal", pytest.param("expert", marks=pytest.mark.expert)]
)
def test_the_engine_answers_line_by_line_and_outlives_a_bad_one(hokm_here, level):
    lines = f"{{nonsense\n{json.dumps(QUESTION)}\r\n"
    code, out, _ = hokm_here("engine", "--level", level, stdin=lines)
    bad, good = map(json.loads, out.splitlines())
    assert (code, list(bad), good) == (0, ["error"], {"move": "4S"})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seat": 2}, "seat 1's turn"),
        ({"seat": "1"}, "seat must be"),
        ({"hand": HAND[:5]}, "13 cards"),
        ({"hand": ["AS", *HAND[1:]]}, "AS appears more often"),
        ({"hand": [["x"]]}, "not a card"),
        ({"plays": "AS"}, "list of cards"),
        ({"trump": "nars"}, "trump must be"),
        ({"trump": None}, "named by the hakem"),
        ({"score": [1]}, "score must"),
        ({"rules": {"players": 5}}, "players cannot be 5"),
        ({"rules": {"three_ending": "eight"}}, "use one of seven, unbeatable"),
        ({"rules": []}, "rules must be"),
    ],
)
def test_a_bad_question_is_told_its_fault(change, cause):
    assert cause in ask(QUESTION | change)["error"]


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_a_question_carries_all_that_a_player_uses(players):
    rules = Rules(players, points=3, no_trump=True, redeal=True)
    for match in positions(rules, Random(players), normal.choose):
        if match.hand.turn is not None:
            seen = view(match, match.hand.turn)
            assert ask(engine.write_question(seen)) == {"move": normal.choose(seen)}


def test_the_engine_plays_past_seven_tricks_only_under_the_unbeatable_ending():
    played = positions(Rules(3, three_ending="unbeatable"), Random(0), normal.choose)
    views = (view(match, match.hand.turn) for match in played if match.hand.turn is not None)
    seen = next(seen for seen in views if max(seen.tricks_won) >= 7)
    question = engine.write_question(seen)
    assert ask(question) == {"move": normal.choose(seen)}
    assert ask(question | {"rules": {"players": 3}}) == {"error": "the hand is already over"}


def test_duplicate_deals_cancel_the_luck():
    results = list(arena.play_deals(("normal", "normal"), Rules(), deals=10, seed=1, jobs=1))
    assert {(result.won, result.points) for result in results} == {(0.5, 0)}


def test_the_interval():
    assert arena.interval([0, 1] * 50) == pytest.approx((0.5, 0.0985), abs=1e-4)


def test_an_outside_command_plays_as_the_same_level_does_inside(hokm_here):
    outside = shlex.join([*HOKM, "engine", "--level", "normal"])
    reports = [
        hokm_here("arena", a, "easy", "--deals", "12", "--jobs", "1")[1]
        for a in (outside, "normal")
    ]
    assert "hands won" in reports[0]
    assert reports[0].splitlines()[1:3] == reports[1].splitlines()[1:3]


def test_an_unknown_player_is_named(hokm_here):
    code, _, errors = hokm_here("arena", "genius", "easy", "--jobs", "1")
    assert code == 1
    assert "'genius' is neither a player" in errors


async def test_searches_run_off_the_loop_and_shrink_when_many_wait():
    efforts, threads, loaded = [], set(), asyncio.Event()

    def search(seen, rng, effort):
        efforts.append(effort)
        threads.add(threading.current_thread())
        return "S"

    async def load():
        loaded.set()
        return search

    thinker, seen = Thinker(load, cores=2), view(dealt("AH KH QH", "", "", ""), 0)
    assert await thinker.choose(seen, "expert") == "H"  # `normal`, while the search loads.
    await loaded.wait()
    assert await asyncio.gather(*(thinker.choose(seen, "expert") for _ in range(40))) == ["S"] * 40
    assert sorted(efforts, reverse=True) == [1] * 20 + [20 / waiting for waiting in range(21, 41)]
    assert threading.current_thread() not in threads
    await thinker.close()


async def test_every_core_searches_and_a_review_waits_for_the_tables():
    both, release, done = threading.Barrier(3), threading.Event(), []

    def search(seen, rng, effort):
        both.wait(10)
        release.wait(10)
        done.append("search")
        return "S"

    async def load():
        return search

    thinker, seen = Thinker(load, cores=2, evaluator=lambda: "review"), view(dealt("", ""), 0)
    await thinker.at_leisure(str)
    searches = asyncio.gather(*(thinker.choose(seen, "expert") for _ in range(2)))
    await asyncio.to_thread(both.wait, 10)
    review = asyncio.create_task(thinker.at_leisure(done.append))
    for _ in range(20):
        await asyncio.to_thread(str)
    release.set()
    await asyncio.gather(searches, review)
    assert done == ["search", "search", "review"]
    await thinker.close()


def test_a_standard_question_names_no_rule_that_the_first_engines_lack():
    known = {"players", "points", "partners", "all_tricks", "revoke", "no_trump", "bam", "redeal"}
    assert engine.write_question(view(dealt("", "", "", ""), 0))["rules"].keys() == known
