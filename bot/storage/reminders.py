"""Queries on the messages that are owed: word of a lobby, and the week's champion."""

from sqlalchemy import delete, select, update

from bot.storage.database import Database, Step
from bot.storage.schema import chats, reminders


async def add(database: Database, league: int, person: int, after_table: int) -> None:
    row = {"league_id": league, "person_id": person, "after_table": after_table}
    await database.write(Step(database.upsert(reminders), [row]))


async def due(database: Database, league: int, table_id: int) -> list[int]:
    """The people who asked before this table opened."""
    asked = select(reminders).where(
        reminders.c.league_id == league, reminders.c.after_table < table_id
    )
    return [row["person_id"] for row in await database.read(asked)]


async def remove(database: Database, league: int, person: int) -> bool:
    """True for the one caller that finds it there."""
    own = delete(reminders).where(reminders.c.league_id == league, reminders.c.person_id == person)
    return bool(await database.execute(own.returning(reminders.c.person_id)))


async def champions_due(database: Database, now: float) -> list[int]:
    rows = await database.read(select(chats.c.id).where(chats.c.champion_at <= now))
    return [row["id"] for row in rows]


async def claim_champion(database: Database, league: int, now: float, next_at: float) -> bool:
    """True for the one caller that finds it due."""
    still_due = update(chats).where(chats.c.id == league, chats.c.champion_at <= now)
    return bool(await database.execute(still_due.values(champion_at=next_at).returning(chats.c.id)))
