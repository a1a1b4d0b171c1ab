"""Queries on those who wait for a seat."""

from collections.abc import Iterable, Sequence

from sqlalchemy import RowMapping, bindparam, delete, select

from bot.storage.database import Database, Step
from bot.storage.schema import people, queue

_REMOVE = delete(queue).where(
    queue.c.chat_id == bindparam("at_chat"),
    queue.c.room == bindparam("at_room"),
    queue.c.person_id == bindparam("at_person"),
)


async def in_room(database: Database, league: int, room: int) -> Sequence[RowMapping]:
    """The people, first in line first."""
    query = select(people, queue.c.place, queue.c.wants_partner, queue.c.at).join(queue)
    query = query.where(queue.c.chat_id == league, queue.c.room == room)
    return await database.read(query.order_by(queue.c.place, queue.c.at, people.c.id))


async def rooms_of(database: Database, person: int) -> list[tuple[int, int]]:
    """As (league, room)."""
    rows = await database.read(select(queue).where(queue.c.person_id == person))
    return [(row["chat_id"], row["room"]) for row in rows]


def put(
    database: Database, league: int, room: int, person: int, place: int, wants: bool, at: float
) -> Step:
    row = {"chat_id": league, "room": room, "person_id": person, "place": place}
    return Step(database.upsert(queue), [row | {"wants_partner": wants, "at": at}])


def remove(league: int, room: int, persons: Iterable[int]) -> Step:
    return Step(_REMOVE, [{"at_chat": league, "at_room": room, "at_person": p} for p in persons])


async def prune(database: Database, before: float) -> None:
    await database.execute(delete(queue).where(queue.c.at < before))
