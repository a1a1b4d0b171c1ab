"""/top, and the week's champion."""

from collections.abc import Sequence

from bot.chat.callbacks import Code, data
from bot.chat.screens.screen import Button, Screen
from bot.locales import Words
from bot.ratings.calendar import Period
from bot.ratings.rankings import Listing, Page, Rank
from bot.table.people import Person, PersonId
from bot.wording import names
from bot.wording.menu import page_turns


def top(page: Page, listing: Listing, asker: Person | None, seasons: int, words: Words) -> Screen:
    """`seasons` is how many times the league has been started afresh."""
    text = lines(page, listing, words)
    if page.ranks and asker and page.own is None:
        text += ["", words("top-unranked", name=names.alone(asker, words))]
    period, pairs, _ = listing
    lists = [
        _button(f"button-top-{p}", Listing(p, pairs), words) for p in Period if p is not period
    ]
    rows = [*_turns(page, listing, words), [*lists, _other_kind(listing, words)]]
    if seasons and period is Period.ALL:
        rows.append([_button("button-old-league", Listing(), words, seasons)])
    return Screen(words.lines(*text), rows)


def old_league(page: Page, listing: Listing, season: int, ended: str, words: Words) -> Screen:
    text = [words("top-old", number=season, date=ended), *lines(page, listing, words)[1:]]
    leagues = [_button("button-old-league", Listing(), words, season - 1)] if season > 1 else []
    leagues.append(_button("button-this-league", Listing(), words))
    rows = [*_turns(page, listing, words, season), [_other_kind(listing, words, season)], leagues]
    return Screen(words.lines(*text), rows)


def lines(page: Page, listing: Listing, words: Words) -> list[str]:
    title = words(f"top-{listing.period}" + ("-pairs" if listing.pairs else ""))
    if not page.ranks:
        return [title, words("top-none" if listing.period is Period.ALL else "top-none-yet")]
    known = _names([*page.ranks, *filter(None, [page.own])], words)

    def line(rank: Rank) -> str:
        name = words.joined(known[person.id] for person in rank.people)
        name = f"<b>{name}</b>" if rank == page.own else name
        figures = {"place": rank.place, "wins": rank.wins, "matches": rank.matches}
        if rank.rating is None:
            return words("top-line-wins", name=name, **figures)
        return words("top-line", name=name, rating=rank.rating, **figures)

    own = ["", line(page.own)] if page.own and page.own not in page.ranks else []
    return [title, words("top-counts"), *map(line, page.ranks), *own]


def rivals(page: Page, words: Words) -> Screen:
    text = rival_lines(page, words) or [words("rivals-none")]
    return Screen(words.lines(*text), _turns(page, Listing(), words))


def rival_lines(page: Page, words: Words) -> list[str]:
    known = _names(page.ranks, words)
    records = [
        words("rivals-line", name=known[each.people[0].id], wins=each.wins, matches=each.matches)
        for each in page.ranks
    ]
    return [words("rivals-title"), words("rivals-counts"), *records] if records else []


def champion(people: Page, pairs: Page, words: Words) -> Screen | None:
    best, best_pairs = ([r for r in p.ranks if r.place == 1 and r.wins] for p in (people, pairs))
    if not best:
        return None
    known = _names([*best, *best_pairs], words)

    def line(key: str, rank: Rank, people: Sequence[Person]) -> str:
        name = words.joined(known[person.id] for person in people)
        return words(key, names=name, wins=rank.wins, matches=rank.matches)

    first = line("champions" if best[1:] else "champion", best[0], [r.people[0] for r in best])
    return Screen(words.lines(first, *(line("champion-pair", r, r.people) for r in best_pairs)))


def _names(ranks: Sequence[Rank], words: Words) -> dict[PersonId, str]:
    people = {person.id: person for rank in ranks for person in rank.people}
    plain = names.of_people(list(people.values()), words)
    return {each: names.marked_up(name, words) for each, name in zip(people, plain, strict=True)}


def _button(key: str, to: Listing, words: Words, *season: int) -> Button:
    return Button(words(key), data(Code.TOP, to.period, int(to.pairs), to.page, *season))


def _other_kind(listing: Listing, words: Words, *season: int) -> Button:
    key = "button-top-people" if listing.pairs else "button-top-pairs"
    return _button(key, Listing(listing.period, not listing.pairs), words, *season)


def _turns(page: Page, listing: Listing, words: Words, *season: int) -> list[Sequence[Button]]:
    steps = page_turns(page.number > 1, page.has_more)
    row = [
        _button(key, listing._replace(page=page.number + step), words, *season)
        for key, step in steps
    ]
    return [row] if row else []
