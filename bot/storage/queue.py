"""Queries on those who wait for a seat."""

from collections.abc import Iterable, Sequence

from sqlalchemy import RowMapping, bindparam, delete, select

from bot.storage.database import Database, Step
from bot.storage.schema import people, queue

_IN_ORDER = (
    select(people, queue)
    .join_from(people, queue)
    .order_by(queue.c.league_id, queue.c.room, queue.c.place, queue.c.at, people.c.id)
)
_REMOVE = delete(queue).where(
    queue.c.league_id == bindparam("at_league"),
    queue.c.room == bindparam("at_room"),
    queue.c.person_id == bindparam("at_person"),
)


async def everyone(database: Database, since: float) -> Sequence[RowMapping]:
    """Room by room, the first in line first."""
    return await database.read(_IN_ORDER.where(queue.c.at > since))


async def in_room(database: Database, league: int, room: int, since: float) -> Sequence[RowMapping]:
    here = queue.c.league_id == league, queue.c.room == room
    return await database.read(_IN_ORDER.where(*here, queue.c.at > since))


async def rooms_of(database: Database, person: int) -> list[tuple[int, int]]:
    """As (league, room)."""
    rows = await database.read(select(queue).where(queue.c.person_id == person))
    return [(row["league_id"], row["room"]) for row in rows]


def put(
    database: Database, league: int, room: int, person: int, place: int, wants: bool, at: float
) -> Step:
    row = {"league_id": league, "room": room, "person_id": person, "place": place}
    return Step(database.upsert(queue), [row | {"wants_partner": wants, "at": at}])


def remove(league: int, room: int, persons: Iterable[int]) -> Step:
    return Step(_REMOVE, [{"at_league": league, "at_room": room, "at_person": p} for p in persons])


async def prune(database: Database, before: float) -> None:
    await database.execute(delete(queue).where(queue.c.at < before))
