"""The pool's pages, as messages."""

from bot.chat.callbacks import Code, data
from bot.chat.screens.home import with_a_way_home
from bot.chat.screens.screen import Button, Screen
from bot.locales import Words
from bot.wording import pool
from bot.wording.menu import Menu


def page(menu: Menu, words: Words) -> Screen:
    rows = [[Button(c.label, data(Code.POOL, *c.route)) for c in row] for row in menu.rows if row]
    first, *rest = menu.paragraphs
    text = words.blocks([f"<b>{menu.title}</b>", *first], *rest)
    return with_a_way_home(Screen(text, rows), words)


def as_a_pair(share: str, words: Words) -> Screen:
    ask = Button(words("button-ask-a-partner"), url=share, style="primary")
    text = words.lines(f"<b>{words('button-as-a-pair')}</b>", words("pair-how"))
    return with_a_way_home(Screen(text, [[ask]]), words)


def ladder_button(words: Words) -> Button:
    return Button(words("button-ladder"), data(Code.POOL, pool.LADDER, 1))


def players_button(code: str, words: Words) -> Button:
    return Button(words("button-players"), data(Code.POOL, pool.PLAYERS, code))
