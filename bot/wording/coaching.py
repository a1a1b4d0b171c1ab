"""Hints, reviews and the luck of a match, in sentences for either frontend."""

from typing import NamedTuple

from bot.ai.hints import Hint
from bot.ai.review import CALL, Finding, Review, best_of
from bot.ai.values import THIS_TRICK
from bot.coach import Trend, plays_of
from bot.game.cards import PACK, SUITS
from bot.game.hand import Move, Phase
from bot.locales import Words
from bot.table.people import Person, PersonId
from bot.table.view import PastHand
from bot.wording.table import TableText

OTHERS_MISTAKES = 2  # The most that are named. All of the reader's own are.
TELLING_CHANCE = 0.04  # A smaller change means that any marks were in a kot or in extra tricks.
TELLING_MARKS = 0.15


class Remark(NamedTuple):
    lines: list[str]
    trick: int | None = None  # The one that it is about, from 1.
    finding: Finding | None = None


def advice(hint: Hint, text: TableText) -> str:
    """What to do, and then why."""
    words, move = text.words, hint.move
    if move in PACK:
        deed = "discard" if hint.phase is Phase.DISCARD else "play"
    else:
        deed = "call" if move in text.rules.calls else move
    other = text.card(hint.other) if hint.other else ""
    do = words(f"advice-{deed}", move=_move(move, text))
    return f"{do} {words(f'hint-{hint.reason}', other=other)}"


def trend_lines(trend: Trend | None, words: Words) -> list[str]:
    if trend is None:
        return []
    lines = [words("stats-accuracy", accuracy=trend.accuracy, count=trend.hands)]
    if trend.before is not None:
        way = "up" if trend.accuracy > trend.before else "down"
        way = "level" if trend.accuracy == trend.before else way
        lines.append(words(f"stats-accuracy-{way}", before=trend.before))
    return lines


class Commentator:
    def __init__(self, text: TableText, hand: PastHand, reader: PersonId | None) -> None:
        assert text.table.match
        self._text, self._words, self._rules = text, text.words, text.rules
        self._hand = hand
        self._summary = text.table.match.finished[hand.number - 1]
        self._plays = [play for trick in hand.tricks for play in trick.plays]
        self._own = plays_of(reader, hand)

    def remarks(self, review: Review) -> list[Remark]:
        """The reader's own play comes first."""
        own = [each for each in review.findings if each.play in self._own]
        others = [each for each in review.findings if each.play not in self._own]
        told = [self._on_the_reader(review, own)] if self._own else [self._on_everyone(review)]
        told += [self._on_a_mistake(each) for each in own if each.is_mistake]
        if best := best_of(own):
            told.append(self._on_the_best(best))
        told += map(self._on_a_mistake, self._dearest(others))
        if not self._own and (best := best_of(others)):
            told.append(self._on_the_best(best))
        return told

    def _on_the_reader(self, review: Review, own: list[Finding]) -> Remark:
        words, tricks, last = self._words, self._summary.tricks, max(self._own)
        side = self._rules.side_of(self._hand.hakem if last == CALL else self._plays[last].seat)
        key = "review-you-won" if self._summary.result.points[side] else "review-you-lost"
        lines = [words(key, ours=tricks[side], theirs=max(tricks[:side] + tricks[side + 1 :]))]
        if (accuracy := review.accuracy(self._own)) is None:
            return Remark([*lines, words("review-no-choices")])
        lines.append(words("review-accuracy", accuracy=accuracy))
        clean = not any(each.is_mistake for each in own)
        return Remark([*lines, words("review-you-were-clean")] if clean else lines)

    def _on_everyone(self, review: Review) -> Remark:
        words, lines = self._words, []
        for person in filter(None, self._text.table.roster):
            if (accuracy := review.accuracy(plays_of(person.id, self._hand))) is not None:
                name = self._text.name_of(person)
                lines.append(words("review-accuracy-of", name=name, accuracy=accuracy))
        if not lines:
            return Remark([words("review-nobody-chose")])
        clean = not any(each.is_mistake for each in review.findings)
        return Remark([words("review-accuracies"), *lines, *[words("review-clean")] * clean])

    def _dearest(self, findings: list[Finding]) -> list[Finding]:
        """The losers' is the one that people came to hear of."""
        points, side_of = self._summary.result.points, self._rules.side_of
        dearest = sorted((each for each in findings if each.is_mistake), key=lambda m: -m.cost)
        of_the_losers = [each for each in dearest if not points[side_of(each.seat)]][:1]
        named = list(dict.fromkeys(of_the_losers + dearest))[:OTHERS_MISTAKES]
        return [each for each in findings if each in named]

    def _on_a_mistake(self, found: Finding) -> Remark:
        words, moves = self._words, self._moves(found)
        reasons = [words(f"fault-{found.fault}", **moves)] if found.fault else []
        reasons += self._trick_lost(found) or ([] if reasons else [words("cost-sum", **moves)])
        if found.other_chance - found.chance >= TELLING_CHANCE:
            effect = words("review-chance-fell", **_percentages(found))
        elif -found.gain >= TELLING_MARKS:
            effect = words("review-cost", marks=self._marks(-found.gain))
        else:
            effect = words("review-no-matter")
        better = words("review-better", **moves)
        return self._remark("❌", found, better, " ".join(reasons), effect)

    def _trick_lost(self, found: Finding) -> list[str]:
        taker, moves = found.taker, self._moves(found)
        if taker is None or found.fault in ("revoke", "missed-trick"):
            return []
        if taker == THIS_TRICK:
            return [self._words("cost-now")]
        if taker in SUITS:
            return [self._words("cost-partner", suit=self._text.suit(taker), **moves)]
        which = "kept" if taker == found.card else "another"
        return [self._words(f"cost-{which}", taker=self._text.card(taker), **moves)]

    def _on_the_best(self, found: Finding) -> Remark:
        words, other = self._words, _move(found.other, self._text)
        if self._text.table.series or found.chance - found.other_chance >= TELLING_CHANCE:
            worth = words("review-chance-rose", other=other, **_percentages(found))
        else:
            worth = words("review-gain", other=other, marks=self._marks(found.gain))
        return self._remark("⭐", found, worth)

    def _remark(self, sign: str, found: Finding, *lines: str) -> Remark:
        calling = found.play == CALL
        trick = 0 if calling else found.play // self._rules.players + 1
        who = "you" if found.play in self._own else "other"
        headline = self._words(
            f"review-{who}-{'called' if calling else 'played'}",
            trick=trick,
            name=self._text.name(self._holder(found), found.seat),
            card=_move(found.card, self._text),
        )
        return Remark([f"{sign} {headline}", *lines], trick or None, found)

    def _holder(self, found: Finding) -> Person | None:
        return (
            self._hand.players[found.seat] if found.play == CALL else self._plays[found.play].person
        )

    def _moves(self, found: Finding) -> dict[str, str]:
        return {"card": _move(found.card, self._text), "other": _move(found.other, self._text)}

    def _marks(self, marks: float) -> str:
        if (hands := round(1 / marks)) > 1:
            return self._words("review-a-mark-in", count=hands)
        return self._words("marks", count=round(marks))


def _move(move: Move, text: TableText) -> str:
    if move in PACK:
        return text.card(move)
    if move in SUITS:
        return text.suit(move)
    return text.words(f"call-{move}") if move in text.rules.calls else ""


def _percentages(found: Finding) -> dict[str, int]:
    return {"chance": round(100 * found.chance), "other_chance": round(100 * found.other_chance)}


def luck(text: TableText) -> list[str]:
    """One sentence, about the side that had the most aces and trumps."""
    sides = text.table.result.luck if text.table.result else ()
    if not sides:
        return []
    best = max(sides, key=lambda each: each.aces.got + each.trumps.got)
    even = all(each.aces.usual and each.trumps.usual for each in sides)
    figures = text.words(
        "luck-figures",
        aces=best.aces.got,
        all_aces=sum(each.aces.got for each in sides),
        trumps=best.trumps.got,
        all_trumps=sum(each.trumps.got for each in sides),
    )
    key = "luck-drawn" if text.rules.variant.discards else "luck-dealt"
    names = text.side_names(sides.index(best))
    had = text.words(key, names=names, figures=figures)
    return [text.words("luck-usual" if even else "luck-unusual", had=had)]
