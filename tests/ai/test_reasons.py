"""Whatever move is hinted or faulted, what is said of it is true of the real hands."""

from collections import Counter
from random import Random

import pytest

from bot.ai import easy, hints, normal
from bot.ai.faults import fault, fault_in_a_call
from bot.ai.position import Position, shown_out
from bot.game.cards import SUITS, beats, following, of_suit, strength
from bot.game.hand import Phase
from bot.game.rules import Rules
from bot.game.view import view
from bot.locales import words_for
from tests.support.effort import effort
from tests.support.matches import after, at_random, dealt, positions

VARIANTS = [
    Rules(players=2, points=3, no_trump=True, redeal=True),
    Rules(players=3, points=3, all_tricks=True),
    Rules(points=5, no_trump=True, redeal=True, bam=True),
    Rules(players=6, points=3, no_trump=True),
]


class Truth:
    """A position with all cards up, worked out without the players' own reasoning."""

    def __init__(self, match):
        self.hand = hand = match.hand
        self.seat, self.trump, rules = hand.turn, hand.trump, hand.rules
        self.seen = view(match, self.seat)
        self.own, self.legal = self.seen.hand, self.seen.moves
        seats = [seat for seat in range(rules.players) if seat != self.seat]
        self.partners = [s for s in seats if rules.side_of(s) == rules.side_of(self.seat)]
        self.opponents = [s for s in seats if s not in self.partners]
        self.others = [card for seat in seats for card in hand.held[seat]]
        thrown = [card for seat in seats for card in hand.discarded[seat]]
        stock = hand.stock[1:] if hand.phase is Phase.DRAW else hand.stock
        self.unseen = [*self.others, *thrown, *stock]
        self.last = len(hand.trick) == rules.players - 1
        self.partner_winning = self.seen.winning_seat in self.partners
        self.best = (
            hand.trick and hand.trick[(self.seen.winning_seat - hand.leader) % rules.players]
        )
        self.winners = [card for card in self.legal if self.best and self.wins(card)]

    def wins(self, card):
        return beats(card, self.best, self.trump)

    def cost(self, card):
        return card[1] == self.trump, strength(card, self.trump)

    def above(self, card):
        return sum(beats(other, card, self.trump) for other in of_suit(self.unseen, card[1]))

    def lacks(self, seats, suit):
        return any(not of_suit(self.hand.held[seat], suit) for seat in seats)

    def beaten_by(self, card, held=None):
        """The cards with which opponents who have yet to play could beat it, without a revoke."""
        held, trick = held or self.hand.held, self.hand.trick or (card,)
        players = len(held)
        later = [(self.seat + step) % players for step in range(1, players - len(self.hand.trick))]
        legal = (following(held[seat], trick) for seat in later if seat in self.opponents)
        return [each for cards in legal for each in cards if beats(each, card, self.trump)]

    def other_deal(self, rng):
        """Hands that the player could not tell from the real ones: nobody has revoked in them."""
        piles = [*map(list, self.hand.held), *map(list, self.hand.discarded)]
        voids = shown_out(self.seen) + [()] * len(self.hand.held)
        hidden = [
            n for n, pile in enumerate(piles) if pile and n % len(self.hand.held) != self.seat
        ]
        for _ in range(60):
            one, other = rng.choice(hidden), rng.choice(hidden)
            a, b = rng.randrange(len(piles[one])), rng.randrange(len(piles[other]))
            if piles[one][a][1] not in voids[other] and piles[other][b][1] not in voids[one]:
                piles[one][a], piles[other][b] = piles[other][b], piles[one][a]
        return piles[: len(self.hand.held)]

    def led_by(self, seats, suit):
        return any(t.leader in seats and t.cards[0][1] == suit for t in self.hand.tricks)

    def may_follow_with(self, suit):
        """An opponent who has yet to play has never failed to follow this suit."""
        hand, players = self.hand, self.hand.rules.players
        later = [(self.seat + step) % players for step in range(1, players - len(hand.trick))]
        led = [trick for trick in hand.tricks if trick.cards[0][1] == suit]
        return any(
            all(trick.cards[(seat - trick.leader) % players][1] == suit for trick in led)
            for seat in set(later) & set(self.opponents)
        )

    def highest(self, card):
        return not any(beats(other, card, self.trump) for other in of_suit(self.own, card[1]))

    def lowest(self, card):
        return not any(beats(card, other, self.trump) for other in of_suit(self.own, card[1]))

    @property
    def long_in_trumps(self):
        share = len(of_suit(self.unseen, self.trump)) / (self.hand.rules.players - 1)
        return len(of_suit(self.own, self.trump)) > share > 0

    def of_unseen(self, test):
        return sum(map(test, self.unseen)) / len(self.unseen)


HINTS = {
    "longest": lambda t, m: all(len(of_suit(t.own, m)) >= len(of_suit(t.own, s)) for s in SUITS),
    "no-trump": lambda t, m: sum(strength(card, m) >= 10 for card in t.own) >= 2,
    "redeal": lambda t, m: not any(card[0] in "JQKA" for card in t.own),
    "weakest": lambda t, m: all(t.cost(m) <= t.cost(card) for card in t.own),
    "keep": lambda t, m: t.of_unseen(lambda c: t.cost(c) < t.cost(t.seen.offered)) > 0.5,
    "pass": lambda t, m: t.of_unseen(lambda c: t.cost(c) > t.cost(t.seen.offered)) > 0.5,
    "only": lambda t, m: t.legal == [m],
    "sure": lambda t, m: not t.beaten_by(m),
    "master": lambda t, m: t.above(m) == 0,
    "only-trumps": lambda t, m: of_suit(t.own, t.trump) == list(t.own),
    "return-trumps": lambda t, m: (
        m[1] == t.trump and t.hand.hakem in t.partners and t.led_by([t.hand.hakem], t.trump)
    ),
    "draw-trumps": lambda t, m: m[1] == t.trump and t.long_in_trumps,
    "partner-trumps": lambda t, m: m[1] != t.trump and t.lacks(t.partners, m[1]),
    "make-them-cut": lambda t, m: m[1] != t.trump and t.lacks(t.opponents, m[1]),
    "return": lambda t, m: t.led_by(t.partners, m[1]),
    "shorten": lambda t, m: (
        m[1] != t.trump and of_suit(t.own, t.trump) and len(of_suit(t.own, m[1])) <= 2
    ),
    "draw-out": lambda t, m: [t.above(c) for c in of_suit(t.own, m[1])].count(1) > 1 == t.above(m),
    "lead-low": lambda t, m: (
        t.lowest(m) and strength(m, t.trump) < 8 and len(of_suit(t.own, m[1])) > 1
    ),
    "partner-winning": lambda t, m: t.partner_winning and not t.wins(m) and t.lowest(m),
    "save": lambda t, m: t.winners and not t.wins(m) and not t.last,
    "cannot-win": lambda t, m: not t.winners and t.lowest(m),
    "must-overtake": lambda t, m: t.partner_winning and t.winners == t.legal,
    "cheapest-win": lambda t, m: t.last and t.cost(m) == min(map(t.cost, t.winners)),
    "protect": lambda t, m: t.partner_winning and t.wins(m) and not t.last,
    "trump": lambda t, m: t.wins(m) and m[1] == t.trump != t.hand.trick[0][1],
    "force": lambda t, m: t.wins(m) and not t.last,
    "judgement": lambda t, m: len(t.legal) > 1,
}
# What a hint says of the unseen cards: that it is so in every deal, or that it may be.
IN_EVERY_DEAL = {
    "sure": lambda t, h, held: not t.beaten_by(h.move, held),
    "master": lambda t, h, held: all(
        c[1] == t.trump != h.move[1] for c in t.beaten_by(h.move, held)
    ),
    "make-them-cut": lambda t, h, held: all(c[1] == t.trump for c in t.beaten_by(h.move, held)),
    "draw-out": lambda t, h, held: set(of_suit(t.beaten_by(h.move, held), h.move[1])) <= {h.other},
    "partner-trumps": lambda t, h, held: any(not of_suit(held[s], h.move[1]) for s in t.partners),
    "cheapest-win": lambda t, h, held: not t.beaten_by(h.move, held),
}
IN_SOME_DEAL = {
    "partner-trumps": lambda t, h, held: any(of_suit(held[s], t.trump) for s in t.partners),
    "save": lambda t, h, held: h.other in t.own and t.beaten_by(h.other, held),
    "protect": lambda t, h, held: t.beaten_by(t.best, held),
}
FAULTS = {
    "into-a-cut": lambda t, c, b: c[1] != t.trump and t.lacks(t.opponents, c[1]),
    "missed-partners-cut": lambda t, c, b: b[1] != t.trump and t.lacks(t.partners, b[1]),
    "missed-master": lambda t, c, b: t.above(b) == 0 < t.above(c),
    "needless-trump": lambda t, c, b: (
        c[1] == t.trump and all(t.lacks([seat], t.trump) for seat in t.opponents)
    ),
    "trumps-not-drawn": lambda t, c, b: b[1] == t.trump != c[1] and t.long_in_trumps,
    "exposed": lambda t, c, b: t.above(c) > 0 and t.may_follow_with(c[1]),
    "won-dearly": lambda t, c, b: t.last and t.wins(b) and t.cost(b) < t.cost(c),
    "too-low": lambda t, c, b: t.above(b) < t.above(c) and not t.last,
    "overtook": lambda t, c, b: t.partner_winning and t.wins(c),
    "left-to-partner": lambda t, c, b: t.partner_winning and not t.last,
    "missed-trick": lambda t, c, b: t.last and t.wins(b) and not (t.wins(c) or t.partner_winning),
    "missed-lead": lambda t, c, b: t.wins(b) and not (t.wins(c) or t.partner_winning),
    "threw-trump": lambda t, c, b: c[1] == t.trump and not t.wins(c),
    "threw-master": lambda t, c, b: t.above(c) == 0 and not t.wins(c) and t.highest(c),
    "threw-high": lambda t, c, b: not t.wins(c) and c[1] == b[1] and t.cost(b) < t.cost(c),
}


def careless(seen, rng):
    return rng.choice([at_random, easy.choose, normal.choose])(seen, rng)


@pytest.fixture(scope="module")
def truths():
    played = (
        positions(rules, Random(seed), careless)
        for rules in VARIANTS
        for seed in range(effort(1, 3))
    )
    return [Truth(match) for each in played for match in each if match.hand.turn is not None]


def test_the_reason_for_any_move_is_true(truths):
    given = set()
    for truth in truths:
        for move in truth.legal:
            reason = hints.hint(truth.seen, move).reason
            given.add(reason)
            assert HINTS[reason](truth, move), (reason, move, truth.seen)
    assert given == HINTS.keys() == words_for("en").section("hint-").keys()


def test_what_a_hint_says_of_the_unseen_cards_holds_in_other_deals(truths):
    rng, tried = Random(0), Counter()
    for truth in rng.sample(truths, len(truths)):
        for hint in (hints.hint(truth.seen, move) for move in truth.legal):
            tried[hint.reason] += 1
            for claims, enough, deals in ((IN_EVERY_DEAL, all, 15), (IN_SOME_DEAL, any, 300)):
                if (claim := claims.get(hint.reason)) and tried[hint.reason] <= effort(25, 100):
                    said = (claim(truth, hint, truth.other_deal(rng)) for _ in range(deals))
                    assert enough(said), (hint, truth.seen)
    assert all(tried[reason] for reason in IN_EVERY_DEAL | IN_SOME_DEAL)


@pytest.mark.parametrize(
    ("five", "call", "better", "reason"),
    [
        ("AS 2H 3H 4H 5C", "S", "H", "call-shorter"),
        ("AS KS 2H 3H 5C", "H", "S", "call-weaker"),
        ("KS QS 2S JH 5C", "S", "H", None),
        ("AS AH AC AD KS", "S", "sars", "call-no-trump"),
        ("AS KS QS 2H 3H", "nars", "S", "call-a-suit"),
    ],
)
def test_the_fault_in_a_call(five, call, better, reason):
    assert fault_in_a_call(tuple(five.split()), call, better) == reason


def test_the_fault_in_any_card_is_true(truths):
    given = {None}
    for truth in truths:
        position = Position(truth.seen)
        for card in truth.legal if truth.hand.phase is Phase.PLAY else ():
            for better in set(truth.legal) - {card}:
                given.add(found := fault(position, card, better))
                assert not found or FAULTS[found](truth, card, better), (found, card, better)
    worded = {key for key in words_for("en").section("fault-") if not key.startswith("call-")}
    assert given - {None} == FAULTS.keys() == worded - {"revoke"}


@pytest.mark.parametrize(
    ("hand", "card", "false"),
    [
        ("KH 2D 3D 4D 5D 6D 7D 2C 3C 4C 5C 6C 7C", "KH", "lead-low"),
        ("2H 3H 4H 5H 7H 2S 3S 4S 5S 6S 7S 8S 9S", "2H", "shorten"),
    ],
)
def test_a_king_is_not_called_low_nor_five_cards_short(hand, card, false):
    assert hints.hint(view(after(dealt(hand, "", "", ""), "S"), 0), card).reason != false
