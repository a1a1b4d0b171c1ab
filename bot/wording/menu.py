"""A page of words and choices, as either frontend is given it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.table.refusal import Refused

Route = tuple[str, ...]  # A page's name and its numbers.
DO = "do"  # This is no page: a deed comes after it.


class Choice(NamedTuple):
    label: str
    route: Route
    style: str | None = None  # `primary` or `danger`.


class Menu(NamedTuple):
    title: str
    paragraphs: Sequence[Sequence[str]]
    rows: Sequence[Sequence[Choice]]
    back: Route | None = ()


def route(*parts: object) -> Route:
    return tuple(map(str, parts))


def number(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 10):
        raise Refused("unknown-button")
    return int(word)


def page_turns(has_earlier: bool, has_later: bool) -> list[tuple[str, int]]:
    """Each button's key, and the step that it makes."""
    return [("button-higher", -1)] * has_earlier + [("button-lower", 1)] * has_later
