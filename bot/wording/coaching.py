"""A review and the luck of a match, in sentences for either face."""

from collections.abc import Callable
from typing import NamedTuple

from bot.ai.review import Finding, Review
from bot.game.cards import Card
from bot.locales import Words
from bot.table.people import Person
from bot.table.view import PastHand, TableView
from bot.wording.table import TableText

MISTAKES_NAMED = 2
TELLING_CHANCE = 0.06  # A smaller change means that the marks were in a kot or in extra tricks.


class Remark(NamedTuple):
    lines: list[str]
    trick: int | None = None  # The one that it is about, from 1.
    finding: Finding | None = None


class Commentator:
    def __init__(
        self,
        table: TableView,
        hand: PastHand,
        name: Callable[[Person | None, int], str],
        face: Callable[[Card, Words], str],
        words: Words,
    ) -> None:
        assert table.match
        self._rules = table.options.rules
        self._summary = table.match.finished[hand.number - 1]
        self._plays = [play for trick in hand.tricks for play in trick.plays]
        self._name = name
        self._face = face
        self._words = words

    def remarks(self, review: Review) -> list[Remark]:
        rules, words, result = self._rules, self._words, self._summary.result
        losers = [seat for seat in range(rules.players) if not result.points[rules.side_of(seat)]]
        dearest = sorted(review.mistakes, key=lambda mistake: mistake.gain)
        # The losers' is the one that people came to hear of.
        of_the_losers = [mistake for mistake in dearest if mistake.seat in losers][:1]
        named = list(dict.fromkeys(of_the_losers + dearest))[:MISTAKES_NAMED]
        told = [
            self._on_a_mistake(mistake, review) for mistake in review.mistakes if mistake in named
        ]
        if result.revoker is not None:
            revoker = self._name(self._plays[-1].person, result.revoker)
            told.insert(0, Remark([words("result-revoke", name=revoker)]))
        elif not of_the_losers and result.conceded_by is None:
            names = words.joined(self._name(self._summary.players[seat], seat) for seat in losers)
            told.insert(0, Remark([words("review-blameless", names=names)]))
        if not named and result.revoker is None:
            told.append(Remark([words("review-clean" if self._plays else "review-no-cards")]))
        return [*told, self._on_the_best(review.best, review)] if review.best else told

    def _on_a_mistake(self, found: Finding, review: Review) -> Remark:
        words = self._words
        lines = [self._headline("review-mistake", found, review)]
        if found.fault:
            lines.append(words(f"fault-{found.fault}", **self._faces(found)))
        if found.other_chance - found.chance >= TELLING_CHANCE:
            lines.append(words("review-chance-fell", **_percentages(found)))
        else:
            lines.append(words("review-cost", marks=self._marks(-found.gain)))
        return Remark(lines, self._trick(found), found)

    def _on_the_best(self, found: Finding, review: Review) -> Remark:
        words, other = self._words, self._face(found.other, self._words)
        if found.chance - found.other_chance >= TELLING_CHANCE:
            worth = words("review-chance-rose", other=other, **_percentages(found))
        else:
            worth = words("review-gain", other=other, marks=self._marks(found.gain))
        return Remark(
            [self._headline("review-best", found, review), worth], self._trick(found), found
        )

    def _headline(self, key: str, found: Finding, review: Review) -> str:
        person = self._plays[found.play].person
        name = self._name(person, found.seat)
        if person and found.play in review.by_computer:
            name = self._words("review-stand-in", name=name)
        return self._words(key, trick=self._trick(found), name=name, **self._faces(found))

    def _faces(self, found: Finding) -> dict[str, str]:
        face, words = self._face, self._words
        return {"card": face(found.card, words), "other": face(found.other, words)}

    def _marks(self, marks: float) -> str:
        if (hands := round(1 / marks)) > 1:
            return self._words("review-a-mark-in", count=hands)
        return self._words("marks", count=round(marks))

    def _trick(self, found: Finding) -> int:
        return found.play // self._rules.players + 1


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
