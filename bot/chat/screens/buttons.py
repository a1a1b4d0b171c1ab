"""Buttons for the actions that a table offers."""

from collections.abc import Callable, Iterable, Sequence

from bot.chat.callbacks import data_for
from bot.chat.screens.scene import SIDES, Scene
from bot.chat.screens.screen import Button
from bot.table.action import Action
from bot.table.actions import KINDS, in_sight, offered
from bot.table.conceding import Concede, PlayOn
from bot.table.lobby import Start
from bot.table.next_match import JoinQueue, Rematch
from bot.table.people import NOT_STORED, Actor, Person, Role
from bot.table.seating import ComeBack, Sit
from bot.table.view import TableView
from bot.wording.actions import label

Rows = list[Sequence[Button]]

ONLOOKER = Person(NOT_STORED, "")
_STYLES: dict[type[Action], str] = {Start: "success", ComeBack: "success", Rematch: "primary"}


def offered_to(scene: Scene, *people: Person | None) -> list[Action]:
    """What any of these may do, as a member of the chat."""
    return _to_any(offered, scene, people)


def in_sight_of(scene: Scene, *people: Person | None) -> list[Action]:
    return _to_any(in_sight, scene, people)


def everyone(scene: Scene) -> list[Person | None]:
    """Those whom a message for the whole chat must serve."""
    seats = scene.table.seats
    sitters = (seat.hold.person if seat.hold else seat.person for seat in seats)
    return [*dict.fromkeys([ONLOOKER, *sitters, *(seat.starter for seat in seats)])]


def for_everyone(scene: Scene) -> Rows:
    """Coming back needs no button here, since asking for one's cards does it."""
    actions = in_sight_of(scene, *everyone(scene))
    return rows(scene, (each for each in actions if not isinstance(each, ComeBack)), agreeing=True)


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


def _to_any(
    ask: Callable[[TableView, Actor], Iterable[Action]],
    scene: Scene,
    people: Iterable[Person | None],
) -> list[Action]:
    found = [
        action for each in people if each for action in ask(scene.table, Actor(each, Role.MEMBER))
    ]
    return sorted(dict.fromkeys(found), key=lambda action: KINDS.index(type(action)))
