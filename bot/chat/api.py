"""The one door to the Bot API: plain data in and out, and errors sorted by what they mean."""

import warnings
from datetime import timedelta
from enum import StrEnum
from typing import Any

from telegram import Bot, error

from bot import metrics
from bot.chat.transport import TIMEOUT_SECONDS, AiohttpRequest, NotConnected
from bot.clock import Clock

_LONGEST_GAP = 60


class Failure(StrEnum):
    FLOOD = "flood"
    UNREACHABLE = "unreachable"  # The call had no effect.
    UNCERTAIN = "uncertain"  # The call may have worked.
    NOT_MODIFIED = "not-modified"
    MESSAGE_GONE = "message-gone"
    MIGRATED = "migrated"
    CANNOT_POST = "cannot-post"
    GROUP_GONE = "group-gone"
    SECOND_COPY = "second-copy"
    BAD_TOKEN = "bad-token"  # Also an unknown method: both are 404.
    REFUSED = "refused"


_MEANINGS = {
    Failure.NOT_MODIFIED: ("message is not modified",),
    Failure.MESSAGE_GONE: ("message to edit not found", "message can't be edited"),
    Failure.GROUP_GONE: ("bot was kicked", "bot is not a member", "group chat was deleted"),
    Failure.CANNOT_POST: (
        "message thread not found",
        "topic_closed",
        "topic_deleted",
        "not enough rights",
        "have no rights",
        "chat not found",
    ),
}


class ApiError(Exception):
    def __init__(self, failure: Failure, description: str, number: float = 0) -> None:
        super().__init__(description)
        self.failure = failure
        self.number = number  # The seconds to wait after a flood, or a migrated chat's new id.

    @property
    def passing(self) -> bool:
        return self.failure in (Failure.FLOOD, Failure.UNREACHABLE, Failure.UNCERTAIN)


class Api:
    def __init__(self, token: str, url: str, proxy: str | None, clock: Clock) -> None:
        self._http = AiohttpRequest(proxy)
        self._bot = Bot(token, f"{url}/bot", request=self._http, get_updates_request=self._http)
        self._token = token
        self._clock = clock
        self._failed_at: dict[bool, float] = {}
        self.downtime = 0.0  # Seconds so far without a working link.
        self.in_flight = 0
        self.username = ""
        self.user_id = 0

    async def __aenter__(self) -> "Api":
        # The typed methods build objects that we never read, and do not know ephemeral messages.
        warnings.filterwarnings("ignore", message="Please use 'Bot.")
        warnings.filterwarnings("ignore", message=".*attribute `retry_after`")
        await self._http.initialize()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.shutdown()

    async def call(self, method: str, **parameters: Any) -> Any:
        polling, started = method == "getUpdates", self._clock.now()
        self.in_flight += 1
        try:
            result = await self._bot.do_api_request(
                method, parameters, read_timeout=TIMEOUT_SECONDS + parameters.get("timeout", 0)
            )
        except error.TelegramError as cause:
            failed = _sort(cause, cause.message.replace(self._token, "<token>"))
            metrics.API_FAILURES.labels(failed.failure).inc()
            if polling or failed.failure in (Failure.UNREACHABLE, Failure.UNCERTAIN):
                self._count_downtime(self._failed_at.get(polling, started), self._clock.now())
                self._failed_at[polling] = self._clock.now()
            raise failed from None
        finally:
            self.in_flight -= 1
        self._count_downtime(self._failed_at.pop(polling, started), started)
        return result

    def _count_downtime(self, since: float, until: float) -> None:
        self.downtime += min(max(0, until - since), _LONGEST_GAP)


def _sort(cause: error.TelegramError, text: str) -> ApiError:
    match cause:
        case error.RetryAfter(retry_after=wait):
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            return ApiError(Failure.FLOOD, text, seconds)
        case error.ChatMigrated(new_chat_id=new_id):
            return ApiError(Failure.MIGRATED, text, new_id)
        case error.InvalidToken():
            return ApiError(Failure.BAD_TOKEN, text)
        case error.Conflict():
            return ApiError(Failure.SECOND_COPY, text)
        case error.BadRequest() | error.Forbidden():
            for failure, phrases in _MEANINGS.items():
                if any(phrase in text.lower() for phrase in phrases):
                    return ApiError(failure, text)
            forbidden = isinstance(cause, error.Forbidden)
            return ApiError(Failure.CANNOT_POST if forbidden else Failure.REFUSED, text)
        case NotConnected():
            return ApiError(Failure.UNREACHABLE, text)
    return ApiError(Failure.UNCERTAIN, text[:200])
