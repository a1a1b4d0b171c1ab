"""Finds the command in a message, among whatever a keyboard or an app has added."""

import re
import unicodedata

from msgspec.structs import replace

from bot.chat.telegram.updates import Entity, Message, storable

_UNMARKED = re.compile(r"/[A-Za-z0-9_@]++(?![^\W\d]|[/<>])")
_COMMAND_FIRST = re.compile(r"\A\W*?(@\w+\W*?)?/[A-Za-z0-9_@]+")
_PERSIAN_LETTERS = str.maketrans("يىك", "ییک", "ـ")
_WORDS = {"حکم": "newgame", "امتیاز": "score", "میز": "table"}
_LONGEST_WORD = 40  # With all that a keyboard may add to it.


def word_as_command(message: Message) -> Message | None:
    """The message as the command that it stands for, if it is only one of our words."""
    if len(message.text) > _LONGEST_WORD or message.forward_origin:
        return None
    name = _WORDS.get("".join(c for c in _tidy(message.text) if not unicodedata.combining(c)))
    if name is None:
        return None
    return replace(message, text=f"/{name}", entities=(Entity("bot_command", 0, len(name) + 1),))


def read_command(message: Message, bot: str) -> tuple[str, str] | None:
    """A command for us, as its name and what follows. In private, any text asks for help."""
    marked = _first_command(message)
    if marked and not message.forward_origin:
        # Telegram counts in UTF-16 code units.
        text = message.text.encode("utf-16-le", errors="replace")
        start, end = 2 * marked.offset, 2 * (marked.offset + marked.length)
        before, command, after = (
            _tidy(part.decode("utf-16-le", errors="replace"))
            for part in (text[:start], text[start:end], text[end:])
        )
        if before.lower() in ("", f"@{bot.lower()}"):  # Further in, it is only talked about.
            name, _, addressee = command.lower().removeprefix("/").partition("@")
            return (name, after) if addressee in ("", bot.lower()) else None
    return ("", "") if message.text and message.chat.private else None


def as_typed(message: Message) -> str:
    """What follows any command, for where a person's own spelling and lines matter."""
    return _COMMAND_FIRST.sub("", storable(message.text)).strip()


def _first_command(message: Message) -> Entity | None:
    # Telegram marks every command, but a program that feeds our webhook need not.
    if not message.entities and (plain := _UNMARKED.match(message.text)):
        return Entity("bot_command", 0, plain.end())
    return next((each for each in message.entities if each.type == "bot_command"), None)


def _tidy(text: str) -> str:
    visible = "".join(" " if unicodedata.category(each) == "Cf" else each for each in text)
    return " ".join(unicodedata.normalize("NFKC", visible).translate(_PERSIAN_LETTERS).split())
