"""A person's own settings, which any screen can open and which follow them to every phone."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from msgspec import json

from bot.directory import Account, Taste
from bot.locales import LANGUAGES, Words
from bot.miniapp.protocol import Button, Option, Settings
from bot.table.options import Value, chosen_value
from bot.wording.options import OF_THE_TABLE, label

PREFER = "prefer"  # In a button's `do`, before a key and a value.
LANGUAGE = "own_language"
_SWITCH = (True, False)
_CHOICES: Mapping[str, tuple[Value, ...]] = {
    LANGUAGE: (*LANGUAGES, OF_THE_TABLE),
    "sound": _SWITCH,
    "speed": ("calm", "normal", "brisk"),
    "one_tap": _SWITCH,
    "four_colours": _SWITCH,
    "large_cards": _SWITCH,
}


@lru_cache(maxsize=512)
def frame(taste: Taste, language: str | None, words: Words) -> bytes:
    def option(key: str) -> Option:
        now = language or OF_THE_TABLE if key == LANGUAGE else getattr(taste, key)
        buttons = (
            Button(label(key, value, words), f"{PREFER}:{key}:{value}", chosen=value == now)
            for value in _CHOICES[key]
        )
        return Option(words(f"option-{key}"), words(f"about-{key}"), tuple(buttons))

    return json.encode(Settings(taste, tuple(map(option, _CHOICES))))


def changed(account: Account, choice: str) -> Account:
    """`choice` is a key and a value, as in `sound:False`."""
    key, _, word = choice.partition(":")
    value: Any = chosen_value(key, word, _CHOICES)
    if key == LANGUAGE:
        return replace(account, language=None if value == OF_THE_TABLE else value)
    return replace(account, taste=replace(account.taste, **{key: value}))
