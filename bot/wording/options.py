"""What a table's options are called."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.locales import Words
from bot.table.options import CHOICES, Options, Value, applies
from bot.table.view import TableView

# Options with a button for each value. The rest are on or off.
PICKED = ("players", "points", "level", "turn_seconds")
SWITCHES = tuple(key for key in CHOICES if key not in PICKED)
HOUSE_SWITCHES = tuple(key for key in SWITCHES if key not in ("hints", "quick", "winners_stay"))


def in_order(key: str) -> Sequence[Value]:
    return sorted(CHOICES[key]) if key in ("players", "points") else CHOICES[key]


def is_on(key: str, value: Value) -> bool:
    return value if isinstance(value, bool) else value != CHOICES[key][0]


def label(key: str, value: Value, words: Words) -> str:
    if key == "level":
        return words(f"level-{value}")
    if key == "turn_seconds":
        minutes, seconds = divmod(int(value), 60)
        if not value:
            return words("off")
        return words("seconds", count=int(value)) if seconds else words("minutes", count=minutes)
    if key in PICKED:
        return words(f"option-{key}", value=int(value))
    state = words("on" if is_on(key, value) else "off")
    return words("option-state", name=words(f"option-{key}"), state=state)


def as_they_stand(table: TableView) -> Options:
    return replace(table.options, hints=table.hints)


def house_rules(options: Options) -> list[str]:
    """The keys of those in force."""
    return [key for key in HOUSE_SWITCHES if is_on(key, options.get(key)) and applies(key, options)]


@lru_cache(maxsize=1024)
def house_line(options: Options, words: Words) -> tuple[str, ...]:
    keys = [*house_rules(options), "quick"] if options.quick else house_rules(options)
    rules = words.side_by_side(*(words(f"option-{key}") for key in keys))
    return (words("house-rules", rules=rules),) if keys else ()
