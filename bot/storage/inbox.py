"""Updates that are durable but not yet handled, and the ids of those that were."""

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, delete, false, select, true, update

from bot.storage.database import Database, Step
from bot.storage.schema import inbox

# Longer than Telegram repeats an update, shorter than the week after which it reuses ids.
REMEMBER_SECONDS = 2 * 24 * 3600

_DONE = (
    update(inbox).where(inbox.c.update_id == bindparam("at_id")).values(waiting=False, body=None)
)


class Inbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, updates: Sequence[dict[str, Any]], now: float) -> set[int]:
        """Store the updates, and give back the ids of those not seen before."""
        rows = [
            {
                "update_id": u["update_id"],
                "received_at": now,
                "waiting": True,
                "body": json.dumps(u),
            }
            for u in updates
        ]
        insert = self._database.insert(inbox).values(rows).on_conflict_do_nothing()
        added = await self._database.execute(insert.returning(inbox.c.update_id))
        return {row["update_id"] for row in added}

    async def waiting(self) -> list[dict[str, Any]]:
        query = select(inbox.c.body).where(inbox.c.waiting == true()).order_by(inbox.c.update_id)
        return [json.loads(row["body"]) for row in await self._database.read(query)]

    async def done(self, update_id: int) -> None:
        await self._database.write(Step(_DONE, [{"at_id": update_id}]))

    async def prune(self, now: float) -> None:
        old = inbox.c.received_at < now - REMEMBER_SECONDS
        await self._database.execute(delete(inbox).where(inbox.c.waiting == false(), old))
