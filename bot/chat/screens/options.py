"""The page of options that the lobby and /settings share."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.chat.callbacks import Code, data
from bot.chat.screens.refereeing import RefereePage, way_to
from bot.chat.screens.screen import Button, Screen, in_rows
from bot.directory import Chat
from bot.locales import Words
from bot.table.options import CHOICES, Options, Value, applies
from bot.wording.options import PICKED, SWITCHES, in_order, is_on, label

CHAT_SWITCHES = ("pictures", "admins_only", "only_topic")
ON, OFF = "✅", "⬜"


def explained(key: str, words: Words) -> str:
    return words("option-line", name=words(f"option-{key}"), about=words(f"about-{key}"))


def differences(options: Options, words: Words) -> list[str]:
    """Whatever is not as in the standard game, beyond the players and the points."""
    standard = Options()
    chosen = [k for k in SWITCHES if options.get(k) != standard.get(k) and applies(k, options)]
    if options.hints is False:  # Unlike the standard, even beside computers.
        chosen.append("hints")
    lines = [f"• {label(key, options.get(key), words)}" for key in chosen]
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
            values = in_order(key)
            marks = {options.get(key): ON}
            buttons = [
                Button(marks.get(v, "") + label(key, v, words), sets(key, v)) for v in values
            ]
            rows += in_rows(buttons, 4)
    switches = []
    for key in keys:
        if key in SWITCHES:
            other = next(value for value in CHOICES[key] if value != options.get(key))
            switches.append(switch(key, is_on(key, options.get(key)), sets(key, other), words))
    return lines, rows + in_rows(switches, 2)


def settings(chat: Chat, options: Options, forum: bool, words: Words) -> Screen:
    keys = list(CHOICES)
    if chat.private:  # Here nobody queues, and there are usually computers.
        keys.remove("winners_stay")
        options = replace(options, hints=options.hints is not False)
    lines, rows = page(options, keys, words, lambda k, v: data(Code.SETTING, k, v))
    preferences = chat.preferences
    states = {"pictures": preferences.pictures}
    if not chat.private:
        states["admins_only"] = preferences.admins_only
    if forum or preferences.only_topic is not None:
        states["only_topic"] = preferences.only_topic is not None
    lines += [explained(key, words) for key in states]
    switches = [switch(k, on, data(Code.SETTING, k, not on), words) for k, on in states.items()]
    rows += in_rows(switches, 2)
    if not chat.private:
        rows.append([Button(words("button-evening"), data(Code.SETTINGS_PAGE, 1))])
        rows.append([way_to(RefereePage.FRONT, words)])
    return Screen(words.lines(words("settings-title"), "", *lines), rows)


def switch(key: str, on: bool, callback: str, words: Words) -> Button:
    return Button(f"{ON if on else OFF} {words(f'option-{key}')}", callback)
