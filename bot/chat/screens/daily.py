"""/daily: a person's own day, a group's standings, and the reminder."""

from collections.abc import Sequence
from datetime import tzinfo
from enum import StrEnum

from bot.chat.callbacks import Code, data
from bot.chat.screens.scene import card_face
from bot.chat.screens.screen import Button, Screen
from bot.daily.standings import OwnDay, Place
from bot.locales import Words
from bot.table.people import Person
from bot.wording import daily


class DailyWay(StrEnum):
    PAGE = "page"
    PLAY = "play"
    REMIND = "remind"
    QUIET = "quiet"


def own_day(day: OwnDay, zone: tzinfo, bot: str, words: Words) -> Screen:
    title = words("daily-title", date=words.date(day.began_at, zone))
    tries = (daily.of_a_try(each, card_face, words) for each in day.tries)
    text = words.blocks(
        [title, *daily.summary(day, words)],
        [line for headline, parted in tries for line in (f"<b>{headline}</b>", parted)],
        daily.what_next(day, zone, words),
    )
    play = Button(daily.play_label(day, words), data(Code.DAILY, DailyWay.PLAY), style="primary")
    share = Button(words("button-daily-share"), url=daily.to_share(day, zone, bot, words))
    first = [[play]] if day.to_play else [[share]] * day.is_whole
    home = Button(words("button-home"), data(Code.HOME))
    reminding = _button(DailyWay.QUIET if day.reminded_at else DailyWay.REMIND, words)
    return Screen(text, [*first, [reminding, home]])


def of_a_group(places: Sequence[Place], reader: Person | None, date: str, words: Words) -> Screen:
    lines = daily.standings(places, reader, words)
    text = words.blocks([words("daily-title", date=date), *lines], [words("daily-for-a-group")])
    return Screen(text, [[_play(words)]])


def reminder(streak: int, words: Words) -> Screen:
    lines = [words("daily-reminder"), *([words("daily-streak", count=streak)] if streak else ())]
    return Screen(words.lines(*lines), [[_play(words), _button(DailyWay.QUIET, words)]])


def _play(words: Words) -> Button:
    return Button(words("button-play"), data(Code.DAILY, DailyWay.PLAY), style="primary")


def _button(way: DailyWay, words: Words) -> Button:
    return Button(words(f"button-daily-{way}"), data(Code.DAILY, way))
