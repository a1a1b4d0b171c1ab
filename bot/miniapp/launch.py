"""Telegram's signed word on who has opened the page. It is our only source of identity."""

import hmac
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import parse_qsl

from msgspec import Meta, Struct, json

from bot.directory import Account, Directory, TelegramId
from bot.locales import supported
from bot.table.people import NOT_STORED
from bot.table.refusal import Refused

GOOD_FOR_SECONDS = 24 * 3600


class _User(Struct):
    id: Annotated[TelegramId, Meta(gt=0, le=2**62)]
    first_name: str = ""
    last_name: str = ""
    language_code: str | None = None
    allows_write_to_pm: bool = False


@dataclass(frozen=True, slots=True)
class Launch:
    user: TelegramId
    name: str
    first_name: str
    language: str | None
    table: str | None  # The code in the link.
    good_until: float
    reachable: bool  # By a private message.

    async def account(self, directory: Directory) -> Account:
        """Theirs, or a stranger's. The launch may be a day old, so it renames nobody."""
        known = await directory.find_account(self.user)
        return known or Account(NOT_STORED, self.user, self.name, supported(self.language))


def read_launch(data: str, token: str, now: float) -> Launch:
    try:
        fields = dict(parse_qsl(data, keep_blank_values=True, strict_parsing=True))
        if not hmac.compare_digest(fields.pop("hash").encode(), _signature(fields, token).encode()):
            raise Refused("launch-forged")
        user = json.decode(fields["user"], type=_User)
        good_until = float(int(fields["auth_date"]) + GOOD_FOR_SECONDS)
    except (KeyError, ValueError):
        raise Refused("launch-forged") from None
    if now >= good_until:
        raise Refused("launch-old")
    name = f"{user.first_name} {user.last_name}".strip().replace("\0", "")
    link = fields.get("start_param")
    first_name, language = user.first_name, user.language_code
    return Launch(user.id, name, first_name, language, link, good_until, user.allows_write_to_pm)


def _signature(fields: dict[str, str], token: str) -> str:
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    lines = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    return hmac.new(key, lines.encode(), "sha256").hexdigest()
