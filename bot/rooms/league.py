"""A league whose people open their own tables, and its admins' standing choices."""

from dataclasses import dataclass

from bot.table.options import Options
from bot.table.people import LeagueId
from bot.table.policy import Policy, Seating

# The two origins, by the names that tables store.
GROUP, PRIVATE = "group", "private"

MOST_TABLES_A_PERSON = 10  # Seats at open tables, and lobbies opened, over all leagues.


@dataclass(frozen=True, slots=True)
class League:
    """Each of a league's rooms has its own tables and queue. Most leagues have only room 0."""

    id: LeagueId
    defaults: Options
    admins_only: bool = False  # Only admins open tables.
    only_room: int | None = None
    most_tables: int = 1  # Open at once, in a room.
    origin: str = GROUP

    @property
    def policy(self) -> Policy:
        return Policy(Seating.INVITED if self.origin == PRIVATE else Seating.OPEN)
