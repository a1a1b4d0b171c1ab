"""What there is to say of a finished hand, besides who won it."""

from collections.abc import Callable

from bot.game.rules import Rules
from bot.locales import Words
from bot.tables.view import HandSummary


def feat_of(rules: Rules, hand: HandSummary) -> str | None:
    if hand.result.bam:
        return "bam"
    if hand.result.kot:
        return "kot" if hand.result.winner == rules.side_of(hand.hakem) else "hakem-kot"
    return None


def remarks(
    rules: Rules, hand: HandSummary, name_in_seat: Callable[[int], str], words: Words
) -> list[str]:
    outcome, lines = hand.result, []
    if outcome.revoker is not None:
        lines.append(words("result-revoke", name=name_in_seat(outcome.revoker)))
    elif outcome.winner is not None and _won_by_a_tie(hand.tricks, outcome.winner):
        lines.append(words("result-tie-cancels"))
    if feat := feat_of(rules, hand):
        lines.append(words(f"result-{feat}"))
    return lines


def _won_by_a_tie(tricks_won: tuple[int, ...], winner: int) -> bool:
    return tricks_won.count(max(tricks_won)) == 2 and tricks_won[winner] == min(tricks_won)
