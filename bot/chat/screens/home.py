"""A person's home, in the private chat."""

from enum import StrEnum

from msgspec.structs import replace

from bot.chat.callbacks import Code, data
from bot.chat.screens.daily import DailyWay
from bot.chat.screens.menu import FRONT
from bot.chat.screens.screen import Button, Screen
from bot.locales import Words
from bot.wording import daily, pool
from bot.wording.table import notice


class Way(StrEnum):
    TABLE = "table"
    COMPUTERS = "computers"
    FRIENDS = "friends"
    LEARN = "learn"
    RULES = "rules"
    RECORD = "record"
    FEEDBACK = "feedback"


def home(bot: str, seated: bool, has_a_pool: bool, streak: int, said: str, words: Words) -> Screen:
    """`said` is the operator's notice."""

    def way(to: Way) -> Button:
        return Button(words(f"button-home-{to}"), data(Code.HOME, to))

    rows = [[way(Way.TABLE)]] * seated
    if has_a_pool:
        ways = {"button-play-now": pool.JOIN, "button-as-a-pair": pool.PAIR}
        rows.append([Button(words(key), data(Code.POOL, *to)) for key, to in ways.items()])
    today = Button(daily.home_label(streak, words), data(Code.DAILY, DailyWay.PAGE))
    rows += [[way(Way.COMPUTERS), way(Way.FRIENDS)], [today], [way(Way.LEARN), way(Way.RECORD)]]
    add = Button(words("button-add-to-group"), url=f"https://t.me/{bot}?startgroup=hokm")
    rows.append([add, Button(words("button-settings"), data(Code.SETTINGS_PAGE, FRONT))])
    rows[0][0] = replace(rows[0][0], style="primary")
    return Screen(words.blocks([words("home")], notice(said, words)), rows)


def feedback_button(words: Words) -> Button:
    return Button(words("button-feedback"), data(Code.HOME, Way.FEEDBACK))


def with_a_way_home(screen: Screen, words: Words) -> Screen:
    back = Button(words("button-home"), data(Code.HOME))
    return screen._replace(keyboard=[*screen.keyboard, [back]])
