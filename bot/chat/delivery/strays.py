"""Finds a message that may have been posted although we never learned its id.

That happens when a send times out or the process dies. A bot can edit only its own messages, so
an id that we can edit, between the last that we saw and the next that we sent, is the stray.
"""

from collections.abc import Collection

from bot.chat.api import ApiError
from bot.chat.delivery.courier import Courier
from bot.chat.screens.screen import Screen
from bot.storage.messages import Posted

MOST_BELOW = 8
MOST_ABOVE = 4


def suspects(after: int, known: Collection[int]) -> list[int]:
    """The ids worth trying, given our messages that we do know."""
    next_own = min((own for own in known if own > after), default=None)
    if next_own is None:
        return list(range(after + 1, after + 1 + MOST_ABOVE)) if after else []
    return list(range(next_own - 1, max(after, next_own - 1 - MOST_BELOW), -1))


async def remove_if_ours(courier: Courier, chat: int, message_id: int) -> None:
    suspect = Posted(chat, None, message_id)
    try:
        await courier.edit(suspect, Screen("·"))
    except ApiError as error:
        if error.passing:
            raise
        if "no text in the message" not in str(error).lower():  # One of our pictures.
            return
    await courier.delete(suspect)
