"""The page of /settings about the group's evenings and its league."""

from collections.abc import Sequence

from bot.chat.callbacks import Code, data
from bot.chat.screens.options import ON, explained, switch
from bot.chat.screens.screen import Button, Screen, in_rows
from bot.directory import Preferences
from bot.locales import Words
from bot.ratings.calendar import DAYS
from bot.table.options import Value

CHOICES: dict[str, tuple[Value, ...]] = {
    "most_tables": (1, 2, 3, 4, 6, 8),
    "timezone": ("Asia/Tehran", "Europe/Berlin", "UTC"),
    "first_day": (*DAYS[5:], *DAYS[:5]),
}
SWITCHES = ("champion", "hears_words")


def label(key: str, value: Value, words: Words) -> str:
    if key == "most_tables":
        return words("option-most_tables", value=int(value))
    if key == "first_day":
        return words(f"day-{value}")
    return words(f"zone-{str(value).rpartition('/')[2]}")


def settings(preferences: Preferences, words: Words) -> Screen:
    calendar = preferences.calendar
    chosen = preferences.most_tables, str(calendar.zone), calendar.first_day
    lines = [
        words("about-most_tables"),
        words("about-timezone", zone=words.left_to_right(str(calendar.zone))),
        words("about-first_day"),
        *(explained(key, words) for key in SWITCHES),
    ]
    rows: list[Sequence[Button]] = []
    for (key, values), current in zip(CHOICES.items(), chosen, strict=True):
        buttons = [
            Button((ON if v == current else "") + label(key, v, words), data(Code.SETTING, key, v))
            for v in values
        ]
        rows += in_rows(buttons, 4)
    for key in SWITCHES:
        on = getattr(preferences, key)
        rows.append([switch(key, on, data(Code.SETTING, key, not on), words)])
    rows.append([Button(words("button-back"), data(Code.SETTINGS_PAGE, 0))])
    return Screen(words.lines(words("evening-title"), "", *lines), rows)
