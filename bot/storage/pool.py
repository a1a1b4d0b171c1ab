"""Queries on those who play with strangers."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import RowMapping, delete, func, select, true, update

from bot.storage.database import Database, Step
from bot.storage.schema import avoids, pair_links, sitters, visits


async def tables_of(database: Database, people: Collection[int]) -> dict[int, int]:
    """Where each of them sits among strangers, if anywhere."""
    query = select(sitters).where(sitters.c.person_id.in_(people), sitters.c.drawn == true())
    return {row["person_id"]: row["table_id"] for row in await database.read(query)}


async def avoids_among(
    database: Database, people: Collection[int], marks: Collection[str]
) -> Sequence[RowMapping]:
    among = avoids.c.person_id.in_(people), avoids.c.mark.in_(marks)
    return await database.read(select(avoids).where(*among))


async def count_avoided(database: Database, person: int) -> int:
    query = select(func.count().label("avoided")).where(avoids.c.person_id == person)
    return int((await database.read(query))[0]["avoided"])


async def avoid(database: Database, person: int, mark: str) -> None:
    await database.keep_first(avoids, person_id=person, mark=mark)


async def stop_avoiding(database: Database, person: int, mark: str | None) -> None:
    """With no mark, anyone."""
    own = delete(avoids).filter_by(person_id=person)
    await database.execute(own if mark is None else own.filter_by(mark=mark))


def add_visits(database: Database, rows: Sequence[Mapping[str, object]]) -> Step:
    return Step(database.upsert(visits), [{**row, "walked_out_at": None} for row in rows])


async def visits_with(database: Database, **key: object) -> Sequence[RowMapping]:
    return await database.read(select(visits).filter_by(**key).order_by(visits.c.at))


def walk_out(table_id: int, people: Collection[int], at: float) -> Step:
    theirs = update(visits).where(visits.c.table_id == table_id, visits.c.person_id.in_(people))
    return Step(theirs.values(walked_out_at=at), [{}] if people else [])


async def pair_link(database: Database, now: float, **key: object) -> RowMapping | None:
    query = select(pair_links).filter_by(**key).where(pair_links.c.until > now)
    return await database.first(query)


async def save_pair_link(database: Database, person: int, code: str, until: float) -> None:
    row = {"person_id": person, "code": code, "until": until}
    await database.write(Step(database.upsert(pair_links), [row]))


def drop_pair_links(people: Collection[int]) -> Step:
    return Step(delete(pair_links).where(pair_links.c.person_id.in_(people)), [{}])


async def prune(database: Database, now: float, sat_before: float) -> None:
    await database.write(
        Step(delete(pair_links).where(pair_links.c.until <= now), [{}]),
        Step(delete(visits).where(visits.c.at <= sat_before), [{}]),
    )
