"""Which Telegram message shows which of a table's screens."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from sqlalchemy import bindparam, delete, select

from bot.storage.database import Database, Step
from bot.storage.schema import messages

_REMOVE = delete(messages).where(
    messages.c.table_id == bindparam("at_id"), messages.c.key == bindparam("at_key")
)


@dataclass(frozen=True, slots=True)
class Posted:
    chat: int
    receiver: int | None  # Set for a message that only one member of a group sees.
    message_id: int | None  # None while we do not know whether the send worked.
    after: int = 0  # Our last message in the chat before this one.


class MessageStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._save = database.upsert(messages)

    async def of_table(self, table_id: int) -> dict[str, Posted]:
        rows = await self._database.read(select(messages).where(messages.c.table_id == table_id))
        return {
            row["key"]: Posted(row["chat"], row["receiver"], row["message_id"], row["after"])
            for row in rows
        }

    async def write(self, table_id: int, changes: Mapping[str, Posted | None]) -> None:
        """Save each message by its key, or with None forget it, all in one commit."""
        saved = [{"table_id": table_id, "key": k, **asdict(p)} for k, p in changes.items() if p]
        gone = [{"at_id": table_id, "at_key": key} for key, p in changes.items() if p is None]
        await self._database.write(Step(self._save, saved), Step(_REMOVE, gone))


def forget_all(table_id: int) -> Step:
    return Step(delete(messages).where(messages.c.table_id == table_id), [{}])
