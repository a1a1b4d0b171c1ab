"""What players send the operator: feedback, and reports of someone they have played with."""

from typing import NamedTuple

from bot.clock import DAY_SECONDS
from bot.concurrency import Locks
from bot.runtime.tables import Tables
from bot.storage import desk as rows
from bot.storage import directory
from bot.table.people import PersonId
from bot.table.refusal import Refused

LONGEST_FEEDBACK = 1000
MOST_A_DAY = 5  # Of each kind, from one person.


class Party(NamedTuple):
    id: PersonId
    telegram_id: int | None  # None once forgotten.
    name: str


class Letter(NamedTuple):
    id: int
    sender: Party
    at: float
    text: str  # In a report, the name that its subject played under.
    # For a report.
    table_id: int | None
    about: Party | None
    about_mark: str | None


class Letters:
    def __init__(self, tables: Tables) -> None:
        self._database = tables.database
        self._now = tables.clock.calendar_now
        self._one_at_a_time = Locks()

    async def feedback(self, sender: PersonId, text: str) -> None:
        if len(text) > LONGEST_FEEDBACK:
            raise Refused("too-long", most=LONGEST_FEEDBACK, length=len(text))
        await self._send(sender, text=text)

    async def report(
        self, sender: PersonId, table_id: int, about: PersonId, mark: str, alias: str
    ) -> None:
        await self._send(sender, text=alias, table_id=table_id, about_id=about, about_mark=mark)

    async def reported_by(self, sender: PersonId, table_id: int) -> set[PersonId]:
        own = await rows.letters_from(self._database, sender)
        return {each["about_id"] for each in own if each["table_id"] == table_id}

    async def waiting(self, first: int = 0, most: int | None = None) -> list[Letter]:
        """The oldest first, from this id on."""
        found = await rows.waiting_letters(self._database, first, most)
        ids = {each[key] for each in found for key in ("person_id", "about_id")} - {None}
        people = await directory.people_by_id(self._database, ids)
        known = {row["id"]: Party(row["id"], row["telegram_id"], row["name"]) for row in people}
        return [
            Letter(
                *(row["id"], known[row["person_id"]], row["at"], row["text"]),
                *(row["table_id"], known.get(row["about_id"]), row["about_mark"]),
            )
            for row in found
        ]

    async def _send(self, sender: PersonId, **content: object) -> None:
        async with self._one_at_a_time(sender):
            now, is_feedback = self._now(), "table_id" not in content
            own = await rows.letters_from(self._database, sender)
            alike = (each for each in own if (each["table_id"] is None) == is_feedback)
            if sum(each["at"] > now - DAY_SECONDS for each in alike) >= MOST_A_DAY:
                raise Refused("enough-letters", most=MOST_A_DAY)
            await rows.add_letter(self._database, person_id=sender, at=now, **content)
