"""What Telegram's apps show of us: descriptions, the menus, and commands as links in a text."""

import re
from collections.abc import Iterator
from typing import Any

from bot.chat.screens.help import COMMANDS
from bot.locales import DEFAULT, LANGUAGES, words_for

# What most people need. /help has the rest.
IN_PRIVATE = ("start", "daily", "table", "score", "leave", "rules", "settings", "help")
IN_GROUPS = ("newgame", "table", "score", "leave", "concede", "top", "rules", "help")
# In a group, only their sender sees these and their answers.
PERSONAL = frozenset({"help", "rules", "concede"})

_SUGGESTED = re.compile(rf"/(?<![<\w]/)(?:{'|'.join(COMMANDS)})\b(?!@)")


def profile(app_address: str | None) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each call, with its parameters. An old server passes over `is_ephemeral`."""
    for language in LANGUAGES:
        words, own = (
            words_for(language),
            {"language_code": None if language == DEFAULT else language},
        )
        described = {c: {"command": c, "description": words(f"command-{c}")} for c in COMMANDS}
        in_groups = [described[c] | {"is_ephemeral": c in PERSONAL} for c in IN_GROUPS]
        yield "setMyCommands", own | {"commands": [described[name] for name in IN_PRIVATE]}
        yield "setMyCommands", own | {"commands": in_groups, "scope": {"type": "all_group_chats"}}
        yield "setMyDescription", own | {"description": words("bot-description")}
        yield "setMyShortDescription", own | {"short_description": words("bot-in-short")}
    # There is one button for every language.
    label = " · ".join(words_for(language)("page-boot-title") for language in LANGUAGES)
    app = {"type": "web_app", "text": label, "web_app": {"url": app_address}}
    yield "setChatMenuButton", {"menu_button": app if app_address else {"type": "commands"}}


def addressed(text: str, bot: str) -> str:
    """For a group, where a bare command reaches only the last bot to have posted."""
    return _SUGGESTED.sub(rf"\g<0>@{bot}", text)
