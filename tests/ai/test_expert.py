"""The search's values, and that the expert is strong, reads the table and can be read."""

from dataclasses import replace
from itertools import permutations
from random import Random
from statistics import fmean, stdev

import pytest

from bot.ai import arena, easy, greedy, normal
from bot.ai.manners import expected_lead
from bot.ai.position import Position
from bot.game.cards import SUITS, cards, suit_of
from bot.game.hand import Phase
from bot.game.rules import Rules
from bot.game.view import remembering, view
from tests.support.matches import after, at_random, dealt, positions

np = pytest.importorskip("numpy")
pytest.importorskip("numba")
from bot.ai.expert import fast, habits, player, policy  # noqa: E402
from bot.ai.expert.chain import Chain  # noqa: E402
from bot.ai.expert.race import Budget, race  # noqa: E402

pytestmark = pytest.mark.expert


def turn(match):
    return view(match, match.hand.turn)


def sure_winner(match):
    """Of the last player's two cards, the one that wins the hand wherever the others' lie, if the
    other loses it where they do lie."""
    hand, seat = match.hand, match.hand.turn

    def wins(held, card):
        tried = after(replace(match, hands=(replace(hand, held=held),)), card)
        while tried.hand.result is None:
            tried = after(tried, turn(tried).moves[0])
        return tried.hand.result.winner == seat % 2

    rest = [held for other, held in enumerate(hand.held) if other != seat]
    deals = [(*some[:seat], hand.held[seat], *some[seat:]) for some in permutations(rest)]
    for card, other in permutations(hand.held[seat]):
        if all(wins(held, card) for held in deals) and not wins(hand.held, other):
            return card
    return None


def test_in_endings_with_a_known_best_card_it_is_played():
    endings = 0
    for seed in range(40):
        for match in positions(Rules(), Random(seed), at_random):
            last_of_the_twelfth = len(match.hand.plays) == 47 and len(turn(match).moves) == 2
            if last_of_the_twelfth and (card := sure_winner(match)):
                assert player.choose(turn(match), Random(0), effort=0) == card
                endings += 1
    assert endings >= 5


def test_the_seventh_trick_is_taken_and_not_left():
    hands = ("AS KS QS JS TS 9S 2H", "3H", "4H", "AH 5H")
    match = after(dealt(*hands), "S")
    for card in cards("AS KS QS JS TS 9S"):
        match = after(match, card)
        for _ in range(3):
            match = after(match, min(turn(match).moves, key=Position(turn(match)).cost))
    match = after(match, "2H")
    for _ in range(2):
        match = after(match, min(turn(match).moves, key=Position(turn(match)).cost))
    values = player.evaluate(turn(match))
    low = min(values, key=Position(turn(match)).cost)
    assert (values[low].marks, values[low].chance) == (-2, 0) and values["AH"].marks > -1.01


@pytest.mark.slow
def test_the_expert_beats_normal_over_seeded_deals(monkeypatch):
    def hurried(seen, rng):
        return player.choose(seen, rng, effort=0)

    monkeypatch.setattr(arena, "_team", {"expert": [hurried], "normal": [normal.choose]}.get)
    results = arena.play_deals(("expert", "normal"), Rules(), deals=40, seed=7, jobs=1)
    assert fmean(result.won for result in results) >= 0.56


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_every_legal_move_of_every_phase_has_a_value(players):
    rules, phases = Rules(players, points=1, no_trump=True, redeal=True), set()
    for match in list(positions(rules, Random(players), normal.choose))[:-1:3]:
        if match.hand.turn is not None:
            phases.add((seen := turn(match)).phase)
            values = player.evaluate(seen, effort=0)
            assert list(values) == seen.moves
            assert all(abs(v.marks) <= 1 and 0 <= v.chance <= 1 for v in values.values())
            assert all(v.error >= v.gap_error >= 0 for v in values.values())
    assert phases >= {Phase.CALL, Phase.PLAY} and (Phase.DRAW in phases) == (players == 2)


def test_an_illegal_move_has_no_value():
    with pytest.raises(ValueError, match="only a legal move"):
        player.evaluate(turn(after(dealt("AH", "KH", "", ""), "S")), ["KH"])


def test_the_stated_error_is_about_the_spread_between_searches():
    seen = turn(list(positions(Rules(), Random(3), normal.choose))[13])
    card = seen.moves[0]
    values = [
        player.evaluate(seen, [card], Random(seed), 0.3, evenly=True)[card] for seed in range(25)
    ]
    spread = stdev(value.marks for value in values)
    assert 0.6 < fmean(value.error for value in values) / spread < 1.4


def test_the_draw_keeps_an_ace_and_passes_a_three():
    match = after(dealt("KS QS 2H 2C 2D", "4H 4C 4D 5H 5C"), "S 2H 2C 2D 4H 4C")
    for offered, move in (("AS", "keep"), ("3D", "pass")):
        values = player.evaluate(replace(turn(match), offered=offered), effort=0.2)
        assert max(values, key=lambda each: values[each].marks) == move
    values = player.evaluate(turn(after(dealt("AS KS 2H AC AD", ""), "S")), effort=0.2)
    assert values["2H"].marks > values["AS"].marks


def test_a_hopeless_five_is_thrown_in():
    seen = turn(dealt("2S 3H 4C 5D 2H", "", "", "", redeal=True))
    assert player.choose(seen, Random(0), effort=0.2) == "redeal"


def test_the_effort_goes_to_the_close_choice():
    worth, met, noise = {"a": 0.5, "b": 0.499, "c": 0.0}, {}, np.random.default_rng(0)

    def trial(moves, deals):
        met.update({move: met.get(move, 0) + deals for move in moves})
        return np.array([noise.normal(worth[move], 0.5, deals) for move in moves])

    values = race(list(worth), trial, Budget(10_000, 0, 1))
    assert met["a"] == met["b"] > 10 * met["c"] and sum(met.values()) <= 10_000
    assert values["c"].marks == pytest.approx(0, abs=0.15)


def test_a_move_that_dropped_out_stays_behind_a_winner_that_began_badly():
    noise, rounds = np.random.default_rng(0), []

    def trial(moves, deals):
        rounds.append(moves)
        late = noise.normal(0.5 if rounds[1:] else -0.2, 3, deals)
        payoffs = {"early": np.zeros(deals), "worse": np.full(deals, -0.01), "late": late}
        return np.array([payoffs[move] for move in moves])

    values = race(["early", "worse", "late"], trial, Budget(20_000, 0, 1))
    assert rounds[1] == ["early", "late"]
    assert values["late"].marks > values["early"].marks > values["worse"].marks


def test_styles_are_learned_over_a_match():
    table = [normal.choose, greedy.choose, normal.choose, easy.choose]
    played = positions(Rules(), Random(1), lambda seen, rng: table[seen.seat](seen, rng))
    sixth_hand = next(match for match in played if len(match.hands) == 6)
    leanings = habits.leanings(remembering(sixth_hand, 0))
    assert [policy.STYLES[style] for style in leanings.argmax(axis=1)[1:]] == [
        "greedy", "normal", "easy",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("own", "moves", "equal", "lead"),
    [
        ("AH 4H 2C 3D", "S 5H 6H AH 7H", "2C 4H 3D", "4H"),
        ("AS 4S 2C 3D", "S 5S 6S AS 7S", "2C 4S 3D", "4S"),
        ("AH AC KC 3D", "S 5H 6H AH 7H", "3D KC", "AC"),
        ("AH AC 2C 3D", "S 5H 6H AH 7H", "2C 3D", "3D"),
        ("AH AC 2C 3D", "S 5H 6H AH 7H", "2C", None),
    ],
    ids=["partner's suit", "hakem's trumps", "side ace", "not under an ace", "nothing as good"],
)
def test_of_equal_leads_the_one_that_a_partner_expects(own, moves, equal, lead):
    first, second, _, fourth = moves.split()[1:]
    seen = turn(after(dealt(first, second, own, f"{fourth} AD"), moves))
    assert expected_lead(Position(seen), list(cards(equal))) == lead


def test_the_expert_mostly_returns_its_partners_suit_and_normal_returns_trumps():
    own = "AH 7H 4H 9C 6C 3C 9D 6D 3D 8S 5S 2S 2C"
    seen = turn(after(dealt("5H", "6H", own, "8H"), "S 5H 6H AH 8H"))
    leads = [player.choose(seen, Random(seed), effort=0.1) for seed in range(10)]
    assert sum(suit_of(lead) == "H" for lead in leads) >= 7
    seen = turn(after(dealt("4S", "6S", own, "7S"), "S 4S 6S 8S 7S"))
    assert suit_of(normal.choose(seen)) == "S"


@pytest.mark.slow
def test_self_play_and_imitation_learn_from_nothing():
    from bot.ai.expert import features
    from bot.ai.expert.encoding import Encoder, give
    from bot.ai.expert.training import climbing, imitation, self_play

    def plays(weights, match):
        hand, encoder = match.hand, Encoder(match.rules, "S")
        state, named = encoder.first_lead(0, (0, 0)), {}
        for seat, held in enumerate(hand.received):
            named |= {encoder.code(card): card for card in held}
            give(state, seat, list(named)[-13:])
        for card in hand.plays:
            fast.play(state, next(code for code in named if named[code] == card))
        return named[policy.best_card(state, weights, features.empty_rows())]

    leading = after(dealt("AS 2H 3H 4H 5H 6H 7H KH 2C 3C AC 2D 3D", "", "", ""), "S")
    assert plays(imitation.learn(4, hands=150)["greedy"], leading) == "KH"
    last = after(dealt("5H", "3H", "KH", "AH 2H"), "S 5H 3H KH")
    for seed in (0, 1):
        assert plays(self_play.learn(4, 2000, climbing.untrained(1), seed), last) == "AH"


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_every_deal_drawn_could_be_the_real_one(players):
    rng = Random(players)
    for match in list(positions(Rules(players, points=1), rng, at_random))[::3]:
        if match.hand.phase is not Phase.PLAY:
            continue
        seen, real = turn(match), match.hand.held + match.hand.discarded
        for state in Chain(seen, habits.leanings(seen), rng).draw(5):
            hands = state[fast.HANDS :].reshape(-1, 4).tolist()
            for seat, suits in enumerate(hands[: 4 if players == 2 else players]):
                assert sum(mask.bit_count() for mask in suits) == len(real[seat])
            for seat, voids in enumerate(Position(seen).voids):
                assert not any(hands[seat][SUITS.index(suit)] for suit in voids)
