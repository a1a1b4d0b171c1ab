"""Buttons for the actions that a table offers."""

from collections.abc import Callable, Iterable, Sequence

from bot.chat.callbacks import Code, data, data_for
from bot.chat.screens.scene import SIDES, Scene
from bot.chat.screens.screen import Button
from bot.directory import TelegramId
from bot.locales import Words
from bot.table.action import Action
from bot.table.actions import KINDS, in_sight, offered
from bot.table.lobby import SitAsPartner
from bot.table.next_match import GetSeat, JoinQueue, NextDeal, Rematch
from bot.table.people import NOT_STORED, Actor, Person, Role
from bot.table.seating import ComeBack, Sit
from bot.table.view import TableView
from bot.wording.actions import label

Rows = list[Sequence[Button]]

ONLOOKER = Person(NOT_STORED, "")
NAME_IN_HALF_A_ROW = 8
_STYLES: dict[type[Action], str] = {ComeBack: "success", Rematch: "primary", NextDeal: "primary"}


def offered_to(scene: Scene, *people: Person | None) -> list[Action]:
    """What any of these may do, as a member of the chat."""
    return _to_any(offered, scene, people)


def in_sight_of(scene: Scene, *people: Person | None) -> list[Action]:
    return _to_any(in_sight, scene, people)


def players(scene: Scene) -> list[Person | None]:
    return [seat.hold.person if seat.hold else seat.person for seat in scene.table.seats]


def get_a_seat(scene: Scene) -> list[Button]:
    """Where nobody queues, it may still give a starter their own seat back."""
    gone = (seat.starter for seat in scene.table.seats if seat.starter != seat.person)
    ways = offered_to(scene, ONLOOKER, *gone)
    if any(isinstance(way, JoinQueue) for way in ways):
        return [button(scene, GetSeat())]
    return [button(scene, Sit())] * (Sit() in ways and scene.table.match is not None)


def rows(scene: Scene, actions: Iterable[Action]) -> Rows:
    return [[button(scene, action)] for action in actions]


def button(scene: Scene, action: Action) -> Button:
    if isinstance(action, Sit) and action.side is not None:
        text = scene.words("button-join-side", side=SIDES[action.side])
    elif isinstance(action, SitAsPartner):
        name = scene.on_a_button(action.partner, NAME_IN_HALF_A_ROW)
        text = scene.words("button-join-partner", name=name)
    else:
        text = label(action, scene)
    return Button(text, data_for(action, scene.table.id), style=_STYLES.get(type(action)))


def cancel(asker: TelegramId | None, words: Words) -> Button:
    """With no `asker`, it is for anyone."""
    return Button(words("button-cancel"), data(Code.CANCEL, asker or 0))


def _to_any(
    ask: Callable[[TableView, Actor], Iterable[Action]],
    scene: Scene,
    people: Iterable[Person | None],
) -> list[Action]:
    found = [
        action for each in people if each for action in ask(scene.table, Actor(each, Role.MEMBER))
    ]
    return sorted(dict.fromkeys(found), key=lambda action: KINDS.index(type(action)))
