"""Queries on cups."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import RowMapping, delete, func, insert, select, true, update

from bot.storage.database import Database, Step
from bot.storage.schema import cup_deals, cup_places, cups

_WITHOUT_DISPLAY = select(*(column for column in cups.columns if column is not cups.c.display))


async def create(database: Database, **columns: Any) -> int:
    """Raises Conflict if its league has one open."""
    new = insert(cups).values(version=0, active=True, **columns).returning(cups.c.id)
    return int((await database.execute(new))[0]["id"])


def advance(cup_id: int, version: int, **columns: Any) -> Step:
    own = update(cups).filter_by(id=cup_id, version=version)
    return Step(own.values(version=version + 1, active=True, **columns), [{}], guard=True)


def retire(cup_id: int, version: int) -> Step:
    return Step(update(cups).filter_by(id=cup_id, version=version).values(active=False), [{}])


async def set_aside(database: Database, cup_id: int) -> None:
    """Let its league have another, and stop loading it. All that it holds stays."""
    await database.execute(update(cups).filter_by(id=cup_id).values(open_in=None, active=False))


def set_places(cup_id: int, places: Mapping[Any, int]) -> list[Step]:
    rows = [{"cup_id": cup_id, "person_id": who, "place": place} for who, place in places.items()]
    return [Step(delete(cup_places).filter_by(cup_id=cup_id), [{}]), Step(insert(cup_places), rows)]


async def find(database: Database, **key: Any) -> RowMapping | None:
    return await database.first(_WITHOUT_DISPLAY.filter_by(**key))


async def version(database: Database, cup_id: int) -> int:
    return int((await database.read(select(cups.c.version).filter_by(id=cup_id)))[0]["version"])


async def active_versions(database: Database) -> dict[int, int]:
    found = await database.read(select(cups.c.id, cups.c.version).where(cups.c.active == true()))
    return {row["id"]: row["version"] for row in found}


async def finished(
    database: Database,
    league: int | None,
    person: int | None,
    most: int,
) -> Sequence[int]:
    """The newest first."""
    placed = select(cup_places).where(cup_places.c.cup_id == cups.c.id)
    query = select(cups.c.id).where(placed.exists())
    if league is not None:
        query = query.where(cups.c.league_id == league)
    if person is not None:
        query = query.where(cups.c.id.in_(select(cup_places.c.cup_id).filter_by(person_id=person)))
    return [row["id"] for row in await database.read(query.order_by(cups.c.id.desc()).limit(most))]


async def closed(database: Database) -> Sequence[int]:
    query = select(cups.c.id).where(cups.c.open_in.is_(None)).order_by(cups.c.id)
    return [row["id"] for row in await database.read(query)]


async def won_by(database: Database, person: int, league: int | None) -> int:
    query = select(func.count().label("won")).select_from(cup_places.join(cups))
    query = query.where(cup_places.c.person_id == person, cup_places.c.place == 1)
    if league is not None:
        query = query.where(cups.c.league_id == league)
    return int((await database.read(query))[0]["won"])


async def deal(database: Database, cards: object, **key: int) -> Any:
    """These cards, unless that hand has been dealt at some table already."""
    return (await database.keep_first(cup_deals, **key, cards=cards))["cards"]


async def display(database: Database, cup_id: int) -> Any:
    return (await database.read(select(cups.c.display).filter_by(id=cup_id)))[0]["display"]


def save_display(cup_id: int, state: object) -> Step:
    return Step(update(cups).filter_by(id=cup_id).values(display=state), [{}])
