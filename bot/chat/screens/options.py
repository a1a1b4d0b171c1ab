"""What can be set: for one table, for a group, and for oneself."""

from collections.abc import Iterable
from functools import partial

from bot.chat.callbacks import Code, data, data_for
from bot.chat.screens import buttons, menu
from bot.chat.screens.home import feedback_button
from bot.chat.screens.menu import FRONT, Setting
from bot.chat.screens.refereeing import RefereePage, way_to
from bot.chat.screens.scene import Scene
from bot.chat.screens.screen import Button, Screen
from bot.directory import Account, Chat
from bot.locales import LANGUAGES, Words
from bot.ratings.calendar import DAYS
from bot.table.invitations import Withdraw
from bot.table.lobby import AddComputer, HoldSeat, RemoveComputer, SetOption, option_keys
from bot.table.options import CHOICES, Options, Value
from bot.wording.options import OF_THE_TABLE, in_order

_SWITCH = (True, False)
# A chat's own, besides the options for its new tables.
CHAT_CHOICES: dict[str, tuple[Value, ...]] = {
    "language": LANGUAGES,
    "pictures": _SWITCH,
    "admins_only": _SWITCH,
    "only_topic": _SWITCH,
    "most_tables": (1, 2, 3, 4, 6, 8),
    "hears_words": _SWITCH,
    "timezone": ("Asia/Tehran", "Europe/Berlin", "UTC"),
    "first_day": (*DAYS[5:], *DAYS[:5]),
    "champion": _SWITCH,
}
OWN_CHOICES: dict[str, tuple[Value, ...]] = {
    "own_language": (*LANGUAGES, OF_THE_TABLE),
    "confirms_cards": _SWITCH,
}


def of_a_lobby(name: str, scene: Scene, account: Account) -> Screen:
    table, words = scene.table, scene.words
    offered, settings = buttons.offered_to(scene, account.person), []
    for key in option_keys(table):
        choices = {value: SetOption(key, str(value)) for value in in_order(key)}
        sets = {v: data_for(action, table.id) for v, action in choices.items() if action in offered}
        settings += [Setting(key, table.options.get(key), sets)] if sets else []
    settings += _own(account, table.id)[:1]
    seats = (
        a for a in offered if isinstance(a, HoldSeat | AddComputer | RemoveComputer | Withdraw)
    )
    more: dict[str, buttons.Rows] = {
        FRONT: [[scene.button("button-done", Code.OPTIONS, 0, style="primary")]],
        "more": buttons.rows(scene, seats),
    }
    title, turn_to = (
        scene.numbered(words("options-title")),
        partial(data, Code.OPTIONS, table.id, 1),
    )
    return menu.page(name, title, settings, more, turn_to, words)


def of_a_group(name: str, chat: Chat, defaults: Options, words: Words) -> Screen:
    chosen, calendar = chat.preferences, chat.preferences.calendar
    values = {key: getattr(chosen, key) for key in CHAT_CHOICES}
    values |= {"timezone": str(calendar.zone), "first_day": calendar.first_day}
    values["only_topic"] = chosen.only_topic is not None
    if not (chat.forum or values["only_topic"]):
        del values["only_topic"]
    language, *rest = (_setting(key, value, CHAT_CHOICES[key]) for key, value in values.items())
    settings = [language, *_for_new_tables(CHOICES, defaults), *rest]
    more: dict[str, buttons.Rows] = {FRONT: [[way_to(RefereePage.FRONT, words)]]}
    turn_to = partial(data, Code.SETTINGS_PAGE)
    return menu.page(name, words("settings-title"), settings, more, turn_to, words)


def of_a_person(name: str, chat: Chat, account: Account, defaults: Options, words: Words) -> Screen:
    keys = (key for key in CHOICES if key != "winners_stay")  # Here nobody queues.
    settings = [*_own(account), *_for_new_tables(keys, defaults)]
    settings.append(_setting("pictures", chat.preferences.pictures, _SWITCH))
    last = [feedback_button(words), Button(words("button-home"), data(Code.HOME))]
    more: dict[str, buttons.Rows] = {FRONT: [last]}
    turn_to = partial(data, Code.SETTINGS_PAGE)
    return menu.page(name, words("own-settings-title"), settings, more, turn_to, words)


def _for_new_tables(keys: Iterable[str], defaults: Options) -> list[Setting]:
    return [_setting(key, defaults.get(key), in_order(key)) for key in keys]


def _setting(key: str, value: Value, choices: Iterable[Value]) -> Setting:
    return Setting(key, value, {each: data(Code.SETTING, key, each) for each in choices})


def _own(account: Account, *table: int) -> list[Setting]:
    """With a `table`, they are among its options."""
    values: tuple[Value, ...] = account.language or OF_THE_TABLE, account.confirms_cards
    return [
        Setting(key, value, {each: data(Code.OWN, key, each, *table) for each in choices})
        for (key, choices), value in zip(OWN_CHOICES.items(), values, strict=True)
    ]
