"""Answers to taps."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.chat.telegram.api import Api, ApiError
from bot.chat.telegram.menu import addressed
from bot.chat.telegram.updates import Tap
from bot.clock import Clock
from bot.locales import Words

ATTEMPTS = 4
LONGEST = 200  # In UTF-16 code units.
LONGEST_WAIT_SECONDS = 5  # A tap cannot be answered much later.


@dataclass(frozen=True, slots=True)
class Toast:
    text: str | None = None
    alert: bool = False
    url: str | None = None


# An answer that must wait is worked out after the chat's next update has begun.
Answer = Toast | Callable[[], Awaitable[Toast]]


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
