"""The command menu that Telegram's apps show."""

from collections.abc import Iterator
from typing import Any

from bot.chat.screens.guides import MENU
from bot.locales import DEFAULT, LANGUAGES, words_for


def menus() -> Iterator[dict[str, Any]]:
    """The parameters of each setMyCommands."""
    for language in LANGUAGES:
        words = words_for(language)
        commands = [{"command": name, "description": words(f"command-{name}")} for name in MENU]
        yield {"commands": commands, "language_code": None if language == DEFAULT else language}
