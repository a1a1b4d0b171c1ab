"""What a cup's pages are made of. The route with nothing in it is the reader's own page."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import to_builtins

from bot.cups.deeds import Deed
from bot.locales import Words
from bot.wording.menu import DO, Choice, Route, page_turns, route

T = TypeVar("T")

TABLE = "table"  # This is no page. After it comes a code, or nothing for one's own.
SURE = "sure"  # The page that asks about the grave deed that follows.
BRACKET = "bracket"  # Or the standings. Each frontend draws it in its own way.
ROWS_ON_A_PAGE = 8


def doing(label: str, deed: Deed, style: str | None = None) -> Choice:
    return Choice(label, route(SURE if deed.grave else DO, *to_builtins(deed)), style)


def paged(
    items: Sequence[T], page: int, to: Route, words: Words, size: int = ROWS_ON_A_PAGE
) -> tuple[Sequence[T], list[Choice]]:
    """One page of them, and the ways to the pages beside it."""
    steps = page_turns(page > 0, len(items) > (page + 1) * size)
    turns = [Choice(words(key), route(*to, page + step)) for key, step in steps]
    return items[page * size : (page + 1) * size], turns
