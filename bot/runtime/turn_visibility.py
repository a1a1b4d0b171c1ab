"""Where frontends say that a player can see their turn, and can answer it."""

from collections.abc import Hashable

from bot.concurrency import Channel
from bot.table.model import Table


class TurnVisibility:
    def __init__(self) -> None:
        self.changed: Channel[int] = Channel()  # Tables whose reports have changed.
        self._reports: dict[int, dict[Hashable, int]] = {}

    def report(self, frontend: Hashable, table_id: int, move_number: int | None) -> None:
        """The move that this frontend is offering to the awaited person, or None."""
        reports = self._reports.get(table_id, {})
        if reports.get(frontend) == move_number:
            return
        if move_number is None:
            del reports[frontend]
        else:
            reports[frontend] = move_number
        if reports:
            self._reports[table_id] = reports
        else:
            del self._reports[table_id]
        self.changed.publish(table_id)

    def turn_is_shown(self, table: Table) -> bool:
        return table.move_number in self._reports.get(table.id, {}).values()
