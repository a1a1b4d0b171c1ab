"""What there is to say of a finished hand, besides who won it."""

from collections.abc import Callable

from bot.game.rules import Rules
from bot.game.scoring import Result
from bot.locales import Words
from bot.table.view import HandSummary


def feat_of(rules: Rules, hand: HandSummary) -> str | None:
    if hand.result.bam:
        return "bam"
    if hand.result.kot:
        return "kot" if hand.result.winner == rules.side_of(hand.hakem) else "hakem-kot"
    return None


def notes_on(rules: Rules, hand: HandSummary, words: Words) -> list[str]:
    """A word or two for a score sheet."""
    notes = [feat] if (feat := feat_of(rules, hand)) else []
    if hand.result.revoker is not None:
        notes.append("revoke")
    if hand.result.conceded_by is not None:
        notes.append("conceded")
    return [words(f"score-{note}") for note in notes]


def price_of(conceded: Result, side: int, words: Words) -> str:
    """What giving up the hand would come to for this side."""
    if conceded.winner == side:
        return words("concede-hand-won", count=conceded.points[side])
    if conceded.bam:
        return words("concede-hand-bam")
    return words("concede-hand-costs", count=max(conceded.points))


def remarks(
    rules: Rules, hand: HandSummary, name_in_seat: Callable[[int], str], words: Words
) -> list[str]:
    outcome, lines = hand.result, []
    if outcome.revoker is not None:
        lines.append(words("result-revoke", name=name_in_seat(outcome.revoker)))
    elif outcome.conceded_by is not None:
        seats = range(outcome.conceded_by, rules.players, rules.sides)
        lines.append(words("result-conceded", names=words.joined(map(name_in_seat, seats))))
    elif outcome.winner is not None and _won_by_a_tie(hand.tricks, outcome.winner):
        lines.append(words("result-tie-cancels"))
    if feat := feat_of(rules, hand):
        lines.append(words(f"result-{feat}"))
    return lines


def _won_by_a_tie(tricks_won: tuple[int, ...], winner: int) -> bool:
    return tricks_won.count(max(tricks_won)) == 2 and tricks_won[winner] == min(tricks_won)
