"""Which cards of a finished hand cost, and which was best.

Each is judged by itself, from its player's view at the time and a seed of its own. So nothing that
they could not know bears on it, and neither does what is found of anyone else.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random

from bot.ai import greedy, normal
from bot.ai.faults import fault
from bot.ai.manners import lowest_equal, sensible_cards
from bot.ai.position import Position
from bot.ai.values import Evaluate, Value
from bot.game import match as matches
from bot.game import scoring
from bot.game.cards import Card
from bot.game.hand import Phase, takers
from bot.game.match import Match
from bot.game.record import starting_cards
from bot.game.view import View, remembering

WORTH_BLAME, WORTH_PRAISE = 0.15, 0.05  # In marks.
# A gap this large is measured again in fresh deals, since the largest of many is large by luck.
SUSPECT = 0.1
SURELY = 3  # Standard errors.
# The share of a full search for each card, times the cards in the pack. A hand takes a few seconds.
EFFORT_A_PACK = 14


@dataclass(frozen=True, slots=True)
class Moment:
    view: View  # Its player's, just before.
    card: Card


@dataclass(frozen=True, slots=True)
class Finding:
    """A card beside the one that it is measured against."""

    play: int  # Among the hand's plays, from 0.
    seat: int
    card: Card
    other: Card
    gain: float  # In marks. Below 0, it is a mistake, and the other card was better.
    chance: float  # Of winning the hand,
    other_chance: float  # and with the other card.
    fault: str | None = None
    obvious: bool = False  # A good card that simple players would also have chosen.


@dataclass(frozen=True, slots=True)
class Review:
    mistakes: tuple[Finding, ...]  # In order of play.
    best: Finding | None
    by_computer: tuple[int, ...] = ()  # The plays that no person chose, where that is known.

    @classmethod
    def of(cls, findings: Iterable[Finding | None]) -> "Review":
        found = [each for each in findings if each]
        good = [each for each in found if each.gain > 0]
        best = max(good, key=lambda each: (not each.obvious, each.gain), default=None)
        return cls(tuple(each for each in found if each.gain < 0), best)


def review(match: Match, index: int, evaluate: Evaluate, seed: int = 0) -> Review:
    """Of the match's hand with this index, from 0."""
    return Review.of(judge(moment, evaluate, seed) for moment in moments(match, index))


def moments(match: Match, index: int) -> Iterator[Moment]:
    hand, earlier = match.hands[index], match.hands[:index]
    if hand.result is None:
        raise ValueError("a hand is reviewed only once it is over")
    score = tuple(
        sum(old.result.points[side] for old in earlier if old.result)
        for side in range(match.rules.sides)
    )
    held = tuple(starting_cards(hand))
    first_lead = replace(
        hand, phase=Phase.PLAY, turn=hand.hakem, held=held, tricks=(), trick=(), result=None
    )
    then = Match(match.rules, (*earlier, first_lead), score)
    for card in hand.plays:
        seat = then.hand.turn
        assert seat is not None
        yield Moment(remembering(then, seat), card)
        then = matches.apply(then, seat, card)


def judge(moment: Moment, evaluate: Evaluate, seed: int = 0) -> Finding | None:
    seen, card, position = moment.view, moment.card, Position(moment.view)
    rng = Random(f"{seed}:{seen.number}:{len(seen.plays)}")
    effort = EFFORT_A_PACK / len(seen.rules.variant.pack)
    if card not in seen.moves:
        values = evaluate(seen, seen.moves, rng, effort)
        better = max(values, key=lambda other: values[other].marks)
        found = _finding(moment, better, {card: _forfeit(seen), better: values[better]})
        return found if found and found.gain < 0 else None  # One that pays earns no praise.

    # Only a card that the expert might hint is praised or held up as better. A play-out's quirk can
    # flatter one that merely wastes a higher card.
    own = lowest_equal(position, card)
    sensible = {lowest_equal(position, each) for each in sensible_cards(position, high_throws=True)}
    others = sorted(sensible - {own})
    if not others:
        return None
    values = evaluate(seen, [card, *others], rng, effort)
    other, obvious = max(others, key=lambda each: values[each].marks), True
    if values[other].marks - values[card].marks < SUSPECT:
        simple = (normal.choose(seen), greedy.choose(seen, rng))
        tempting = [c for c in (lowest_equal(position, move) for move in simple) if c in others]
        if tempting and values[card].marks > values[other].marks:
            other, obvious = tempting[0], False
        if values[card].marks - values[other].marks < WORTH_PRAISE:
            return None
    values = evaluate(seen, [card, other], rng, effort, evenly=True)
    found = _finding(moment, other, values, obvious)
    return found if found and (found.gain < 0 or own in sensible) else None


def _finding(
    moment: Moment, other: Card, values: dict[Card, Value], obvious: bool = False
) -> Finding | None:
    seen, card, position = moment.view, moment.card, Position(moment.view)
    played, instead = values[card], values[other]
    gain = played.marks - instead.marks
    noise = SURELY * max(played.gap_error, instead.gap_error)
    if abs(gain) < max(noise, WORTH_PRAISE if gain > 0 else WORTH_BLAME):
        return None
    if not seen.trick and position.is_master(other):  # People lead the ace from ace and king.
        alike = [each for each in seen.moves if lowest_equal(position, each) == other]
        other = max(alike, key=position.strength, default=other)
    return Finding(
        len(seen.plays),
        position.seat,
        card,
        other,
        round(gain, 2),
        round(played.chance, 2),
        round(instead.chance, 2),
        fault(position, card, other) if gain < 0 else None,
        obvious and gain > 0,
    )


def _forfeit(seen: View) -> Value:
    """A revoke's worth is known exactly."""
    rules, seat = seen.rules, seen.seat or 0
    result = scoring.forfeit(rules, seen.hakem, takers(rules, seen.tricks), seat)
    needs = [max(1, rules.points - marks) for marks in seen.score]
    scored = [
        need if result.bam and points else min(points, need)
        for points, need in zip(result.points, needs, strict=True)
    ]
    return Value(-sum(scored) / (rules.sides - 1), 0, 0, 0)
