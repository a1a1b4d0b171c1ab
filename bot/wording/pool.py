"""The pool's pages: the ladder, and the people whom one has just played with."""

from bot.locales import Words
from bot.pool.origin import Pool
from bot.ratings.rankings import Rank
from bot.table.model import Table
from bot.table.people import Actor, Person, PersonId
from bot.table.refusal import Refused
from bot.table.viewing import table_view
from bot.wording import names
from bot.wording.menu import DO, Choice, Menu, Route, number, page_turns, route

LADDER, PLAYERS = "ladder", "players"
# Each frontend answers these in its own way.
JOIN, PAIR, NICKNAME = route("join"), route("pair"), route("nickname")
NAME_ON_A_BUTTON = 8


async def page(pool: Pool, reader: Actor, at: Route, words: Words) -> Menu:
    match at:
        case ["ladder", turned_to]:
            pool.require_on()
            return await _ladder(pool, reader, number(turned_to), words)
        case ["players", code]:
            return await _players(pool, reader.named, await _table(pool, code), words)
    raise Refused("unknown-button")


async def do(pool: Pool, reader: Person, deed: Route) -> Route:
    """Returns the page that shows what came of it."""
    match deed:
        case ["avoid-nobody"]:
            await pool.players.avoid_nobody(reader.id)
            return route(LADDER, 1)
        case ["avoid" | "meet" as wish, code, whom]:
            table, other = await _table(pool, code), PersonId(number(whom))
            await pool.players.avoid(table, reader.id, other, wish == "avoid")
        case ["report", code, whom]:
            await pool.players.report(await _table(pool, code), reader.id, PersonId(number(whom)))
        case _:
            raise Refused("unknown-button")
    return route(PLAYERS, code)


async def _ladder(pool: Pool, actor: Actor, turned_to: int, words: Words) -> Menu:
    def line(rank: Rank) -> str:
        name = words("you") if rank == found.own else _alias(rank.people[0], words)
        figures = {"place": rank.place, "wins": rank.wins, "matches": rank.matches}
        return words("top-line", name=name, rating=rank.rating or 0, **figures)

    reader = actor.named
    found = await pool.players.ladder(reader.id, turned_to)
    ranks = [*found.ranks, *([found.own] if found.own and found.own not in found.ranks else ())]
    steps = page_turns(found.number > 1, found.has_more)
    rows = [
        [Choice(words(key), route(LADDER, found.number + step)) for key, step in steps],
        [Choice(words("button-nickname"), NICKNAME)],
    ]
    own = [
        words("known-as", name=_alias(reader, words)) if reader.alias else words("known-by-name")
    ]
    if last := await pool.players.last_match(actor):
        rows.append([Choice(words("button-players"), route(PLAYERS, last.code))])
    if avoided := await pool.players.count_avoided(reader.id):
        own.append(words("avoiding", count=avoided))
        rows.append([Choice(words("button-avoid-nobody"), route(DO, "avoid-nobody"))])
    lines = [*map(line, ranks)] or [words("ladder-empty")]
    return Menu(words("button-ladder"), [[words("ladder-counts")], lines, own], rows)


async def _players(pool: Pool, reader: Person, table: Table, words: Words) -> Menu:
    met, lines, rows = await pool.players.met_at(table, reader.id), [], []
    known = names.of_roster(table_view(table, reader.id).roster, words)
    for person, avoided, reported in met:
        name = names.as_text(known[person], words)
        short = names.isolated(names.shortened_apart(known[person], NAME_ON_A_BUTTON), words)
        lines += [words("player-avoided", name=name)] * avoided
        lines += [words("player-reported", name=name)] * reported
        deeds = ["meet" if avoided else "avoid", *["report"] * (not reported)]
        rows.append(
            [
                Choice(words(f"button-{deed}", name=short), route(DO, deed, table.code, person))
                for deed in deeds
            ]
        )
    return Menu(words("button-players"), [[words("players-how")], lines], rows)


async def _table(pool: Pool, code: str) -> Table:
    if (table := await pool.tables.by_code(code)) is None:
        raise Refused("unknown-button")
    return table


def _alias(person: Person, words: Words) -> str:
    return names.as_text(person.alias, words) if person.alias else words("no-alias")
