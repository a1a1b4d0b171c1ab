"""What there is to say of a finished hand, besides who won it."""

from collections.abc import Callable

from bot.game.rules import Rules
from bot.game.scoring import Result
from bot.locales import Words
from bot.table.view import HandSummary
from bot.wording import daily
from bot.wording.table import TableText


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
    if _won_by_a_tie(hand):
        notes.append("tie")
    if hand.taken_back:
        notes.append("taken-back")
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
    elif _won_by_a_tie(hand):
        lines.append(words("result-tie-cancels", tied=max(hand.tricks), won=min(hand.tricks)))
    if feat := feat_of(rules, hand):
        lines.append(words(f"result-{feat}"))
    return lines


def of_a_single_deal(text: TableText) -> list[str]:
    """Its headline is first."""
    table, words = text.table, text.words
    assert table.series and table.match
    if table.solitaire:
        return daily.ending(table, words)
    if table.reason:
        return [words("deal-stopped")]
    tricks = (
        words("labelled", name=text.side_names(side), text=words("tricks", count=count))
        for side, count in enumerate(table.match.tricks_won)
    )
    is_the_last = table.series.number == table.series.of
    over = words("deal-over", number=table.series.number, of=table.series.of)
    return [over, *tricks, words("deal-was-the-last" if is_the_last else "deal-next-is-coming")]


def _won_by_a_tie(hand: HandSummary) -> bool:
    tricks, winner = hand.tricks, hand.result.winner
    played_out = len(tricks) == 3 and winner is not None and hand.result.revoker is None
    return played_out and tricks.count(max(tricks)) == 2 and tricks[winner or 0] == min(tricks)
