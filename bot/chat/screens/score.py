"""/score and /stats."""

from collections.abc import Sequence

from bot.chat.screens import results
from bot.chat.screens.scene import SIDES, Scene, trump_sign
from bot.chat.screens.screen import Screen
from bot.coach import Trend
from bot.locales import Words
from bot.ratings.rankings import Page
from bot.ratings.standings import COUNTS, Standing
from bot.table.people import Person
from bot.table.view import HandSummary
from bot.wording import names
from bot.wording.coaching import trend_lines
from bot.wording.results import notes_on

_MOST_HANDS = 14  # A three-player match can run longer than a message.


def tally(marks: int) -> str:
    fives, rest = divmod(marks, 5)
    return " ".join([*["<s>||||</s>"] * fives, "|" * rest]).strip()


def score_lines(scene: Scene) -> list[str]:
    words, match = scene.words, scene.match
    heading = results.match_heading(scene) or [scene.numbered(words("score-title"))]
    lines = [words.side_by_side(*heading, words("to-marks", count=scene.rules.points)), ""]
    for side, marks in enumerate(match.score):
        trophy = " 🏆" if side in scene.winners else ""
        lines.append(f"{SIDES[side]} {scene.side_names(side)}{trophy}")
        bars = "" if words.rtl else tally(marks)  # Beside Persian digits a bar reads as a one.
        lines.append(f"{words('marks', count=marks)}  {bars}".rstrip())
    lines += scene.counts_for()
    for number, hand in list(enumerate(scene.results, 1))[-_MOST_HANDS:]:
        lines += ["", *_hand_lines(scene, number, hand)]
    if scene.table.status.is_open and match.hand_number > len(scene.results):
        tricks = scene.by_side(match.tricks_won)
        lines += ["", words("score-in-play", number=match.hand_number, tricks=tricks)]
    return lines


def _hand_lines(scene: Scene, number: int, hand: HandSummary) -> list[str]:
    """The winners first, so that the hakem cannot be taken for one."""
    words = scene.words
    won = [
        words("result-won", side=SIDES[side], names=scene.side_names(side, hand.players), points=n)
        for side, n in enumerate(hand.result.points)
        if n
    ]
    facts = [words("score-tricks", tricks=scene.by_side(hand.tricks))]
    facts += notes_on(scene.rules, hand, words)
    hakem, trump = scene.name(hand.caller, hand.hakem), trump_sign(hand.trump, words)
    return [
        words("score-hand", number=number, won=words.side_by_side(*won)),
        words.side_by_side(*facts),
        words("score-hakem", name=hakem, trump=trump),
    ]


def score(scene: Scene) -> Screen:
    return Screen(scene.words.lines(*score_lines(scene)))


def totals(
    last: Scene | None, void: bool, matches: int, ranking: list[str], notes: list[str], words: Words
) -> Screen:
    """`void` says that the last match is."""
    here = [words("score-totals", count=matches)] if matches else []
    shown = [*(score_lines(last) if last else ()), *([words("match-void")] if void else ())]
    return Screen(words.blocks([*notes, *shown], here, ranking))


def unreadable_lines(numbers: Sequence[int], words: Words) -> list[str]:
    return [words("match-unreadable", number=number) for number in numbers]


def stats(
    person: Person,
    standing: Standing,
    partner: Person | None,
    ranking: Page | None,
    trend: Trend | None,
    cups_won: int,
    rivals: list[str],
    words: Words,
) -> Screen:
    """A group's `ranking` has their line, and any namesake. In private there are `rivals`."""
    ranked = (rank.people[0] for rank in (ranking.ranks if ranking else ()))
    people = {each.id: each for each in (*ranked, person, partner) if each}
    known = dict(zip(people, names.of_people(list(people.values()), words), strict=True))
    name, everywhere = names.marked_up(known[person.id], words), ranking is None
    cups = [words("stats-cups", count=cups_won)] * (cups_won > 0)
    if not standing.matches:
        nothing = words("stats-nowhere" if everywhere else "stats-none", name=name)
        return Screen(words.blocks([nothing], cups, trend_lines(trend, words)))
    figures = {key: getattr(standing, key) for key in COUNTS}
    lines = [words("stats-everywhere" if everywhere else "stats-here", name=name)]
    lines.append(words("stats", **figures))
    if partner and standing.best_partner:
        _, played, won = standing.best_partner
        partner_name = names.marked_up(known[partner.id], words)
        lines.append(words("stats-partner", name=partner_name, wins=won, matches=played))
    rated = []
    if ranking and (rank := ranking.own) and rank.rating is not None:
        rated = [words("stats-rated", wins=rank.wins, matches=rank.matches)]
        rated.append(words("stats-rating", rating=rank.rating))
    return Screen(words.blocks([*lines, *cups], trend_lines(trend, words), rated, rivals))
