"""Buttons for the actions that a table offers."""

from collections.abc import Iterable, Sequence

from bot.chat.callbacks import data_for
from bot.chat.screens.scene import SIDES, Scene
from bot.chat.screens.screen import Button
from bot.table.action import Action
from bot.table.actions import KINDS, offered
from bot.table.conceding import Concede, PlayOn
from bot.table.lobby import Start
from bot.table.next_match import JoinQueue, Rematch
from bot.table.people import NOT_STORED, Actor, Person, Role
from bot.table.seating import ComeBack, Sit
from bot.wording.actions import label

Rows = list[Sequence[Button]]

_ONLOOKER = Person(NOT_STORED, "")
_STYLES: dict[type[Action], str] = {Start: "success", ComeBack: "success", Rematch: "primary"}


def offered_to(scene: Scene, *people: Person | None) -> list[Action]:
    """What any of these may do, as a member of the chat."""
    actors = (Actor(person, Role.MEMBER) for person in people if person)
    found = dict.fromkeys(action for actor in actors for action in offered(scene.table, actor))
    return sorted(found, key=lambda action: KINDS.index(type(action)))


def offered_to_an_onlooker(scene: Scene) -> list[Action]:
    return offered_to(scene, _ONLOOKER)


def offered_to_anyone(scene: Scene) -> list[Action]:
    """For a message that the whole chat sees."""
    seats = scene.table.seats
    here = (seat.person or (seat.hold.person if seat.hold else seat.starter) for seat in seats)
    return offered_to(scene, _ONLOOKER, *here)


def prominent(scene: Scene, actions: Iterable[Action], seat: int | None = None) -> Rows:
    return rows(scene, (action for action in actions if action.prominent(scene.table, seat)), True)


def rows(scene: Scene, actions: Iterable[Action], agreeing: bool = False) -> Rows:
    """A row each, but for those that are the other answer to the one before."""
    found: list[list[Button]] = []
    last = None
    for action in actions:
        if (type(last), type(action)) not in ((JoinQueue, JoinQueue), (Concede, PlayOn)):
            found.append([])
        found[-1].append(button(scene, action, agreeing))
        last = action
    return [*found]


def button(scene: Scene, action: Action, agreeing: bool = False) -> Button:
    if isinstance(action, Sit) and action.side is not None:
        text = scene.words("button-join-side", side=SIDES[action.side])
    else:
        text = label(action, scene, agreeing)
    return Button(text, data_for(action, scene.table.id), style=_STYLES.get(type(action)))
