"""What the server takes for a command in a person's text."""

import re

from bot.sandbox.content import units
from bot.sandbox.model import Json

_COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}+(?:@[A-Za-z0-9_]{3,32}+)?(?![\w/<>])")
_OPENING = re.compile(r"[\s\u200c-\u200f\u2066-\u2069\ufeff]*" + _COMMAND.pattern)


def command_entities(text: str) -> list[Json]:
    return [
        {"type": "bot_command", "offset": units(text[: found.start()]), "length": units(found[0])}
        for found in _COMMAND.finditer(text)
    ]


def opening_command(text: str) -> tuple[str, str] | None:
    """The name and the addressee, if any, of the command that the text begins with."""
    found = _OPENING.match(text)
    if found is None:
        return None
    name, _, addressee = found[0].partition("/")[2].partition("@")
    return name, addressee
