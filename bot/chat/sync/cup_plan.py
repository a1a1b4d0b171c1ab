"""Which messages a cup should have: a few in its group, and one for each who takes part."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec import Struct, field

from bot.chat.screens import cups as screens
from bot.chat.screens.app import App
from bot.chat.screens.screen import Screen
from bot.chat.telegram.threads import Thread
from bot.cups.deeds import MOST_ASKS
from bot.cups.model import Cup, Stage
from bot.table.people import PersonId
from bot.wording.cups import pages
from bot.wording.cups.text import CupText

BOARD = "board"


class CupDisplay(Struct):
    """The chat's own state for a cup. A stored format, with no Telegram id of a person."""

    topic: int = 0
    post: int = 0
    edition: int = 0  # A new edition is a fresh board.
    messages: dict[str, int] = field(default_factory=dict)

    @property
    def thread(self) -> Thread:
        return Thread(self.topic, self.post)


class Notice(NamedTuple):
    """A new key is a new message, which notifies. A new `state` is only an edit."""

    draw: Callable[[CupText], Screen]
    state: object = None  # With None, it stays as it was posted.


def plan(text: CupText, display: CupDisplay, group: int, app: App | None) -> dict[str, Notice]:
    """A key begins with a person's id, or with 0 for the group, whose text this is."""
    cup, board = text.cup, screens.board(text, app)
    wanted = {f"0:{BOARD}:{group}:{display.edition}": Notice(lambda _: board, board)}
    for number, ruling in enumerate(cup.rulings):
        wanted[f"0:ruling:{number}"] = Notice(partial(screens.ruling, act=ruling))
    if cup.stage is Stage.FINISHED:
        wanted[f"0:podium:{group}:{len(cup.rulings)}"] = Notice(screens.podium)
    for person in cup.people:
        occasion, state = situation(cup, person)
        wanted[f"{person}:{occasion}"] = Notice(partial(_own_page, person, app), state)
    return wanted


def litter(person: PersonId, message_id: int) -> str:
    """No plan wants it, so it is deleted."""
    return f"{person}:litter:{message_id}"


def is_in_this_chat(key: str, chat: int) -> bool:
    """A group that has been upgraded has other messages under the old ids."""
    return addressee(key) is not None or f":{chat}:" in key


def first_word_to(person: PersonId) -> str:
    return f"{person}:first"


def addressee(key: str) -> PersonId | None:
    return PersonId(int(key.partition(":")[0])) or None


def is_the_board(key: str) -> bool:
    return key.startswith(f"0:{BOARD}:")


def situation(cup: Cup, person: PersonId) -> tuple[str, object]:
    """What they were last worth notifying of, and all else that their page hangs on."""
    if not cup.is_open:
        return "end", len(cup.rulings)
    if cup.stage is Stage.ENTERING:
        askers = tuple(asker for asker, asked in cup.chosen.items() if asked == person)
        times = min(sum(asked == person for _, asked in cup.asked), MOST_ASKS)
        return f"entered:{times}", (cup.terms, cup.chosen.get(person), askers)
    spot = cup.spot_of(person)
    if spot is None or person in cup.reserves:
        return "reserve", (spot, cup.reserves[person])
    own = cup[spot]
    state = person in own.ready, own.lineup, own.verdict, own.winner, own.is_called and own.extra
    return f"call:{spot.round}:{spot.number}:{own.calls}", state


def _own_page(person: PersonId, app: App | None, text: CupText) -> Screen:
    menu = pages.own(text, person, referee=person == text.cup.opener)
    return screens.page(menu, text.cup, text.words, app)
