"""Which choices in a finished hand cost, which were good, and how accurate each was.

Each is judged by itself, from its player's view at the time and a seed of its own. So nothing that
they could not know bears on it, and neither does what is found of anyone else.
"""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean

from bot.ai import greedy, normal
from bot.ai.faults import fault, fault_in_a_call
from bot.ai.manners import lowest_equal, sensible_cards
from bot.ai.position import Position
from bot.ai.values import Evaluate, Value
from bot.game import hand as hands
from bot.game import match as matches
from bot.game import scoring
from bot.game.cards import SUITS, Card, of_suit
from bot.game.hand import Move, Phase, takers
from bot.game.match import Match
from bot.game.record import starting_cards
from bot.game.view import View, remembering

CALL = -1  # In place of a play's number.

WORTH_BLAME, WORTH_PRAISE = 0.15, 0.05  # In marks.
# In tricks: for a card that wastes a higher one, and for any card of a side that is behind.
# A side that is ahead is right to give up tricks for a safe seventh.
WASTED, MISSED = 0.1, 0.5
A_TRICK = 0.3  # In marks, where the two must be weighed together.
# A gap this large is measured again in fresh deals, since the largest of many is large by luck.
SUSPECT = 0.1
SURELY = 3  # Standard errors.
# A choice that costs the first, in marks, is fully accurate, and one that costs the second is not.
FAULTLESS, HOPELESS = 0.03, 0.33
# The share of a full search for each card, times the cards in the pack. A hand takes a few seconds.
EFFORT_A_PACK = 14


@dataclass(frozen=True, slots=True)
class Moment:
    view: View  # Its player's, just before.
    card: Card  # Or the call.

    @property
    def play(self) -> int:
        return CALL if self.view.phase is Phase.CALL else len(self.view.plays)


@dataclass(frozen=True, slots=True)
class Finding:
    """A card beside the one that it is measured against, or a call beside another."""

    play: int  # Among the hand's plays, from 0.
    seat: int
    card: Card
    other: Card
    gain: float  # In marks. A mistake's is below 0, or 0 if it cost only tricks.
    chance: float  # Of winning the hand,
    other_chance: float  # and with the other card.
    fault: str | None = None
    obvious: bool = False  # A good card that simple players would also have chosen.
    tricks: float = 0  # Gained, were every trick played.
    # After a mistake, the trick that it most likely cost, by its key in `Value.taken_by`.
    taker: str | None = None

    @property
    def is_mistake(self) -> bool:
        return self.gain <= 0

    @property
    def cost(self) -> float:
        return -min(self.gain, A_TRICK * self.tricks)


@dataclass(frozen=True, slots=True)
class Verdict:
    """On a move that had a real alternative."""

    play: int
    accuracy: float  # From 0 to 1.
    finding: Finding | None = None


@dataclass(frozen=True, slots=True)
class Review:
    mistakes: tuple[Finding, ...]  # Among the cards, in order of play.
    best: Finding | None
    by_computer: tuple[int, ...] = ()  # Left empty, since those plays are no longer judged.
    verdicts: tuple[Verdict, ...] = ()

    @classmethod
    def of(cls, findings: Iterable[Finding | None]) -> "Review":
        found = [each for each in findings if each and each.play != CALL]
        return cls(tuple(each for each in found if each.is_mistake), best_of(found))

    @classmethod
    def summing_up(cls, verdicts: Iterable[Verdict | None]) -> "Review":
        given = tuple(filter(None, verdicts))
        return replace(cls.of(each.finding for each in given), verdicts=given)

    @property
    def findings(self) -> list[Finding]:
        return [each.finding for each in self.verdicts if each.finding]

    def accuracy(self, plays: Container[int]) -> int | None:
        """A percentage, or None if none of these was a choice."""
        judged = [each.accuracy for each in self.verdicts if each.play in plays]
        return round(100 * fmean(judged)) if judged else None


def best_of(findings: Iterable[Finding]) -> Finding | None:
    good = (each for each in findings if not each.is_mistake)
    return max(good, key=lambda each: (not each.obvious, each.gain), default=None)


def review(match: Match, index: int, evaluate: Evaluate, seed: int = 0) -> Review:
    """Of the match's hand with this index, from 0."""
    return Review.summing_up(weigh(moment, evaluate, seed) for moment in choices(match, index))


def choices(match: Match, index: int) -> list[Moment]:
    """The call, and then the cards."""
    hand, cards = match.hands[index], list(moments(match, index))
    if hand.trump is None:
        return cards
    calling = _with(match, index, hands.begin(match.rules, hand.hakem, hand.deal, hand.thrown_in))
    return [Moment(remembering(calling, hand.hakem), hand.trump), *cards]


def moments(match: Match, index: int) -> Iterator[Moment]:
    hand = match.hands[index]
    if hand.result is None:
        raise ValueError("a hand is reviewed only once it is over")
    held = tuple(starting_cards(hand))
    first_lead = replace(
        hand, phase=Phase.PLAY, turn=hand.hakem, held=held, tricks=(), trick=(), result=None
    )
    then = _with(match, index, first_lead)
    for card in hand.plays:
        seat = then.hand.turn
        assert seat is not None
        yield Moment(remembering(then, seat), card)
        then = matches.apply(then, seat, card)


def judge(moment: Moment, evaluate: Evaluate, seed: int = 0) -> Finding | None:
    verdict = weigh(moment, evaluate, seed)
    return verdict.finding if verdict else None


def weigh(moment: Moment, evaluate: Evaluate, seed: int = 0) -> Verdict | None:
    seen, move, position = moment.view, moment.card, Position(moment.view)
    rng = Random(f"{seed}:{seen.number}:{moment.play}")

    def look(*moves: Move) -> dict[Move, Value]:
        effort = EFFORT_A_PACK / len(seen.rules.variant.pack)
        return evaluate(seen, moves, rng, effort, evenly=True)

    if move not in seen.moves:
        values = look(*seen.moves)
        better = max(values, key=lambda other: values[other].marks)
        revoke = _Comparison(moment, better, _forfeit(seen, values[better]), values[better], True)
        return Verdict(moment.play, 0, revoke.finding() if revoke.is_mistake else None)

    own, sensible = _sensible(position, move)
    if not (others := sorted(sensible - {own})):
        return None

    def compared(other: Move, values: dict[Move, Value]) -> _Comparison:
        return _Comparison(moment, other, values[move], values[other], own in sensible)

    values = look(move, *others)
    closest = max((compared(other, values) for other in others), key=lambda each: each.cost)
    obvious = True
    if closest.cost < SUSPECT and own in sensible:
        simple = (normal.choose(seen), greedy.choose(seen, rng))
        tempting = [each for each in (_sensible(position, s)[0] for s in simple) if each in others]
        if tempting and closest.gain > 0:
            closest, obvious = compared(tempting[0], values), False
        if closest.gain < WORTH_PRAISE:
            return Verdict(moment.play, closest.accuracy)
    closest = compared(closest.other, look(move, closest.other))
    named = closest.is_mistake or closest.is_good
    return Verdict(moment.play, closest.accuracy, closest.finding(obvious) if named else None)


@dataclass(frozen=True, slots=True)
class _Comparison:
    moment: Moment
    other: Move
    played: Value
    instead: Value
    sensible: bool  # The move that was played.

    @property
    def gain(self) -> float:
        return self.played.marks - self.instead.marks

    @property
    def tricks_lost(self) -> float:
        """Those that count against it."""
        played, instead = self.played, self.instead
        excused = self.sensible and played.chance >= 0.5
        if excused or self.gain > FAULTLESS or (played.ends_now and instead.ends_now):
            return 0
        return instead.tricks - played.tricks

    @property
    def cost(self) -> float:
        lost = self.tricks_lost
        return max(-self.gain, A_TRICK * lost) if lost > 0 else -self.gain

    @property
    def accuracy(self) -> float:
        return round(min(1, max(0, (HOPELESS - self.cost) / (HOPELESS - FAULTLESS))), 2)

    @property
    def is_mistake(self) -> bool:
        noise = SURELY * max(self.played.tricks_gap_error, self.instead.tricks_gap_error)
        in_tricks = self.tricks_lost >= max(noise, MISSED if self.sensible else WASTED)
        return in_tricks or -self.gain >= max(self._noise, WORTH_BLAME)

    @property
    def is_good(self) -> bool:
        return self.sensible and self.gain >= max(self._noise, WORTH_PRAISE)

    @property
    def _noise(self) -> float:
        return SURELY * max(self.played.gap_error, self.instead.gap_error)

    def finding(self, obvious: bool = False) -> Finding:
        seen, move, other, wrong = self.moment.view, self.moment.card, self.other, self.is_mistake
        position, played, instead = Position(seen), self.played, self.instead
        if seen.phase is Phase.CALL:
            reason: str | None = fault_in_a_call(seen.hand, move, other)
        else:
            other = _as_people_play_it(position, other)
            reason = fault(position, move, other)
        return Finding(
            self.moment.play,
            position.seat,
            move,
            other,
            round(min(0.0, self.gain) if wrong else self.gain, 2),
            round(played.chance, 2),
            round(instead.chance, 2),
            reason if wrong else None,
            obvious and not wrong,
            round(played.tricks - instead.tricks, 2),
            self._taker(position) if wrong else None,
        )

    def _taker(self, position: Position) -> str | None:
        """Cards that are as good as each other are one, since the search may play either."""
        lost: dict[str, float] = {}
        card = self.moment.card
        for name, share in self.instead.taken_by.items():
            run = lowest_equal(position, name) if name in position.hand else name
            lost[run] = lost.get(run, 0) + share - self.played.taken_by[name]
        taker = max(lost, key=lost.__getitem__, default=None)
        if taker is None or lost[taker] <= 0:
            return None
        return card if taker == lowest_equal(position, card) else taker


def _with(match: Match, index: int, hand: hands.Hand) -> Match:
    earlier = match.hands[:index]
    score = tuple(
        sum(old.result.points[side] for old in earlier if old.result)
        for side in range(match.rules.sides)
    )
    return Match(match.rules, (*earlier, hand), score)


def _sensible(position: Position, move: Move) -> tuple[Move, set[Move]]:
    """The move, and those that the expert might hint, each by the lowest of its equals.

    Only those are praised or held up as better. A play-out's quirk can flatter one that merely
    wastes a higher card.
    """
    if position.view.phase is Phase.CALL:
        calls = position.rules.calls
        return move, {each for each in calls if each not in SUITS or of_suit(position.hand, each)}
    cards = sensible_cards(position, high_throws=True)
    return lowest_equal(position, move), {lowest_equal(position, card) for card in cards}


def _as_people_play_it(position: Position, card: Card) -> Card:
    """They lead the ace from ace and king."""
    if position.view.trick or not position.is_master(card):
        return card
    alike = [each for each in position.legal if lowest_equal(position, each) == card]
    return max(alike, key=position.strength, default=card)


def _forfeit(seen: View, instead: Value) -> Value:
    """A revoke's worth is known exactly, and is all in marks."""
    rules, seat = seen.rules, seen.seat or 0
    result = scoring.forfeit(rules, seen.hakem, takers(rules, seen.tricks), seat)
    needs = [max(1, rules.points - marks) for marks in seen.score]
    scored = [
        need if result.bam and points else min(points, need)
        for points, need in zip(result.points, needs, strict=True)
    ]
    marks = -sum(scored) / (rules.sides - 1)
    return Value(marks, 0, 0, 0, instead.tricks, taken_by=instead.taken_by)
