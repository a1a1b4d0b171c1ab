"""/score, /stats and /top."""

from collections.abc import Sequence

from bot.chat.screens import names
from bot.chat.screens.scene import SIDES, Scene, trump_sign
from bot.chat.screens.screen import Screen
from bot.locales import Words
from bot.tables.people import Person
from bot.tables.standings import Standing

Ranking = Sequence[tuple[Person, Standing]]

_MOST_HANDS = 25  # A three-player match can run longer than a message.


def tally(marks: int) -> str:
    fives, rest = divmod(marks, 5)
    return " ".join([*["<s>||||</s>"] * fives, "|" * rest]).strip()


def score_lines(scene: Scene) -> list[str]:
    words, match = scene.words, scene.match
    title = "score-title" if scene.table.status.is_open else "score-last-title"
    lines = [words(title, points=scene.rules.points), ""]
    for side, marks in enumerate(match.score):
        lines.append(f"{SIDES[side]} {scene.side_names(side)}{' 🏆' * (side in scene.winners)}")
        lines.append(f"{words('marks', count=marks)}  {tally(marks)}".rstrip())
    lines += [""] * bool(scene.results)
    for number, hand in list(enumerate(scene.results, 1))[-_MOST_HANDS:]:
        result = hand.result
        line = words(
            "score-hand",
            number=number,
            hakem=scene.names[hand.hakem],
            trump=trump_sign(hand.trump, words),
            sides="".join(SIDES[side] for side, points in enumerate(result.points) if points),
            tricks=scene.versus(hand.tricks, result.winner),
            points=max(result.points),
        )
        notes = {"kot": result.kot, "bam": result.bam, "revoke": result.revoker is not None}
        lines.append(
            words.side_by_side(line, *(words(f"score-{key}") for key in notes if notes[key]))
        )
    if scene.table.status.is_open and match.hand_number > len(scene.results):
        tricks = scene.by_side(match.tricks_won)
        lines += ["", words("score-in-play", number=match.hand_number, tricks=tricks)]
    return lines


def score(scene: Scene) -> Screen:
    return Screen(scene.words.lines(*score_lines(scene)))


def totals(
    last: Scene | None, matches: int, best: Ranking, notes: list[str], words: Words
) -> Screen:
    wins = [
        words("score-wins", name=_name(person, words), wins=each.wins, matches=each.matches)
        for person, each in best
    ]
    lines = [*score_lines(last), ""] if last else []
    return Screen(words.lines(*notes, *lines, words("score-totals", count=matches), *wins))


def unreadable_lines(numbers: Sequence[int], words: Words) -> list[str]:
    return [words("match-unreadable", number=number) for number in numbers]


def stats(person: Person, standing: Standing, partner: Person | None, words: Words) -> Screen:
    name = _name(person, words)
    if not standing.matches:
        return Screen(words.lines(words("stats-none", name=name)))
    counted = (
        "matches", "wins", "hands", "hands_won", "hakem_hands", "hakem_won", "kots_for",
        "kots_against",
    )  # fmt: skip
    lines = [words("stats", name=name, **{key: getattr(standing, key) for key in counted})]
    if standing.rating is not None:
        lines.append(words("stats-rating", rating=round(standing.rating)))
    if partner and standing.best_partner:
        _, played, won = standing.best_partner
        lines.append(words("stats-partner", name=_name(partner, words), wins=won, matches=played))
    return Screen(words.lines(*lines))


def top(ranking: Ranking, words: Words) -> Screen:
    lines = [
        words(
            "top-line",
            place=place,
            name=_name(person, words),
            rating=round(each.rating or 0),
            wins=each.wins,
            matches=each.matches,
        )
        for place, (person, each) in enumerate(ranking, 1)
    ]
    return Screen(words.lines(*([words("top-title"), *lines] if lines else [words("top-none")])))


def _name(person: Person, words: Words) -> str:
    return names.marked_up(names.of_person(person, words), words)
