"""First looks at a raw update: what it is, whose it is, and whether we have had it."""

import re
from typing import Any

Json = dict[str, Any]

KINDS = ("message", "callback_query", "my_chat_member", "chat_member")
_COMMAND = re.compile(r"/([A-Za-z0-9_]+)(?:@(\w+))?(.*)", re.DOTALL)


def read_command(message: Json, bot: str) -> tuple[str, str] | None:
    """A command for us, as its name and what follows. In private, any text asks for help."""
    text = message.get("text", "")
    found = None if "forward_origin" in message else _COMMAND.match(text)
    if found is None:
        return ("", "") if text and message["chat"]["type"] == "private" else None
    name, addressee, rest = found.groups()
    if addressee and addressee.lower() != bot.lower():
        return None
    return name.lower(), rest.strip()


def storable(text: str) -> str:
    return text.replace("\0", "").encode(errors="replace").decode()


def full_name(user: Json) -> str:
    return storable(f"{user.get('first_name', '')} {user.get('last_name', '')}".strip())


def chat_of(update: Json) -> object:
    body: Json = next((update[kind] for kind in KINDS if kind in update), {})
    return body.get("message", body).get("chat", {}).get("id")


class Recent:
    """The last few thousand update ids."""

    MOST = 10_000

    def __init__(self) -> None:
        self._ids: dict[int, None] = {}

    def add(self, update_id: int) -> bool:
        """False if it was there already."""
        if update_id in self._ids:
            return False
        self._ids[update_id] = None
        if len(self._ids) > self.MOST:
            self._ids = dict.fromkeys(list(self._ids)[self.MOST // 2 :])
        return True
