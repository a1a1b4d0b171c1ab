"""When a vote carries."""

from collections.abc import Collection

from bot.table.model import Table
from bot.table.people import PersonId
from bot.table.view import TableView


def tally(table: Table, against: PersonId | None) -> tuple[tuple[PersonId, ...], int]:
    """Who is for a motion, and how many it needs at the least."""
    ayes = tuple(vote.voter for vote in table.votes if vote.against == against)
    need = max(len(table.voices) // 2 + 1, table.rules.sides if table.rated else 0)
    return ayes, max(need, len(ayes) + (not _carries(table, table.voices, ayes)))


def could_carry(
    table: Table | TableView, voices: Collection[PersonId], against: PersonId | None
) -> bool:
    return _carries(table, voices, [p for p in voices if p != against and p in table.seated])


def has_carried(table: Table, against: PersonId | None) -> bool:
    ayes, need = tally(table, against)
    return len(ayes) >= need


def _carries(
    table: Table | TableView, voices: Collection[PersonId], ayes: Collection[PersonId]
) -> bool:
    if 2 * len(ayes) <= len(voices):
        return False
    sides = {table.rules.side_of(seat) for seat, p in enumerate(table.starters) if p in ayes}
    return not table.rated or len(sides) == table.rules.sides
