"""`hokm review`: match records in, and a line out for each finished hand."""

from collections.abc import Iterator
from typing import Any

from bot.ai.lines import TOO_LONG, read_json
from bot.ai.records import read_record
from bot.ai.review import CALL, Finding, choices, review
from bot.ai.values import Evaluate


def review_record(line: str | None, evaluate: Evaluate, seed: int) -> Iterator[dict[str, Any]]:
    """Of one record, or an array of them. Raises a ValueError that names what is wrong."""
    if line is None:
        raise ValueError(f"the line is {TOO_LONG}")
    data = read_json(line)
    for record in data if data and isinstance(data, list) else [data]:
        yield from _review(record, evaluate, seed)


def _review(data: Any, evaluate: Evaluate, seed: int) -> Iterator[dict[str, Any]]:
    match = read_record(data)
    for index, hand in enumerate(match.hands):
        if hand.result:
            made = review(match, index, evaluate, seed)
            mistakes = [
                {"play": m.play, "seat": m.seat, "card": m.card, **_instead(m)}
                for m in made.mistakes
            ]
            calls = (m for m in made.findings if m.play == CALL and m.is_mistake)
            seats = {moment.play: moment.view.seat for moment in choices(match, index)}
            yield {
                "id": data.get("id"),
                "hand": index,
                "mistakes": mistakes,
                "call": next(
                    ({"seat": m.seat, "call": m.card, **_instead(m)} for m in calls), None
                ),
                "accuracy": [
                    made.accuracy([play for play in seats if seats[play] == seat])
                    for seat in range(match.rules.players)
                ],
            }


def _instead(mistake: Finding) -> dict[str, Any]:
    return {"better": mistake.other, "cost": abs(mistake.gain), "tricks": 0 - mistake.tricks}
