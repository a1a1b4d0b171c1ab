"""Whatever is sent to the engine, or to the arena by an engine, gets one short answer."""

import asyncio
import json
import shlex
import sys
from functools import cache
from random import Random

import pytest

from bot import cli
from bot.ai import arena, engine, levels, normal
from bot.game.cards import PACK
from bot.game.hand import Phase
from bot.game.rules import Rules
from bot.game.view import view
from tests.support.effort import effort
from tests.support.matches import at_random, positions
from tests.support.process import HOKM

LONGEST_LINE = 1_000_000
LONGEST_ERROR = 250
CALL = {"seat": 0, "hakem": 0, "trump": None, "hand": ["AS", "KS", "9S", "2H", "3D"]}
LEAD = CALL | {"trump": "S", "hand": [*PACK[:6], *PACK[13:20]]}
TWO = {"rules": {"players": 2}}
DRAW = CALL | TWO | {"trump": "S", "hand": ["AS", "KS"], "offered": "QS"}
LONG = "x" * 5000
JUNK = [
    *(None, True, False, 0, 1, -1, 2, 3, 6, 1.0, 10**400, float("nan"), float("inf")),
    *("", "S", "nars", "AS", "\0", "\ud800", LONG, [], [[]], [LONG], ["AS"] * 99, {}, {LONG: 1}),
    *([0, 0], [6, 6, 6], [10**400, 0], {"players": []}, {"bam": LONG}, [{"AS": 1}]),
]
TABLES = [
    Rules(players, points=1, **house)
    for players in (2, 3, 4, 6)
    for house in (
        {"redeal": True, "bam": True, "revoke": "forfeit"},
        {"no_trump": True, "all_tricks": True, "three_ending": "unbeatable"},
    )
]


def ask(question, choose=normal.choose):
    line = question if isinstance(question, str) else json.dumps(question)
    [answer] = engine.serve([line], choose, seed=0)
    return json.loads(answer)


@cache
def real_views(rules):
    played = positions(rules, Random(1), at_random)
    return [view(match, match.hand.turn) for match in played if match.hand.turn is not None]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (LEAD | {"discarded": ["2D"]}, "discarded is for two players"),
        (LEAD | {"offered": "2D"}, "offered is for"),
        (LEAD | TWO | {"offered": "2D"}, "offered is for"),
        (CALL | TWO | {"offered": "2D"}, "offered is for"),
        (CALL | TWO | {"discarded": ["2D"]}, "at most 0"),
        (LEAD | TWO | {"discarded": PACK[-15:]}, "at most 14"),
        (DRAW | {"discarded": PACK[-4:]}, "at most 3"),
        (DRAW | {"seat": 1}, "at least 3"),
        (LEAD | {"score": [10**400, 0]}, "score must"),
        (LEAD | {"hand": [LONG]}, "not a card"),
        (LEAD | {"rules": {LONG: 1}}, "not a rule"),
        (LEAD | {"rules": {"players": [[LONG] * 9] * 9}}, "players cannot be"),
        ('{"seat": ' + "9" * 5000 + "}", "too many digits"),
        ("[" * 5000, "nested too deeply"),
        ("[]", "a JSON object"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_an_impossible_question_is_told_its_fault_briefly(question, cause):
    error = ask(question)["error"]
    assert cause in error
    assert len(error) < LONGEST_ERROR


def test_cards_that_nobody_can_hold_are_named():
    plays = ["2S", "2D", "3D", "4D"]
    question = LEAD | {"hand": LEAD["hand"][1:], "plays": plays}
    assert "nobody can hold the unseen cards of S" in ask(question)["error"]


def test_a_seat_cannot_play_a_suit_that_it_has_shown_out_of():
    plays = ["AS", "2D", "KS", "QS", "JS", "TS", "9S", "8S"]
    question = LEAD | {"hand": LEAD["hand"][2:], "plays": plays}
    assert ask(question) == {"error": "seat 1 played TS after failing to follow that suit"}


@pytest.mark.parametrize("rules", TABLES)
def test_every_real_position_is_answered_even_with_its_discards_left_out(rules):
    for seen in real_views(rules):
        question = engine.write_question(seen)
        assert ask(question)["move"] in seen.moves
        if seen.phase is not Phase.DISCARD:
            assert ask(question | {"discarded": []})["move"] in seen.moves


def mutated(seen, rng):
    """A real question with one thing changed: mostly its cards, to get past the first checks."""
    question = {"discarded": []} | engine.write_question(seen)
    piles = [question[key] for key in ("hand", "plays", "discarded")]
    unseen = [card for card in PACK if not any(card in pile for pile in piles)]
    source = rng.choice([pile for pile in (*piles, unseen) if pile])
    target = rng.choice(piles)
    here, there = rng.randrange(len(source)), rng.randrange(len(target) or 1)
    match rng.randrange(8):
        case 0:
            question[rng.choice([*question, "offered", "redealt"])] = rng.choice(JUNK)
        case 1:
            question["rules"][rng.choice(list(question["rules"]))] = rng.choice(JUNK)
        case 2:
            del question[rng.choice(list(question))]
        case 3:
            line = json.dumps(question)
            cut = rng.randrange(len(line))
            return line[:cut] + rng.choice('{["\\,9e-\0') + line[cut + rng.randrange(3) :]
        case 4:
            target += source[here:]
        case _ if target:
            source[here], target[there] = target[there], source[here]
        case _:
            target.append(source[here])
    return json.dumps(question)


@pytest.mark.parametrize(
    "level",
    [
        pytest.param(each, marks=[pytest.mark.expert] * (each == "expert"))
        for each in levels.PLAYERS
    ],
)
def test_a_mutated_question_gets_a_legal_move_or_a_short_error(level):
    player, rng, moves = levels.player(level), Random(level), 0

    def choose(seen, rng):
        move = player(seen, rng, effort=0) if level == "expert" else player(seen, rng)
        assert move in seen.moves
        return move

    for rules in TABLES:
        for phase in sorted({seen.phase for seen in real_views(rules)}):
            views = [seen for seen in real_views(rules) if seen.phase is phase]
            for _ in range(effort(5, 15) * (4 if phase is Phase.PLAY else 1)):
                answer = ask(mutated(rng.choice(views), rng), choose)
                assert len(answer.get("error", "")) < LONGEST_ERROR
                moves += "move" in answer
    assert moves > effort(20, 60)


async def test_a_long_line_is_refused_before_it_ends_and_the_next_is_answered():
    pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
    process = await asyncio.create_subprocess_exec(*HOKM, "engine", "--level", "normal", **pipes)
    question = json.dumps(CALL).encode()
    try:
        process.stdin.write(b" " * (LONGEST_LINE + 1))
        refusal = await asyncio.wait_for(process.stdout.readline(), 30)
    finally:
        lines = [b"x" * 3 * LONGEST_LINE, question.ljust(LONGEST_LINE), b"\xff", question]
        rest, _ = await process.communicate(b"\n".join(lines))
    assert json.loads(refusal) == {"error": "the line is longer than 1,000,000 bytes"}
    assert [json.loads(line).get("move") for line in rest.splitlines()] == ["S", None, "S"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (f"b'x' * {LONGEST_LINE + 1}", "longer than 1,000,000 bytes"),
        (r"b'\xff\n'", "instead of giving a move"),
        (r"b'[' * 5000 + b'\n'", "instead of giving a move"),
        (r"""b'{"move": "%s"}\n' % (b'x' * 5000)""", "not a legal move"),
        (r"""b'{"move": "S", "cpu": NaN}\n'""", "cpu"),
        (r"""b'{"move": "S", "cpu": -1}\n'""", "cpu"),
        (r"""b'{"move": "S", "cpu": %d}\n' % 10**400""", "cpu"),
    ],
)
def test_the_arena_names_a_bad_answer_briefly(answer, cause):
    program = f"import sys; input(); sys.stdout.buffer.write({answer})"
    command = shlex.join([sys.executable, "-S", "-c", program])
    for number in range(2):  # A worker goes on to its next deal, and must not ask again.
        with pytest.raises(arena.ArenaError) as raised:
            arena.play_deal((command, command), Rules(), seed=0, number=number)
        said = str(raised.value).replace(repr(command), "")
        assert cause in said
        assert len(said) < LONGEST_ERROR


@pytest.mark.parametrize(
    "rules",
    ["[" * 5000, json.dumps({LONG: 1}), json.dumps({"bam": LONG}), "9" * 5000, "NaN"],
    ids=lambda rules: rules[:9],
)
def test_the_arena_refuses_bad_rules_briefly(rules, capsys):
    with pytest.raises(SystemExit):
        cli.main(["arena", "easy", "easy", "--rules", rules])
    refusal = capsys.readouterr().err.splitlines()[-1]
    assert "--rules: give the rules as a JSON object" in refusal
    assert len(refusal) < LONGEST_ERROR


def test_the_arena_gives_up_on_an_engine_that_hangs():
    command = shlex.join([sys.executable, "-S", "-c", "import sys; sys.stdin.read()"])
    with pytest.raises(arena.ArenaError, match=r"gave no move in .* raise --patience"):
        arena.play_deal((command, "easy"), Rules(), seed=0, number=0, patience=0.01)
