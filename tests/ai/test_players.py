"""What every computer player must do, and must not."""

from dataclasses import replace
from random import Random

import pytest

from bot.ai import easy, hints, normal
from bot.ai.position import Position
from bot.game.cards import beats, of_suit, strength, suit_of
from bot.game.hand import Phase
from bot.game.rules import Rules
from bot.game.view import view
from bot.locales import words_for
from tests.support.matches import after, dealt, positions

VARIANTS = [
    Rules(players=2, points=3, no_trump=True, redeal=True),
    Rules(players=3, points=3, all_tricks=True),
    Rules(points=5, no_trump=True, redeal=True, bam=True),
    Rules(players=6, points=3, no_trump=True),
]
NO_HEARTS = "2S 9S AS 2C 3C 4C 5C KC 2D 3D 4D 5D AD"


def expert(seen, rng):
    pytest.importorskip("numba")
    from bot.ai.expert.player import choose

    return choose(seen, rng, effort=0)


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: f"{rules.players} players")
@pytest.mark.parametrize("choose", [easy.choose, normal.choose, expert])
def test_every_level_finishes_every_variant(rules, choose):
    *_, last = positions(rules, Random(1), choose)
    assert last.winner is not None


@pytest.mark.parametrize("choose", [easy.choose, normal.choose, expert])
def test_every_level_plays_on_until_a_lead_is_unbeatable(choose):
    *_, last = positions(Rules(3, points=3, three_ending="unbeatable"), Random(1), choose)
    assert last.winner is not None


@pytest.mark.parametrize("choose", [normal.choose, expert])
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
@pytest.mark.parametrize("choose", [normal.choose, expert])
def test_no_play_that_partners_complain_of(rules, choose):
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

    for seed in range(3):
        list(positions(rules, Random(seed), watched))


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: f"{rules.players} players")
def test_rearranging_the_hidden_cards_never_changes_a_decision(rules):
    rng, rearranged = Random(2), 0
    for match in list(positions(rules, rng, normal.choose))[::7]:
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


def test_each_hints_reason_is_true_of_its_position():
    given = set()
    for rules, seed in [(rules, seed) for rules in VARIANTS for seed in range(12)]:
        for match in positions(rules, Random(seed), easy.choose):
            if (seat := match.hand.turn) is None:
                continue
            seen, hand = view(match, seat), match.hand
            hint = hints.hint(seen)
            given.add(hint.reason)
            assert words_for("en")(f"hint-{hint.reason}")
            assert is_true(hint.reason, hint.move, seen, hand), (hint, seen)
    assert len(given) >= 20


def is_true(reason, card, seen, hand):
    """Judged against the real hands, where the reason speaks of them."""
    trump, suit, rules = seen.trump, card[-1], seen.rules
    others = [c for seat, held in enumerate(hand.held) if seat != seen.seat for c in held]
    partners = [
        s for s in range(seen.seat % rules.sides, rules.players, rules.sides) if s != seen.seat
    ]
    best = Position(seen).best
    winners = [c for c in seen.moves if best and beats(c, best, trump)]
    claims = {
        "longest": lambda: (
            len(of_suit(seen.hand, card)) == max(len(of_suit(seen.hand, s)) for s in "SHDC")
        ),
        "redeal": lambda: not any(c[0] in "JQKA" for c in seen.hand),
        "only": lambda: seen.moves == [card],
        "master": lambda: not any(beats(c, card, trump) for c in of_suit(others, suit)),
        "only-trumps": lambda: len(of_suit(seen.hand, trump)) == len(seen.hand),
        "draw-trumps": lambda: (
            len(of_suit(seen.hand, trump)) * (rules.players - 1) > len(of_suit(others, trump))
        ),
        "partner-trumps": lambda: any(not of_suit(hand.held[p], suit) for p in partners),
        "return": lambda: any(t.leader in partners and t.cards[0][1] == suit for t in seen.tricks),
        "shorten": lambda: suit != trump and of_suit(seen.hand, trump),
        "lead-low": lambda: not any(beats(card, c, trump) for c in of_suit(seen.hand, suit)),
        "partner-winning": lambda: seen.winning_seat in partners and card not in winners,
        "save": lambda: winners and len(seen.trick) < rules.players - 1,
        "cannot-win": lambda: not winners,
        "must-overtake": lambda: seen.winning_seat in partners and winners == seen.moves,
        "cheapest-win": lambda: card in winners and not any(beats(card, c, trump) for c in winners),
        "trump": lambda: card in winners and suit == trump != seen.trick[0][1],
        "force": lambda: card in winners,
    }
    judgements = ("no-trump", "weakest", "keep", "pass")
    return reason in judgements or claims[reason]()
