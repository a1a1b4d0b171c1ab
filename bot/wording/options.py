"""What options and settings, and their values, are called."""

from collections.abc import Sequence
from functools import lru_cache

from bot.game.cards import NO_TRUMP_ORDERS, Trump
from bot.locales import Words, words_for
from bot.table.options import BESIDE_COMPUTERS, CHOICES, Options, Value, applies

CHOSEN = "✅"
OF_THE_TABLE = "table"  # In place of a language's code.

# Options with a button for each value. The rest are on or off.
PICKED = ("players", "points", "level", "hints", "turn_seconds")
SWITCHES = tuple(key for key in CHOICES if key not in PICKED)
HOUSE_SWITCHES = tuple(key for key in SWITCHES if key not in ("quick", "winners_stay"))


def in_order(key: str) -> Sequence[Value]:
    if key in SWITCHES:
        return CHOICES[key][::-1]
    return sorted(CHOICES[key]) if key in ("players", "points") else CHOICES[key]


def is_on(key: str, value: Value) -> bool:
    return value if isinstance(value, bool) else value != CHOICES[key][0]


def label(key: str, value: Value, words: Words) -> str:
    if key in SWITCHES or isinstance(value, bool):
        return words("on" if is_on(key, value) else "off")
    if value in (BESIDE_COMPUTERS, OF_THE_TABLE):
        return words(f"value-{value}")
    match key:
        case "turn_seconds":
            minutes, seconds = divmod(int(value), 60)
            time = (
                words("seconds", count=int(value)) if seconds else words("minutes", count=minutes)
            )
            return time if value else words("off")
        case "level" | "speed":
            return words(f"{key}-{value}")
        case "language" | "own_language":
            return words_for(str(value))("language-name")
        case "first_day":
            return words(f"day-{value}")
        case "timezone":
            city = str(value).rpartition("/")[2].replace("_", " ")
            return words.section("zone-").get(city) or words.left_to_right(city)
    return words.number(int(value))


def call_name(trump: Trump, words: Words) -> str:
    return words(f"call-{trump}" if trump in NO_TRUMP_ORDERS else f"suit-{trump}")


def stated(key: str, value: Value, words: Words) -> str:
    return words("option-state", name=words(f"option-{key}"), state=label(key, value, words))


def house_rules(options: Options) -> list[str]:
    """The keys of those in force."""
    return [key for key in HOUSE_SWITCHES if is_on(key, options.get(key)) and applies(key, options)]


@lru_cache(maxsize=1024)
def house_line(options: Options, words: Words) -> tuple[str, ...]:
    keys = house_rules(options) + [key for key in ("quick", "winners_stay") if options.get(key)]
    rules = words.side_by_side(*(words(f"option-{key}") for key in keys))
    return (words("house-rules", rules=rules),) if keys else ()
