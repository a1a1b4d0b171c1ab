"""The sentence for anything that went wrong with what a person asked."""

import logging

from bot.locales import Words
from bot.storage.database import StorageError
from bot.table.model import Table
from bot.table.refusal import Refused
from bot.table.viewing import table_view
from bot.wording import names

log = logging.getLogger(__name__)


def explain(error: Exception, words: Words, table: Table | None = None) -> str:
    if isinstance(error, StorageError):
        log.warning("Refused a command because the database failed: %s", error)
        return words("refused-storage")
    if not isinstance(error, Refused):
        log.error("A request could not be handled", exc_info=error)
        return words("refused-fault")
    details = dict(error.details)
    if "suit" in details:
        details["suit"] = words(f"suit-{details['suit']}")
    if "seat" in details:
        if table is None:  # There is nobody to name.
            return words("refused-not-now")
        view, seat = table_view(table, None), int(details["seat"])
        name = names.in_seat(view.roster, view.seats[seat].person, seat, words)
        details["name"] = names.isolated(name, words)
    return words(f"refused-{error.reason}", **details)
