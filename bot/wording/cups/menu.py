"""A page of a cup, as either frontend is given it."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from msgspec import to_builtins

from bot.cups.deeds import Deed
from bot.locales import Words
from bot.table.refusal import Refused

T = TypeVar("T")

Route = tuple[str, ...]  # A page's name and its numbers. Nothing at all is the reader's own page.
# These are no pages. After `DO` comes a deed, and after `TABLE` a code, or nothing for one's own.
DO, TABLE = "do", "table"
SURE = "sure"  # The page that asks about the grave deed that follows.
BRACKET = "bracket"  # Or the standings. Each frontend draws it in its own way.
ROWS_ON_A_PAGE = 8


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


def doing(label: str, deed: Deed, style: str | None = None) -> Choice:
    return Choice(label, route(SURE if deed.grave else DO, *to_builtins(deed)), style)


def number(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 10):
        raise Refused("unknown-button")
    return int(word)


def paged(
    items: Sequence[T], page: int, to: Route, words: Words, size: int = ROWS_ON_A_PAGE
) -> tuple[Sequence[T], list[Choice]]:
    """One page of them, and the ways to the pages beside it."""
    steps = [("button-higher", -1)] * (page > 0)
    steps += [("button-lower", 1)] * (len(items) > (page + 1) * size)
    turns = [Choice(words(key), route(*to, page + step)) for key, step in steps]
    return items[page * size : (page + 1) * size], turns
