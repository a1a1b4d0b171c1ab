"""/top, and the week's champion."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.callbacks import Code, data
from bot.chat.screens.screen import Button, Screen
from bot.locales import Words
from bot.ratings.calendar import Period
from bot.ratings.rankings import Rank
from bot.table.people import Person, PersonId
from bot.wording import names

PAGE = 10
MOST_CHAMPIONS = 12  # Named, of those who tie.


class Listing(NamedTuple):
    period: Period
    pairs: bool
    page: int  # From 1.


def top(
    ranks: Sequence[Rank], listing: Listing, asker: Person | None, private: bool, words: Words
) -> Screen:
    pages = max(1, -(-len(ranks) // PAGE))
    listing = listing._replace(page=min(max(listing.page, 1), pages))
    title = words(f"top-{listing.period}" + ("-pairs" if listing.pairs else ""))
    if not ranks:
        empty = words("top-none" if listing.period is Period.ALL else "top-none-yet")
        empty = words("top-none-private") if private else empty
        return Screen(words.lines(title, empty), _buttons(listing, pages, words))

    known, first = _names(ranks, words), PAGE * (listing.page - 1)
    shown = range(first, min(first + PAGE, len(ranks)))
    own = next((n for n, r in enumerate(ranks) if asker and asker.id in _ids(r)), None)

    def line(index: int) -> str:
        rank = ranks[index]
        name = words.joined(known[person.id] for person in rank.people)
        name = f"<b>{name}</b>" if index == own else name
        figures = {"place": index + 1, "wins": rank.wins, "matches": rank.matches}
        if rank.rating is None:
            return words("top-line-wins", name=name, **figures)
        return words("top-line", name=name, rating=round(rank.rating), **figures)

    lines = [title, *map(line, shown)]
    if own is not None and own not in shown:
        lines += ["", line(own)]
    elif own is None and asker:
        lines += ["", words("top-unranked", name=names.alone(asker, words))]
    return Screen(words.lines(*lines), _buttons(listing, pages, words))


def champion(people: Sequence[Rank], pairs: Sequence[Rank], words: Words) -> Screen:
    known, best = _names([*people, *pairs], words), people[0]
    tied = [r.people[0] for r in people if (r.wins, r.matches) == (best.wins, best.matches)]
    name = words.joined(known[person.id] for person in tied[:MOST_CHAMPIONS])
    key = "champions" if len(tied) > 1 else "champion"
    lines = [words(key, names=name, wins=best.wins, matches=best.matches)]
    for pair in pairs[:1]:
        name = words.joined(known[person.id] for person in pair.people)
        lines.append(words("champion-pair", names=name, wins=pair.wins, matches=pair.matches))
    return Screen(words.lines(*lines))


def _ids(rank: Rank) -> list[PersonId]:
    return [person.id for person in rank.people]


def _names(ranks: Sequence[Rank], words: Words) -> dict[PersonId, str]:
    people = {person.id: person for rank in ranks for person in rank.people}
    plain = names.of_people(list(people.values()), words)
    return {each: names.marked_up(name, words) for each, name in zip(people, plain, strict=True)}


def _buttons(listing: Listing, pages: int, words: Words) -> list[Sequence[Button]]:
    def button(key: str, to: Listing) -> Button:
        return Button(words(key), data(Code.TOP, to.period, int(to.pairs), to.page))

    period, pairs, page = listing
    lists = [button(f"button-top-{p}", Listing(p, pairs, 1)) for p in Period if p is not period]
    lists.append(
        button("button-top-people" if pairs else "button-top-pairs", Listing(period, not pairs, 1))
    )
    steps = [("button-higher", page - 1), ("button-lower", page + 1)]
    turns = [button(key, Listing(period, pairs, to)) for key, to in steps if 1 <= to <= pages]
    return [row for row in (turns, lists) if row]
