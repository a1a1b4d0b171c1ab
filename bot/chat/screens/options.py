"""The page of options that the lobby and /settings share."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from bot.chat.callbacks import Action, data
from bot.chat.screens.screen import Button, Screen, in_rows
from bot.directory import Chat
from bot.locales import Words
from bot.tables.options import CHOICES, Options, Value

# Options with a button for each value. The rest are on or off.
PICKED = ("players", "points", "level", "turn_seconds")
SWITCHES = tuple(key for key in CHOICES if key not in PICKED)
HOUSE_SWITCHES = tuple(key for key in SWITCHES if key not in ("hints", "quick"))
CHAT_SWITCHES = ("pictures", "admins_only", "only_topic")
_ON, _OFF = "✅", "⬜"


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


def explained(key: str, words: Words) -> str:
    return words("option-line", name=words(f"option-{key}"), about=words(f"about-{key}"))


def applies(key: str, options: Options) -> bool:
    if key == "three_ending":
        return options.rules.players == 3
    return key != "partners" or options.rules.has_partners


def house_rules(options: Options) -> list[str]:
    """The keys of those in force."""
    return [key for key in HOUSE_SWITCHES if is_on(key, options.get(key)) and applies(key, options)]


@lru_cache(maxsize=1024)
def house_line(options: Options, words: Words) -> tuple[str, ...]:
    keys = [*house_rules(options), "quick"] if options.quick else house_rules(options)
    rules = words.side_by_side(*(words(f"option-{key}") for key in keys))
    return (words("house-rules", rules=rules),) if keys else ()


def differences(options: Options, words: Words) -> list[str]:
    """Whatever is not as in the standard game, beyond the players and the points."""
    standard = Options()
    lines = [
        f"• {label(key, options.get(key), words)}"
        for key in SWITCHES
        if options.get(key) != standard.get(key) and applies(key, options)
    ]
    if options.level != standard.level:
        lines.append(words("level-is", level=label("level", options.level, words)))
    if options.turn_seconds != standard.turn_seconds:
        lines.append(words("clock-is", time=label("turn_seconds", options.turn_seconds, words)))
    return lines


def page(
    options: Options, keys: Sequence[str], words: Words, sets: Callable[[str, Value], str]
) -> tuple[list[str], list[Sequence[Button]]]:
    """A line and buttons for each option. A button names the value that it sets."""
    lines = [words(f"about-{key}") for key in keys if key in PICKED]
    lines += [explained(key, words) for key in keys if key in SWITCHES]
    rows: list[Sequence[Button]] = []
    for key in keys:
        if key in PICKED:
            values = sorted(CHOICES[key]) if key in ("players", "points") else CHOICES[key]
            marks = {options.get(key): _ON}
            buttons = [
                Button(marks.get(v, "") + label(key, v, words), sets(key, v)) for v in values
            ]
            rows += in_rows(buttons, 4)
    switches = []
    for key in keys:
        if key in SWITCHES:
            other = next(value for value in CHOICES[key] if value != options.get(key))
            switches.append(_switch(key, is_on(key, options.get(key)), sets(key, other), words))
    return lines, rows + in_rows(switches, 2)


def settings(chat: Chat, options: Options, forum: bool, words: Words) -> Screen:
    lines, rows = page(options, list(CHOICES), words, lambda k, v: data(Action.SETTING, k, v))
    preferences = chat.preferences
    states = {"pictures": preferences.pictures}
    if not chat.private:
        states["admins_only"] = preferences.admins_only
    if forum or preferences.only_topic is not None:
        states["only_topic"] = preferences.only_topic is not None
    lines += [explained(key, words) for key in states]
    switches = [_switch(k, on, data(Action.SETTING, k, not on), words) for k, on in states.items()]
    return Screen(words.lines(words("settings-title"), "", *lines), rows + in_rows(switches, 2))


def _switch(key: str, on: bool, callback: str, words: Words) -> Button:
    return Button(f"{_ON if on else _OFF} {words(f'option-{key}')}", callback)
