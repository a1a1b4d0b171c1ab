"""Answers to taps, and the sentence for anything that went wrong."""

import logging
from dataclasses import dataclass

from bot.chat.api import Api, ApiError
from bot.chat.menu import addressed
from bot.chat.screens import names
from bot.chat.screens.scene import Scene
from bot.chat.updates import Tap
from bot.clock import Clock
from bot.locales import Words
from bot.storage.database import StorageError
from bot.tables.model import Table
from bot.tables.refusal import Refused
from bot.tables.view import table_view

log = logging.getLogger(__name__)

ATTEMPTS = 4
LONGEST = 200  # In UTF-16 code units.
LONGEST_WAIT_SECONDS = 5  # A tap cannot be answered much later.


@dataclass(frozen=True, slots=True)
class Toast:
    text: str | None = None
    alert: bool = False
    url: str | None = None


def explain(error: Exception, words: Words, table: Table | None = None) -> str:
    if isinstance(error, StorageError):
        log.warning("Refused a command because the database failed: %s", error)
        return words("refused-storage")
    if not isinstance(error, Refused):
        log.error("An update could not be handled", exc_info=error)
        return words("refused-fault")
    details = dict(error.details)
    if "suit" in details:
        details["suit"] = words(f"suit-{details['suit']}")
    if "seat" in details and table:
        scene, seat = Scene(table_view(table, None), words), int(details["seat"])
        name = scene.plain_name(scene.table.seats[seat].person, seat)
        details["name"] = names.isolated(name, words)
    return words(f"refused-{error.reason}", **details)


async def answer(api: Api, clock: Clock, tap: Tap, toast: Toast, words: Words) -> None:
    text = toast.text and words.lines(toast.text)
    if text and tap.message and not tap.message.chat.private:
        in_full = addressed(text, api.username)
        text = in_full if len(in_full.encode("utf-16-le")) <= 2 * LONGEST else text
    for attempt in range(ATTEMPTS):
        try:
            await api.call(
                "answerCallbackQuery",
                callback_query_id=tap.id,
                text=text,
                show_alert=toast.alert or None,
                url=toast.url,
            )
            return
        except ApiError as error:
            if not error.passing or error.retry_after > LONGEST_WAIT_SECONDS:
                return  # Too old to answer. Its effect stands.
            await clock.sleep(error.retry_after or 0.1 * 3**attempt)
