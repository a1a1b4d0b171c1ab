"""Our commands as Telegram's apps offer them: in the menu, and as links in a text."""

import re
from collections.abc import Iterator
from typing import Any

from bot.chat.screens.guides import MENU, PRIVATE_MENU
from bot.locales import DEFAULT, LANGUAGES, words_for

# In a group, only their sender sees these and their answers.
PERSONAL = frozenset({"help", "rules", "stats", "tips", "privacy", "concede", "tellme"})

_SUGGESTED = re.compile(rf"/(?<![<\w]/)(?:{'|'.join(MENU)})\b(?!@)")


def menus() -> Iterator[dict[str, Any]]:
    """The parameters of each setMyCommands. An old server passes over `is_ephemeral`."""
    for language in LANGUAGES:
        words, code = words_for(language), None if language == DEFAULT else language
        commands = [{"command": name, "description": words(f"command-{name}")} for name in MENU]
        in_private = [each for each in commands if each["command"] in PRIVATE_MENU]
        yield {"commands": in_private, "language_code": code}
        yield {
            "commands": [each | {"is_ephemeral": each["command"] in PERSONAL} for each in commands],
            "language_code": code,
            "scope": {"type": "all_group_chats"},
        }


def addressed(text: str, bot: str) -> str:
    """For a group, where a bare command reaches only the last bot to have posted."""
    return _SUGGESTED.sub(rf"\g<0>@{bot}", text)
