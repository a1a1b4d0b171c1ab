"""The tables that an arrival could sit at, kept as they change so that no join reads the rest."""

from collections import deque
from itertools import islice

from bot.pool import seats
from bot.runtime.tables import Change, Tables
from bot.table.model import Table
from bot.table.status import Status

LOOKED_AT = 12  # Of each kind, the oldest first.
MOST_LOBBIES = 6
ARRIVALS_A_LOBBY = 12  # Within the time that it is choosy, so that each is likely to fill.


class Vacancies:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._lobbies: dict[int, None] = {}
        self._matches: dict[int, None] = {}
        self._rematches: dict[int, int] = {}  # By the table before.
        self._arrivals: deque[float] = deque(maxlen=MOST_LOBBIES * ARRIVALS_A_LOBBY)

    def table_changed(self, change: Change) -> None:
        table = change.table
        if not table.among_strangers:
            return
        waits, before = table.status is Status.LOBBY, table.source.rematch_of
        listed = (
            (self._lobbies, waits and not table.holds),
            (self._matches, seats.takes_latecomers(table)),
        )
        for kind, belongs in listed:
            if belongs:
                kind[table.id] = None
            else:
                kind.pop(table.id, None)
        if before and table.is_open:
            self._rematches[before] = table.id
        elif before and self._rematches.get(before) == table.id:
            del self._rematches[before]

    @property
    def tables(self) -> list[Table]:
        kinds = (map(self._tables.active.get, kind) for kind in (self._lobbies, self._matches))
        return [table for kind in kinds for table in islice(filter(None, kind), LOOKED_AT)]

    @property
    def lobbies_wanted(self) -> int:
        """How many the arrivals of late could keep filled."""
        since = self._tables.clock.now() - seats.CHOOSY_SECONDS
        return sum(at > since for at in self._arrivals) // ARRIVALS_A_LOBBY

    def rematch_of(self, old: Table) -> Table | None:
        return self._tables.active.get(self._rematches.get(old.id, 0))

    def note_arrival(self) -> None:
        self._arrivals.append(self._tables.clock.now())
