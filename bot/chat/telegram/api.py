"""The one door to the Bot API: plain data in and out, and errors sorted by what they mean."""

from collections.abc import Iterable
from typing import Any

from telegram import Bot
from telegram.error import TelegramError

from bot import metrics
from bot.chat.telegram import responses
from bot.chat.telegram.failures import Failure, meaning_of
from bot.chat.telegram.redaction import quotable, secrets_in
from bot.chat.telegram.transport import AiohttpRequest, BadCertificate, NotConnected
from bot.clock import Clock
from bot.concurrency import Channel
from bot.directory import TelegramId

OVERDUE_SECONDS = 10
_MAYBE_EVERY_CHAT = (Failure.UNREACHABLE, Failure.UNCERTAIN, Failure.BAD_TOKEN)


class ApiError(Exception):
    """Its text is one short line that holds no card and no secret."""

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
        self.code: int | None = None  # Telegram's, if it was Telegram that answered.

    @property
    def passing(self) -> bool:
        if self.code == 401:  # No fault of the message's. The link reports it, and waits it out.
            return True
        return self.failure in (Failure.FLOOD, Failure.UNREACHABLE, Failure.UNCERTAIN)


class CertificateError(ApiError):
    """Unreachable, because whatever answered could not prove its name."""


class _Bot(Bot):
    @classmethod
    def _warn(cls, *_: Any, **__: Any) -> None:
        """It would urge its typed methods on us at every call. They build objects that we never
        read, and do not know ephemeral messages."""


class Api:
    def __init__(
        self,
        token: str,
        url: str,
        proxy: str | None,
        clock: Clock | None = None,
        secrets: Iterable[str] = (),
    ) -> None:
        """`secrets` are any more that an echo might hold, besides those in the addresses."""
        self._http = AiohttpRequest(url, proxy)
        self._bot = _Bot(token, f"{url}/bot", request=self._http, get_updates_request=self._http)
        self._secrets = [*secrets_in(token, url, proxy), *secrets]
        self._clock = clock or Clock()
        # Methods whose calls are overdue, or failed in a way that may not be one chat's alone.
        self.in_doubt: Channel[str] = Channel()
        self.in_flight = 0
        self.username = ""
        self.user_id = 0

    async def __aenter__(self) -> "Api":
        await self._http.initialize()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.shutdown()

    async def call(self, method: str, **parameters: Any) -> Any:
        """The result, with the fields that `responses` lists for the method. Raises ApiError."""
        self.in_flight += 1
        overdue = None
        if method != "getUpdates":
            overdue = self._clock.call_later(OVERDUE_SECONDS, lambda: self.in_doubt.publish(method))
        try:
            return responses.checked(method, await self._bot.do_api_request(method, parameters))
        except TelegramError as cause:
            failed = self._sort(cause, parameters)
            metrics.API_FAILURES.labels(failed.failure).inc()
            if failed.failure in _MAYBE_EVERY_CHAT:
                self.in_doubt.publish(method)
            raise failed from None
        finally:
            self.in_flight -= 1
            if overdue:
                overdue.cancel()

    def _sort(self, cause: TelegramError, parameters: dict[str, Any]) -> ApiError:
        match cause:
            case responses.Refusal():
                text = quotable(cause.description.removeprefix("Bad Request: "), self._secrets)
                failed = _sort_refusal(cause, text, parameters.get("chat_id"))
                failed.code = cause.code
                return failed
            case BadCertificate():
                return CertificateError(Failure.UNREACHABLE, f"bad certificate: {cause.message}")
            case NotConnected():
                return ApiError(Failure.UNREACHABLE, cause.message)
        return ApiError(Failure.UNCERTAIN, cause.message)


def _sort_refusal(refusal: responses.Refusal, text: str, chat: object) -> ApiError:
    match refusal.code:
        case 429:
            return ApiError(Failure.FLOOD, text, refusal.retry_after)
        case 401 | 404:
            return ApiError(Failure.BAD_TOKEN, text)
        case 409:
            return ApiError(Failure.SECOND_COPY, text)
        case 400 | 403 if not refusal.migrated:
            return ApiError(meaning_of(refusal.description, refusal.code == 403), text)
        case 400 if (new_id := refusal.new_chat_id) and _is_another_group(chat, new_id):
            return ApiError(Failure.MIGRATED, text, new_chat_id=TelegramId(new_id))
    return ApiError(Failure.UNCERTAIN, text)


def _is_another_group(chat: object, new_id: int) -> bool:
    return isinstance(chat, int) and chat < 0 and chat != new_id
