"""People, as tables know them: by our own ids."""

from dataclasses import dataclass
from typing import NewType

from msgspec import Struct

from bot.table.refusal import Refused

PersonId = NewType("PersonId", int)
LeagueId = NewType("LeagueId", int)  # The circle of people that a table counts for.
# Who sits in each seat. None is a computer.
Lineup = tuple[PersonId | None, ...]


class Person(Struct, frozen=True):
    id: PersonId
    name: str
    forgotten: bool = False


@dataclass(frozen=True, slots=True)
class Actor:
    """Whoever asks for something. A frontend says whether they are an admin of the league."""

    person: PersonId | None  # None for an admin who does not say who they are.
    admin: bool | None = False  # None if the frontend could not find out.

    def not_admin(self, reason: str) -> Refused:
        """The refusal for what only an admin may do."""
        return Refused("admin-unknown") if self.admin is None else Refused(reason)
