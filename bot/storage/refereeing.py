"""Queries on what referees have decided: void matches, fresh starts and bars."""

from collections.abc import Collection, Hashable, Sequence

from sqlalchemy import RowMapping, delete, select, update

from bot.storage.database import Database, Step
from bot.storage.marks import mark_of
from bot.storage.schema import bars, people, ranks, seasons, spans, standings, tallies, voids


async def void_among(database: Database, table_ids: Collection[int] | None = None) -> set[int]:
    query = (
        select(voids) if table_ids is None else select(voids).where(voids.c.table_id.in_(table_ids))
    )
    return {row["table_id"] for row in await database.read(query)}


def set_void(table_id: int, void: bool) -> Step:
    if void:
        return Step(voids.insert(), [{"table_id": table_id}])
    return Step(delete(voids).where(voids.c.table_id == table_id), [{}])


async def seasons_of(database: Database, league_id: int) -> Sequence[RowMapping]:
    own = select(seasons).where(seasons.c.league_id == league_id)
    return await database.read(own.order_by(seasons.c.number))


def end_season(league_id: int, archive_id: int, kept_period: str, **season: float) -> list[Step]:
    """Of its lists, the archive keeps only one period's."""
    own = {table: table.c.league_id == league_id for table in (ranks, spans, standings, tallies)}
    statements = (
        seasons.insert().values(league_id=league_id, archive_id=archive_id, **season),
        delete(ranks).where(own[ranks], ranks.c.period != kept_period),
        *(delete(table).where(own[table]) for table in (spans, tallies)),
        *(update(t).where(own[t]).values(league_id=archive_id) for t in (ranks, standings)),
    )
    return [Step(statement, [{}]) for statement in statements]


async def is_barred(database: Database, league_id: int, user: Hashable) -> bool:
    own = bars.c.league_id == league_id, bars.c.mark == mark_of(league_id, user)
    return bool(await database.read(select(bars).where(*own)))


async def barred(database: Database, league_id: int, skip: int, most: int) -> Sequence[RowMapping]:
    query = select(people).join(bars).where(bars.c.league_id == league_id).order_by(people.c.id)
    return await database.read(query.offset(skip).limit(most))


async def bar(database: Database, league_id: int, person_id: int, user: Hashable) -> bool:
    """False if they were barred already."""
    row = {"league_id": league_id, "mark": mark_of(league_id, user), "person_id": person_id}
    new = database.insert(bars).values(row).on_conflict_do_nothing()
    return bool(await database.execute(new.returning(bars.c.mark)))


async def lift_bar(database: Database, league_id: int, person_id: int) -> bool:
    own = delete(bars).where(bars.c.league_id == league_id, bars.c.person_id == person_id)
    return bool(await database.execute(own.returning(bars.c.mark)))
