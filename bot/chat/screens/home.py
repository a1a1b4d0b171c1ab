"""A person's home, in the private chat."""

from enum import StrEnum

from bot.chat.callbacks import Code, data
from bot.chat.screens.daily import DailyWay
from bot.chat.screens.menu import FRONT
from bot.chat.screens.screen import Button, Screen
from bot.locales import Words
from bot.wording import daily


class Way(StrEnum):
    TABLE = "table"
    COMPUTERS = "computers"
    FRIENDS = "friends"
    LEARN = "learn"
    RULES = "rules"
    RECORD = "record"


def home(bot: str, seated: bool, streak: int, words: Words) -> Screen:
    def way(to: Way) -> Button:
        is_first = to is (Way.TABLE if seated else Way.COMPUTERS)
        style = "primary" if is_first else None
        return Button(words(f"button-home-{to}"), data(Code.HOME, to), style=style)

    rows = [[way(Way.TABLE)]] * seated
    today = Button(daily.home_label(streak, words), data(Code.DAILY, DailyWay.PAGE))
    rows += [[way(Way.COMPUTERS), way(Way.FRIENDS)], [today], [way(Way.LEARN), way(Way.RECORD)]]
    add = Button(words("button-add-to-group"), url=f"https://t.me/{bot}?startgroup=hokm")
    rows.append([add, Button(words("button-settings"), data(Code.SETTINGS_PAGE, FRONT))])
    return Screen(words.lines(words("home")), rows)


def with_a_way_home(screen: Screen, words: Words) -> Screen:
    back = Button(words("button-home"), data(Code.HOME))
    return screen._replace(keyboard=[*screen.keyboard, [back]])
