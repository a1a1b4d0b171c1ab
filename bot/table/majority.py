"""When a vote carries."""

from collections.abc import Collection

from bot.table.model import Table
from bot.table.people import PersonId
from bot.table.view import TableView


def tally(table: Table, against: PersonId | None) -> tuple[tuple[PersonId, ...], int]:
    """Who is for a motion, and how many it needs at the least."""
    ayes = voters(table, against, aye=True)
    need = max(len(table.voices) // 2 + 1, table.rules.sides if table.rated else 0)
    return ayes, max(need, len(ayes) + (not _carries(table, table.voices, ayes)))


def voters(table: Table, against: PersonId | None, aye: bool) -> tuple[PersonId, ...]:
    return tuple(vote.voter for vote in table.votes if (vote.against, vote.aye) == (against, aye))


def could_carry(
    table: Table | TableView,
    voices: Collection[PersonId],
    against: PersonId | None,
    nays: Collection[PersonId] = (),
) -> bool:
    left = [p for p in voices if p != against and p in table.seated and p not in nays]
    return _carries(table, voices, left)


def has_failed(table: Table, against: PersonId | None) -> bool:
    nays = voters(table, against, aye=False)
    hopeless = bool(nays) and not could_carry(table, table.voices, against, nays)
    return hopeless or not voters(table, against, aye=True)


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
