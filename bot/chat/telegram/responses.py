"""Tells the Bot API's replies from whatever else may come back, and checks what we read of them."""

import json
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, to_builtins
from telegram.error import TelegramError

LONGEST_HOLD_SECONDS = 24 * 3600
GUESSED_HOLD_SECONDS = 5

_Int64 = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
_Count = Annotated[int, Meta(ge=0, le=2**63 - 1)]


class NotTelegram(TelegramError):
    """Its message quotes nothing of the reply, which may echo a hand or the token."""


class Refusal(TelegramError):
    """An error in Telegram's shape. Its description is as it came, so it is not fit to log."""

    def __init__(self, code: int, description: str, parameters: dict[str, Any]) -> None:
        super().__init__(f"error {code}")
        self.code = code
        self.description = description
        self._parameters = parameters

    @property
    def retry_after(self) -> float:
        """A guess if the wait is missing or absurd."""
        wait = self._parameters.get("retry_after")
        believable = isinstance(wait, int | float) and 0 < wait <= LONGEST_HOLD_SECONDS
        return max(1, self._parameters["retry_after"]) if believable else GUESSED_HOLD_SECONDS

    @property
    def migrated(self) -> bool:
        return "migrate_to_chat_id" in self._parameters

    @property
    def new_chat_id(self) -> int | None:
        """None unless it could be a supergroup's."""
        chat = self._parameters.get("migrate_to_chat_id")
        return chat if isinstance(chat, int) and -(2**52) <= chat < 0 else None


class _Error(Struct):
    error_code: Annotated[int, Meta(ge=400, le=599)]
    description: str
    parameters: dict[str, Any] = {}


class _User(Struct):
    id: _Int64


class _Me(_User):
    username: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_]{1,64}\Z")]
    has_main_web_app: bool = False
    can_join_groups: bool = True
    supports_inline_queries: bool = False
    can_read_all_group_messages: bool = False


class _Webhook(Struct):
    url: str
    pending_update_count: _Count
    last_error_message: str = ""


class _Sent(Struct):
    message_id: _Count
    ephemeral_message_id: _Int64 | msgspec.UnsetType = msgspec.UNSET


class _UsualReply(Struct):
    ok: bool
    result: _Sent | bool


_USUAL_REPLY = msgspec.json.Decoder(_UsualReply)


class _Prepared(Struct):
    id: str


class _Member(Struct):
    status: str


class _Administrator(_Member):
    user: _User


_RESULTS: dict[str, Any] = {
    "getMe": _Me,
    "getUpdates": list,
    "getWebhookInfo": _Webhook,
    "sendMessage": _Sent,
    "sendPhoto": _Sent,
    "savePreparedInlineMessage": _Prepared,
    "getChatMember": _Member,
    "getChatAdministrators": list[_Administrator],
    # Nothing is read of these, but a false success would not be tried again.
    "setWebhook": bool,
    "deleteWebhook": bool,
    "setMyCommands": bool,
    "editMessageText": bool | _Sent,
    "editMessageMedia": bool | _Sent,
}
_UNREAD_RESULT = bool | dict[str, Any]


def read(status: int, body: bytes) -> dict[str, Any]:
    """A reply that has a `result`. Raises Refusal or NotTelegram."""
    if status == 200 and (result := _usual_result(body)):
        return {"result": to_builtins(result)}
    reply = _decode(body)
    if isinstance(reply, dict):
        if reply.get("ok") is True and "result" in reply and status == 200:
            return reply
        error = _convert(reply, _Error) if reply.get("ok") is False else None
        if error and status in (200, error.error_code):  # Some relays answer 200 to everything.
            raise Refusal(error.error_code, error.description, error.parameters)
    raise NotTelegram(f"HTTP {status}, and not from the Bot API")


def checked(method: str, result: Any) -> Any:
    """The result as it came, if it has the fields that we read. Raises NotTelegram."""
    if result is False or _convert(result, _RESULTS.get(method, _UNREAD_RESULT)) is None:
        raise NotTelegram("a result that is not in the Bot API's shape")
    if method != "getUpdates":
        return result
    updates = list(filter(is_update, result))
    if result and not updates:
        raise NotTelegram("updates that have no ids")
    return updates


def is_update(item: object) -> bool:
    number = item.get("update_id") if isinstance(item, dict) else None
    return type(number) is int and 0 <= number < 2**63


def _usual_result(body: bytes) -> _Sent | bool | None:
    """Most are `true`, or a whole message, of which it is much cheaper to read only the ids."""
    try:
        reply = _USUAL_REPLY.decode(body)
        return reply.result if reply.ok else None
    except (ValueError, RecursionError):
        return None


def _decode(body: bytes) -> object:
    try:
        try:
            return msgspec.json.decode(body)
        except (msgspec.DecodeError, UnicodeError):
            # Half a character in someone's name must not hold up every update behind it.
            return json.loads(body.decode(errors="replace"))
    except (ValueError, RecursionError):
        return None


def _convert(value: object, shape: Any) -> Any:
    try:
        return msgspec.convert(value, shape)
    except (msgspec.ValidationError, UnicodeError):
        return None
