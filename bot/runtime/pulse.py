"""The last moment at which the bot is known to have run.

From it a restart tells how much of each turn was used, and that the machine's clock was set back.
"""

from contextlib import suppress

from bot.clock import Clock
from bot.storage import pulse as rows
from bot.storage.database import Database, StorageError


class Pulse:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self.last_before = 0.0  # The last beat before `take_up`.

    async def take_up(self) -> None:
        self.last_before = await rows.last(self._database)
        self._clock.go_on_from(self.last_before)

    async def beat(self) -> None:
        with suppress(StorageError):  # A restart then errs in the players' favour.
            await rows.save(self._database, self._clock.now())
