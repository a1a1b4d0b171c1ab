"""The short pages that a lobby's options and /settings share.

A list shows each setting's present value. A tap opens that setting's own page, where its
explanation stands beside its choices.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bot.chat.screens.buttons import Rows
from bot.chat.screens.screen import Button, Screen, in_rows, packed
from bot.locales import Words
from bot.table.options import Value
from bot.wording.options import CHOSEN, HOUSE_SWITCHES, label, stated

FRONT = "front"  # It has whatever is in no section: the common ones.
SECTIONS = {
    "house": HOUSE_SWITCHES,
    "more": ("hints", "quick", "winners_stay", "pictures"),
    "group": ("admins_only", "only_topic", "most_tables", "hears_words"),
    "league": ("timezone", "first_day", "champion"),
}


class Setting(NamedTuple):
    key: str
    value: Value
    choices: Mapping[Value, str]  # The callback data that sets each.


def list_of(key: str) -> str:
    return next((name for name, keys in SECTIONS.items() if key in keys), FRONT)


def page(
    name: str,
    title: str,
    settings: Sequence[Setting],
    more: Mapping[str, Rows],
    turn_to: Callable[[str], str],
    words: Words,
) -> Screen:
    """`name` is a section or a setting's key, and `more` has other buttons for the lists."""

    def back(to: str) -> list[Button]:
        return [Button(words("button-back"), turn_to(to))]

    def listed(section: str) -> Rows:
        own = (each for each in settings if list_of(each.key) == section)
        return [[Button(stated(s.key, s.value, words), turn_to(s.key))] for s in own]

    for setting in settings:
        if setting.key == name:
            text = words.lines(f"<b>{words(f'option-{name}')}</b>", words(f"about-{name}"))
            choices = [
                Button(CHOSEN * (value == setting.value) + label(name, value, words), sets)
                for value, sets in setting.choices.items()
            ]
            return Screen(text, [*packed(choices), back(list_of(name))])
    if name in SECTIONS:
        text = words.lines(f"<b>{words(f'section-{name}')}</b>", words("settings-how"))
        return Screen(text, [*listed(name), *more.get(name, ()), back(FRONT)])
    sections = [Button(words(f"section-{s}"), turn_to(s)) for s in SECTIONS if listed(s)]
    rows = [*listed(FRONT), *in_rows(sections, 2), *more.get(FRONT, ())]
    return Screen(words.lines(title, words("settings-how")), rows)
