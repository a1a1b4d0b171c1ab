"""What every computer player must do, and must not."""

from dataclasses import replace
from random import Random

import pytest

from bot.ai import easy, greedy, normal
from bot.ai.position import Position
from bot.game.cards import beats, of_suit, strength, suit_of
from bot.game.hand import Phase
from bot.game.rules import Rules
from bot.game.view import view
from tests.support.effort import effort
from tests.support.matches import after, dealt, positions

VARIANTS = [
    Rules(players=2, points=3, no_trump=True, redeal=True),
    Rules(players=3, points=3, all_tricks=True),
    Rules(points=5, no_trump=True, redeal=True, bam=True),
    Rules(players=6, points=3, no_trump=True),
]
NO_HEARTS = "2S 9S AS 2C 3C 4C 5C KC 2D 3D 4D 5D AD"


def expert(seen, rng):
    from bot.ai.expert.player import choose

    return choose(seen, rng, effort=0)


EXPERT = pytest.param(expert, marks=pytest.mark.expert)


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: f"{rules.players} players")
@pytest.mark.parametrize("choose", [easy.choose, greedy.choose, normal.choose])
def test_every_simple_level_finishes_every_variant(rules, choose):
    *_, last = positions(rules, Random(1), choose)
    assert last.winner is not None


@pytest.mark.parametrize("choose", [easy.choose, normal.choose, EXPERT])
def test_every_level_plays_on_until_a_lead_is_unbeatable(choose):
    *_, last = positions(Rules(3, points=1, three_ending="unbeatable"), Random(1), choose)
    assert last.winner is not None


@pytest.mark.parametrize("choose", [normal.choose, EXPERT])
@pytest.mark.parametrize(
    ("hands", "moves", "good"),
    [
        (("AS KS 9S 2H 3D", "", "", ""), "", "S"),
        (("AH", "3H", NO_HEARTS, "4H"), "S AH 3H", "2C 2D"),
        (("5H", "QH", "3H", "AH 4H KH"), "S 5H QH 3H", "4H"),
        (("5H", "QH", "3H", NO_HEARTS), "S 5H QH 3H", "2C 2D"),
        (("AH", "KH QH 2H", "", ""), "S AH", "2H"),
        (("2H", "3H 4H AH", "", ""), "nars 2H", "AH"),
    ],
    ids=["call", "partner's ace", "last seat", "no need to trump", "lost trick", "nars"],
)
def test_plays_that_a_partner_expects(choose, hands, moves, good):
    match = after(dealt(*hands, no_trump="nars" in moves), moves)
    seen = view(match, match.hand.turn)
    if good == "4H":  # Whichever heart is lowest.
        good = min(of_suit(seen.hand, "H"), key=lambda card: strength(card, "S"))
    assert choose(seen, Random(0)) in good.split()


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: f"{rules.players} players")
@pytest.mark.parametrize("choose", [normal.choose, EXPERT])
def test_a_match_ends_with_no_play_that_partners_complain_of(rules, choose):
    def watched(seen, rng):
        card = choose(seen, rng)
        if seen.phase is Phase.PLAY and seen.trick:
            trump, position = seen.trump, Position(seen)
            winners = [other for other in seen.moves if beats(other, position.best, trump)]
            cheaper = [o for o in of_suit(seen.moves, suit_of(card)) if beats(card, o, trump)]
            sure = position.is_last or (
                suit_of(position.best) == trump and position.is_master(position.best)
            )
            if card not in winners:
                assert not cheaper, "fed a high card to a trick that it does not take"
            elif position.partner_winning and sure:
                assert len(winners) == len(seen.moves), "took the partner's trick"
            if card in winners and position.is_last:
                assert not set(cheaper) & set(winners), "won dearly"
        return card

    if choose is expert:
        rules = replace(rules, points=effort(1, 3))
    for seed in range(1 if choose is expert else 3):
        *_, last = positions(rules, Random(seed), watched)
        assert last.winner is not None


@pytest.mark.expert
@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: f"{rules.players} players")
def test_rearranging_the_hidden_cards_never_changes_a_decision(rules):
    rng, rearranged = Random(2), 0
    played = list(positions(rules, rng, normal.choose))
    for match in played[:: len(played) // effort(10, 20)]:
        hand, seat = match.hand, match.hand.turn
        if seat is None:
            continue
        hidden = [card for other, held in enumerate(hand.held) if other != seat for card in held]
        cut = len(hand.deal.stock) - max(0, len(hand.stock) - 1)
        hidden += hand.deal.stock[cut:]
        rng.shuffle(hidden)
        held = tuple(
            cards if other == seat else tuple(hidden.pop() for _ in cards)
            for other, cards in enumerate(hand.held)
        )
        deal = replace(hand.deal, stock=(*hand.deal.stock[:cut], *hidden))
        other = replace(match, hands=(*match.hands[:-1], replace(hand, held=held, deal=deal)))
        rearranged += other != match
        for choose in (easy.choose, normal.choose, expert):
            assert choose(view(match, seat), Random(5)) == choose(view(other, seat), Random(5))
    assert rearranged > 5


def test_normal_calls_no_trump_on_five_top_cards():
    assert normal.choose(view(dealt("AS AH AC AD KS", "", "", "", no_trump=True), 0)) == "sars"


@pytest.mark.parametrize(
    ("hands", "moves", "card"),
    [
        (("AS 2H 3H 4H 5H 6H 7H KH 2C 3C AC 2D 3D", "", "", ""), "S", "KH"),
        (("5H", "AH QH 2H", "", ""), "S 5H", None),
        (("AH", "3H", NO_HEARTS, ""), "S AH 3H", "2C 2D"),
        (("AH", NO_HEARTS, "", ""), "S AH", "2S"),
    ],
    ids=["top of the longest", "cheapest winner", "partner is winning", "trumps last"],
)
def test_the_greedy_player_is_the_published_one(hands, moves, card):
    match = after(dealt(*hands), moves)
    seen = view(match, match.hand.turn)
    card = card or min((c for c in seen.moves if beats(c, "5H", "S")), key=Position(seen).cost)
    assert greedy.choose(seen, Random(0)) in card.split()
