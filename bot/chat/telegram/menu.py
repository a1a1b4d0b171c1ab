"""Our commands as Telegram's apps offer them: in the menu, and as links in a text."""

import re
from collections.abc import Iterator
from typing import Any

from bot.chat.screens.help import COMMANDS
from bot.locales import DEFAULT, LANGUAGES, words_for

# What most people need. /help has the rest.
IN_PRIVATE = ("start", "table", "score", "leave", "rules", "settings", "help")
IN_GROUPS = ("newgame", "table", "score", "leave", "concede", "top", "rules", "help")
# In a group, only their sender sees these and their answers.
PERSONAL = frozenset({"help", "rules", "concede"})

_SUGGESTED = re.compile(rf"/(?<![<\w]/)(?:{'|'.join(COMMANDS)})\b(?!@)")


def menus() -> Iterator[dict[str, Any]]:
    """The parameters of each setMyCommands. An old server passes over `is_ephemeral`."""
    for language in LANGUAGES:
        words, code = words_for(language), None if language == DEFAULT else language
        described = {c: {"command": c, "description": words(f"command-{c}")} for c in COMMANDS}
        yield {"commands": [described[name] for name in IN_PRIVATE], "language_code": code}
        yield {
            "commands": [described[c] | {"is_ephemeral": c in PERSONAL} for c in IN_GROUPS],
            "language_code": code,
            "scope": {"type": "all_group_chats"},
        }


def addressed(text: str, bot: str) -> str:
    """For a group, where a bare command reaches only the last bot to have posted."""
    return _SUGGESTED.sub(rf"\g<0>@{bot}", text)
