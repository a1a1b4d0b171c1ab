"""The one door to the Bot API: plain data in and out, and errors sorted by what they mean."""

import warnings
from datetime import timedelta
from typing import Any

from telegram import Bot, error

from bot import metrics
from bot.chat.failures import Failure, meaning_of
from bot.chat.transport import TIMEOUT_SECONDS, AiohttpRequest, NotConnected
from bot.concurrency import Channel
from bot.directory import TelegramId


class ApiError(Exception):
    def __init__(
        self,
        failure: Failure,
        description: str,
        retry_after: float = 0,
        new_chat_id: TelegramId | None = None,
    ) -> None:
        super().__init__(description)
        self.failure = failure
        self.retry_after = retry_after
        self.new_chat_id = new_chat_id

    @property
    def passing(self) -> bool:
        return self.failure in (Failure.FLOOD, Failure.UNREACHABLE, Failure.UNCERTAIN)


class Api:
    def __init__(self, token: str, url: str, proxy: str | None) -> None:
        self._http = AiohttpRequest(proxy)
        self._bot = Bot(token, f"{url}/bot", request=self._http, get_updates_request=self._http)
        self._token = token
        self.unanswered: Channel[str] = Channel()  # Methods whose calls got no reply.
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
        self.in_flight += 1
        try:
            return await self._bot.do_api_request(
                method, parameters, read_timeout=TIMEOUT_SECONDS + parameters.get("timeout", 0)
            )
        except error.TelegramError as cause:
            failed = _sort(cause, cause.message.replace(self._token, "<token>"))
            metrics.API_FAILURES.labels(failed.failure).inc()
            if failed.failure in (Failure.UNREACHABLE, Failure.UNCERTAIN):
                self.unanswered.publish(method)
            raise failed from None
        finally:
            self.in_flight -= 1


def _sort(cause: error.TelegramError, text: str) -> ApiError:
    match cause:
        case error.RetryAfter(retry_after=wait):
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            return ApiError(Failure.FLOOD, text, seconds)
        case error.ChatMigrated(new_chat_id=new_id):
            return ApiError(Failure.MIGRATED, text, new_chat_id=TelegramId(new_id))
        case error.InvalidToken():
            return ApiError(Failure.BAD_TOKEN, text)
        case error.Conflict():
            return ApiError(Failure.SECOND_COPY, text)
        case error.BadRequest() | error.Forbidden():
            return ApiError(meaning_of(text, isinstance(cause, error.Forbidden)), text)
        case NotConnected():
            return ApiError(Failure.UNREACHABLE, text)
    return ApiError(Failure.UNCERTAIN, text[:200])
