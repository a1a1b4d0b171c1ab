"""Queries on a league's lists, the tallies that they are made from, and people's rivals."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    RowMapping,
    Table,
    and_,
    bindparam,
    delete,
    func,
    select,
    union_all,
    update,
)

from bot.storage.database import Database, Step
from bot.storage.schema import people, ranks, rivals, spans, tallies

Rows = Sequence[Mapping[str, Any]]

_ORDER = ranks.c.sort_key, ranks.c.person_id, ranks.c.partner_id


class ListKey(NamedTuple):
    league_id: int
    period: str
    pair: bool

    def picks(self, table: Table = ranks) -> ColumnElement[bool]:
        return and_(*(table.c[name] == value for name, value in self._asdict().items()))


async def page(database: Database, key: ListKey, skip: int, most: int) -> Sequence[RowMapping]:
    lines = select(ranks).where(key.picks()).order_by(*_ORDER)
    return await database.read(lines.offset(skip).limit(most))


async def best_of(database: Database, key: ListKey, person: int) -> RowMapping | None:
    """The person's own line, or their best pair's."""
    columns = ranks.c.person_id, ranks.c.partner_id
    own = union_all(*(select(ranks).where(key.picks(), column == person) for column in columns))
    found = await database.read(own)
    return min(found, key=lambda row: [row[column.name] for column in _ORDER], default=None)


async def count(database: Database, key: ListKey, ahead_of: int | None = None) -> int:
    query = select(func.count().label("lines")).where(key.picks())
    if ahead_of is not None:
        query = query.where(ranks.c.sort_key < ahead_of)
    return int((await database.read(query))[0]["lines"])


async def spans_of(database: Database, league_id: int) -> dict[ListKey, range]:
    rows = await database.read(select(spans).where(spans.c.league_id == league_id))
    return {ListKey(league_id, r["period"], r["pair"]): range(r["start"], r["stop"]) for r in rows}


async def tallied(database: Database, key: ListKey, quarters: range) -> Sequence[RowMapping]:
    """The `matches` and `wins` of each person or pair, but for those who have been forgotten."""
    who = tallies.c.person_id, tallies.c.partner_id
    forgotten = select(people.c.id).where(people.c.telegram_id.is_(None))
    sums = (func.sum(column).label(column.name) for column in (tallies.c.matches, tallies.c.wins))
    return await database.read(
        select(*who, *sums)
        .where(tallies.c.league_id == key.league_id, tallies.c.pair == key.pair)
        .where(tallies.c.quarter.between(quarters.start, quarters.stop - 1))
        .where(*(column.not_in(forgotten) for column in who))
        .group_by(*who)
    )


async def rivals_of(database: Database, person: int, skip: int, most: int) -> Sequence[RowMapping]:
    """Each as a person, with the `matches` and `wins` against them. The most played first."""
    return await database.read(
        select(people, rivals.c.matches, rivals.c.wins)
        .join_from(rivals, people, rivals.c.rival_id == people.c.id)
        .where(rivals.c.person_id == person, people.c.telegram_id.is_not(None))
        .order_by(rivals.c.matches.desc(), people.c.id)
        .offset(skip)
        .limit(most)
    )


def empty(key: ListKey) -> list[Step]:
    return [Step(delete(table).where(key.picks(table)), [{}]) for table in (spans, ranks)]


def set_span(key: ListKey, quarters: range) -> Step:
    return Step(spans.insert(), [{**key._asdict(), "start": quarters.start, "stop": quarters.stop}])


def set_sort_keys(key: ListKey, of_people: Iterable[tuple[int, int]]) -> Step:
    own = (column == bindparam("whose") for column in (ranks.c.person_id, ranks.c.partner_id))
    rows = [{"whose": person, "sort_key": value} for person, value in of_people]
    return Step(update(ranks).where(key.picks(), *own), rows)


def add(database: Database, table: Table, rows: Rows) -> list[Step]:
    """Add figures to the rows that have these keys. One that is left with no matches goes."""
    new, key = database.insert(table), list(table.primary_key)
    sums = {c.name: c + new.excluded[c.name] for c in table.columns if not c.primary_key}
    emptied = delete(table).where(table.c.matches <= 0, *(c == bindparam(c.name) for c in key))
    return [
        Step(new.on_conflict_do_update(index_elements=key, set_=sums), rows),
        Step(emptied, [{c.name: row[c.name] for c in key} for row in rows if row["matches"] < 0]),
    ]
