"""Whether another table may be opened, and what the operator has to say to those who come."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from bot.table.people import LeagueId
from bot.table.refusal import Refused


@dataclass(slots=True)
class Door:
    overloaded: Callable[[], bool] = lambda: False  # The bot is carrying all that it can.
    draining: bool = False  # For an upgrade.
    blocked: Collection[LeagueId] = ()
    notice: str = ""

    def is_shut(self, league: LeagueId) -> bool:
        return self.draining or league in self.blocked

    def refuse_if_shut(self, league: LeagueId) -> None:
        if self.is_shut(league):
            raise Refused("group-blocked") if league in self.blocked else Refused("draining")

    def require_open(self, league: LeagueId) -> None:
        """For a table that will need messages."""
        self.refuse_if_shut(league)
        if self.overloaded():
            raise Refused("busy")
