"""`hokm review`: match records in, and a line out for each finished hand."""

from collections.abc import Iterator
from typing import Any

from bot.ai.lines import TOO_LONG, read_json
from bot.ai.records import read_record
from bot.ai.review import review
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
            mistakes = [
                {"play": m.play, "seat": m.seat, "card": m.card, "better": m.other, "cost": -m.gain}
                for m in review(match, index, evaluate, seed).mistakes
            ]
            yield {"id": data.get("id"), "hand": index, "mistakes": mistakes}
