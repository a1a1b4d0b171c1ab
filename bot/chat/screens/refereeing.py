"""An admin's pages for voiding a match, barring a member and starting the league afresh."""

from collections.abc import Sequence
from enum import StrEnum

from bot.chat.callbacks import Code, data
from bot.chat.screens.menu import FRONT
from bot.chat.screens.scene import Scene
from bot.chat.screens.screen import Button, Keyboard, Screen, packed
from bot.locales import Words
from bot.table.people import Person
from bot.wording import names

PAGE = 12


class RefereePage(StrEnum):
    FRONT = "front"
    BAR = "bar"
    BARRED = "barred"
    AFRESH = "afresh"


def way_to(page: RefereePage, words: Words, key: str | None = None, number: int = 0) -> Button:
    return Button(words(key or f"button-referee-{page}"), data(Code.REFEREE, page, number))


def front(words: Words) -> Screen:
    rows = [[way_to(page, words)] for page in RefereePage if page is not RefereePage.FRONT]
    back = Button(words("button-back"), data(Code.SETTINGS_PAGE, FRONT))
    return Screen(words.lines(words("referee-front")), [*rows, [back]])


def people(page: RefereePage, number: int, found: Sequence[Person], words: Words) -> Screen:
    """`found` has one more than a page if there is another."""
    shown, bars = found[:PAGE], int(page is RefereePage.BAR)
    buttons = [
        Button(names.isolated(name, words), data(Code.BAR, person.id, bars))
        for person, name in zip(shown, names.of_people(shown, words), strict=True)
    ]
    turns = [way_to(page, words, "button-higher", number - 1)] * (number > 0)
    turns += [way_to(page, words, "button-lower", number + 1)] * (len(found) > PAGE)
    rows = [*packed(buttons), [*turns, _back(words)]]
    return Screen(words.lines(words(f"referee-{page}" + ("" if shown else "-nobody"))), rows)


def ask_to_start_afresh(season: int, words: Words) -> Screen:
    yes = Button(words("button-afresh"), data(Code.AFRESH, season), style="danger")
    return Screen(words.lines(words("referee-afresh")), [[yes], [_back(words)]])


def for_a_match(scene: Scene, void: bool) -> Keyboard:
    switch = scene.button("button-unvoid" if void else "button-void", Code.VOID, int(not void))
    return [[switch, way_to(RefereePage.BAR, scene.words)]]


def done(key: str, referee: Person | None, words: Words, **values: int | str) -> Screen:
    name = names.alone(referee, words) if referee else words("an-admin")
    return Screen(words.lines(words(f"ruled-{key}", referee=name, **values)))


def _back(words: Words) -> Button:
    return way_to(RefereePage.FRONT, words, "button-back")
