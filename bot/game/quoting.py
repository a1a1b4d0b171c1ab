"""Quotes input in an error, however long the input is."""

import reprlib

GLIMPSE_CHARACTERS = 30


def glimpse(value: object) -> str:
    # reprlib shortens each part of a nested value, but not their sum.
    text = reprlib.repr(value)
    return text if len(text) <= GLIMPSE_CHARACTERS else f"{text[: GLIMPSE_CHARACTERS - 3]}..."
