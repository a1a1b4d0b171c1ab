"""Every screen keeps to its number of buttons, fits a small phone, and has no dead button."""

import html
import re
from random import Random
from typing import NamedTuple
from zoneinfo import ZoneInfo

import pytest

from bot.chat.callbacks import Callback, Code
from bot.chat.screens import (
    daily,
    guides,
    hand,
    help,
    home,
    lobby,
    menu,
    options,
    questions,
    queue,
    results,
)
from bot.chat.screens import table as public
from bot.chat.screens.app import App
from bot.chat.screens.scene import Scene
from bot.chat.screens.screen import Screen
from bot.daily.scores import Parting
from bot.daily.standings import Best, OwnDay, Try
from bot.directory import Account, Chat, Preferences
from bot.game.hand import Phase
from bot.locales import LANGUAGES, words_for
from bot.table import actions
from bot.table.lobby import Browse
from bot.table.next_match import GetSeat, JoinQueue
from bot.table.options import CHOICES, Options
from bot.table.people import Actor, Person, Role
from bot.table.refusal import Refused
from bot.table.seating import Sit
from bot.table.status import Status
from bot.table.view import without_cards
from tests.support import phone
from tests.support.moments import moments
from tests.support.people import CARD, plain
from tests.support.tables import PEOPLE, A, Felt, next_step

APP = App("https://app.example/", "bot", main=True)
PAGES = (menu.FRONT, *menu.SECTIONS, *CHOICES, *options.CHAT_CHOICES, *options.OWN_CHOICES)
MOST_ON_A_MENU = 10
ABOUT_NO_TABLE = (Code.OWN, Code.CANCEL, Code.REVIEW)

pytestmark = pytest.mark.parametrize("words", [*map(words_for, LANGUAGES)], ids=LANGUAGES)


class Shown(NamedTuple):
    screen: Screen
    readers: list
    most: int  # Buttons, cards apart.


def labels(screen):
    return [[button.label for button in row] for row in screen.keyboard]


def text_of(screen):
    return plain(html.unescape(re.sub("<[^>]+>", "", screen.text)))


def long_named(felt):
    felt, table = felt.copy(), felt.table
    people = (Person(p.id, f"Mohammadreza Sh. {p.name[-1]}") for p in table.people.values())
    felt.table = table.with_people(*people)
    return felt


def screens_of(felt, words):
    table, scene = felt.table, Scene(felt.view(), words)
    seated = [table.people[person] for person in table.seated]
    app = APP.button(table.code, bool(table.host), words)
    in_a_group = not (table.host or table.among_strangers)
    if table.status is Status.LOBBY and in_a_group:
        yield Shown(lobby.lobby(scene, "bot", None, {}, app), PEOPLE, 6)
    elif table.is_open and in_a_group:
        yield Shown(public.table(scene, "bot", False, app), PEOPLE, 4)
    elif table.result:
        yield Shown(results.ending(scene, False), PEOPLE, 1 + table.among_strangers)
    if felt.queue and table.is_open:
        yield Shown(queue.whole(scene), PEOPLE, 5)
    for person in seated:
        own = Scene(felt.view(person), words)
        if table.status is Status.LOBBY and not in_a_group:
            yield Shown(lobby.lobby(own, "bot", person, {}, app), [person], 6)
        if table.match:
            yield Shown(hand.hand(own, [], app), [person], 10)
    for person in seated[:1]:
        own = Scene(without_cards(felt.view(person)), words)
        if Browse() in felt.offered(person):
            for page in PAGES:
                screen = options.of_a_lobby(page, own, Account(person.id, None, person.name))
                yield Shown(screen, [person], MOST_ON_A_MENU)
        if table.is_open and table.match and table.rules.sides == 2:
            side = table.own_seat(person.id) % 2
            yield Shown(questions.ask_to_concede(own, side, None), seated, 3)
        yield Shown(guides.which_table([own], "leave", words), [], 1)


def serves(felt, reader, button):
    callback, table = Callback.parse(button.data), felt.table
    is_a_card = bool(CARD.fullmatch(plain(button.label).lstrip("▸")))
    if callback.code == Code.MY_CARDS:
        return reader.id in table.seated
    if callback.code == Code.HINT:
        return table.hints and table.awaited == reader.id
    if callback.code in ABOUT_NO_TABLE:
        return True
    action = Browse() if callback.code == Code.OPTIONS else callback.action()
    if isinstance(action, GetSeat):
        return any(isinstance(each, Sit | JoinQueue) for each in felt.offered(reader))
    try:
        actions.apply(table, Actor(reader, Role.MEMBER), action, felt.context)
    except Refused:
        return is_a_card  # A hand shows its cards, playable or not.
    return True


def test_the_screens_of_a_table(words):
    for felt in map(long_named, moments()):
        for screen, readers, most in screens_of(felt, words):
            buttons = [button for row in screen.keyboard for button in row]
            assert sum(not CARD.fullmatch(plain(b.label).lstrip("▸")) for b in buttons) <= most
            assert not phone.cut_labels(labels(screen))
            what_to_do = text_of(screen).splitlines()[-1]
            assert phone.height_of(what_to_do, screen.keyboard) <= phone.SMALL_SCREENFUL
            assert sum("📱" in button.label for button in buttons) <= 1
            for button in buttons if readers else ():
                live = not button.data or any(serves(felt, r, button) for r in readers)
                assert live, (button, screen.text)


def test_a_lobby_has_three_rows_at_most(words):
    for felt in moments():
        if felt.table.status is Status.LOBBY:
            assert len(next(screens_of(felt, words)).screen.keyboard) <= 3


def test_the_menus(words):
    group, own = (
        Chat(1, None, private, "", Preferences(), forum=True) for private in (False, True)
    )
    screens = [home.home("bot", seated, True, 365, "", words) for seated in (False, True)]
    tries = [Try(n, n, -3, 100, Best(4, Parting(12, "TS", "TH"), False)) for n in (1, 2, 3, 4)]
    for done in (0, 3, 4):
        day = OwnDay(0, 4000, tuple(tries[:done]), done < 4 and done + 1, True, 55, 55, 99, 1)
        screens.append(daily.own_day(day, ZoneInfo("Asia/Tehran"), "bot", words))
    screens += [help.page(page, private, words) for page in help.PAGES for private in (False, True)]
    for page in PAGES:
        screens.append(options.of_a_group(page, group, Options(), words))
        screens.append(options.of_a_person(page, own, Account(1, None, ""), Options(), words))
    for screen in screens:
        assert sum(map(len, screen.keyboard)) <= MOST_ON_A_MENU
        assert not phone.cut_labels(labels(screen))
        assert phone.height_of(text_of(screen), screen.keyboard) <= phone.SMALL_SCREENFUL


def hands_through_a_deal(players, words, beside):
    felt, rng = Felt(players=players, no_trump=True, redeal=True, seed=players), Random(0)
    felt.begin(A)
    while felt.table.match.hand.result is None:
        scene = Scene(felt.view(A), words)
        top = [] if beside else [hand.heading("Friday Hokm", words)]
        app = None if beside else APP.button("code", True, words)
        yield scene, hand.hand(scene, top, app, beside_the_table=beside)
        felt.run(next_step(felt.table, felt.now, rng))


@pytest.mark.parametrize("players", CHOICES["players"])
@pytest.mark.parametrize("beside", [True, False], ids=["in the group", "in private"])
def test_a_hand_fits_a_small_phone_and_ends_with_what_to_do(words, players, beside):
    for scene, screen in hands_through_a_deal(players, words, beside):
        text = text_of(screen)
        if players == 6 and not beside and scene.match.last_trick:
            text = text.partition("\n\n")[2]  # The last trick in full is a scroll away.
        assert phone.height_of(text, screen.keyboard) <= phone.SMALL_SCREENFUL, text
        if scene.turn == scene.own.seat:
            assert "<b>" in screen.text.splitlines()[-1]


def test_nothing_that_comes_and_goes_is_below_the_cards(words):
    for felt in moments():
        for person in felt.table.seated if felt.table.match and felt.table.is_open else ():
            scene = Scene(felt.view(felt.table.people[person]), words)
            rows = hand.hand(scene, [], APP.button("code", True, words), confirming=True).keyboard
            if scene.match.phase in (Phase.DISCARD, Phase.PLAY) and scene.own.held:
                are_cards = [(row[-1].data or "").startswith(("k:", "q:")) for row in rows]
                assert are_cards == sorted(are_cards) and are_cards[-1]
