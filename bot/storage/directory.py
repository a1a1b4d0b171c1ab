"""Queries on people, chats and leagues."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import RowMapping, Table, delete, select, update

from bot.storage.database import Database
from bot.storage.lookups import Lookup
from bot.storage.schema import (
    accuracies,
    avoids,
    chats,
    daily_members,
    daily_players,
    leagues,
    letters,
    pair_links,
    people,
    queue,
    ranks,
    reminders,
    standings,
    visits,
)

PEOPLE, CHATS = people, chats
_THEIRS_ALONE = (
    queue,
    reminders,
    accuracies,
    daily_members,
    daily_players,
    avoids,
    pair_links,
    letters,
)
_PEOPLE, _CHATS = Lookup(select(people), people.c.id), Lookup(select(chats), chats.c.id)


async def find(database: Database, kind: Table, telegram_id: int) -> RowMapping | None:
    rows = await database.read(select(kind).where(kind.c.telegram_id == telegram_id))
    return rows[0] if rows else None


async def add(database: Database, kind: Table, telegram_id: int, **columns: Any) -> int:
    """The row's id. A row that another task added first is kept as it is."""
    if kind is chats:
        columns["id"] = await add_league(database)
    return await _add(database, kind, "telegram_id", {"telegram_id": telegram_id, **columns})


async def add_league(database: Database, name: str | None = None) -> int:
    """With a name, it is made only once."""
    return await _add(database, leagues, "name", {"name": name})


async def change(database: Database, kind: Table, row_id: int, **columns: Any) -> None:
    await database.execute(update(kind).where(kind.c.id == row_id).values(columns))


async def people_by_id(database: Database, ids: Collection[int]) -> Sequence[RowMapping]:
    return await database.find(_PEOPLE, ids)


async def chats_by_id(database: Database, ids: Collection[int]) -> Sequence[RowMapping]:
    return await database.find(_CHATS, ids)


async def move_chat(database: Database, chat_id: int, telegram_id: int) -> None:
    """Give a chat its new id, taking it from any row that was made for that id meanwhile."""
    async with database.transaction() as connection:
        holder = chats.c.telegram_id == telegram_id
        await connection.execute(update(chats).where(holder).values(telegram_id=None))
        moved = update(chats).where(chats.c.id == chat_id).values(telegram_id=telegram_id)
        await connection.execute(moved)


async def forget(database: Database, telegram_id: int) -> None:
    """Blank the person, and their private chat, whose id is theirs. They leave every list."""
    personal = ("telegram_id", "language", "app_language", "taste", "first_name", "nickname")
    nobody = {"name": "", **dict.fromkeys(personal)}
    async with database.transaction() as connection:
        person = select(people.c.id).where(people.c.telegram_id == telegram_id)
        for own in _THEIRS_ALONE:
            await connection.execute(delete(own).where(own.c.person_id.in_(person)))
        await connection.execute(
            update(visits).where(visits.c.person_id.in_(person)).values(alias="")
        )
        await connection.execute(
            update(letters).where(letters.c.about_id.in_(person)).values(text="")
        )
        theirs = select(standings.c.league_id).where(standings.c.person_id.in_(person))
        named = ranks.c.person_id.in_(person) | ranks.c.partner_id.in_(person)
        await connection.execute(delete(ranks).where(ranks.c.league_id.in_(theirs), named))
        await connection.execute(
            update(people).where(people.c.telegram_id == telegram_id).values(nobody)
        )
        await connection.execute(
            update(chats)
            .where(chats.c.telegram_id == telegram_id)
            .values(telegram_id=None, title="", preferences={})
        )


async def _add(database: Database, kind: Table, unique: str, row: dict[str, Any]) -> int:
    insert = database.insert(kind).values(row)
    keep = insert.on_conflict_do_update(index_elements=[unique], set_={unique: row[unique]})
    return int((await database.execute(keep.returning(kind.c.id)))[0]["id"])
