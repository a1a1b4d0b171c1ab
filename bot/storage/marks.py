"""A mark stands for a Telegram account, even once it is forgotten."""

from collections.abc import Collection, Hashable
from hashlib import sha256

from bot.storage import directory
from bot.storage.database import Database

EVERYWHERE = 0  # No league and no day has this number.


def mark_of(scope: int, user: Hashable) -> str:
    """It holds in one league, on one day, or `EVERYWHERE`."""
    return sha256(f"{scope}:{user}".encode()).hexdigest()


async def of_people(database: Database, people: Collection[int]) -> dict[int, str]:
    """Without those who have been forgotten."""
    rows = await directory.people_by_id(database, people)
    return {r["id"]: mark_of(EVERYWHERE, r["telegram_id"]) for r in rows if r["telegram_id"]}
