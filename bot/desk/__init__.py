"""The operator's desk: switches and blocks, what players send, and how the bot is used."""

from collections.abc import Collection
from datetime import tzinfo

from bot.desk.letters import Letters
from bot.desk.switches import Switches
from bot.desk.usage import Usage
from bot.runtime.tables import Tables
from bot.table.refusal import Refused


class Desk:
    def __init__(self, tables: Tables, owners: Collection[int], zone: tzinfo) -> None:
        self.switches = Switches(tables, owners)
        self.letters = Letters(tables)
        self.usage = Usage(tables, zone)

    async def block_reported(self, letter_id: int) -> None:
        """By the mark in the report, which finds them though they have been forgotten since."""
        for letter in await self.letters.waiting(letter_id, 1):
            if letter.id == letter_id and letter.about and letter.about_mark:
                return await self.switches.block_person(letter.about.id, letter.about_mark)
        raise Refused("already-done")
