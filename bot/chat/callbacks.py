"""Callback data: `action:number:…`. Old buttons live on in chats, so only add to this."""

from dataclasses import dataclass
from enum import StrEnum

from bot.game.cards import Card
from bot.table.refusal import Refused
from bot.table.view import OwnCards


class Action(StrEnum):
    # Moves. The first argument is the table, here and in the next group.
    PLAY = "p"  # deal, seat, spent, slot
    DISCARD = "d"  # the same
    REVOKE = "f"  # the same
    PICK = "k"  # the same
    PICK_DISCARD = "q"  # the same
    CHOOSE = "c"  # move number, move
    TAKE_BACK = "u"

    JOIN = "j"  # side, or nothing
    ADD_COMPUTER = "a"
    REMOVE_COMPUTER = "v"
    LEAVE = "l"
    START = "s"
    PAGE = "g"  # 1 for the rules page
    OPTION = "o"  # key, value
    MY_CARDS = "m"
    COME_BACK = "b"
    RESUME = "r"
    HINT = "i"
    END = "e"
    REPLACE = "x"  # person
    CONCEDE = "cc"  # deal, `hand` or `match`, side
    PLAY_ON = "po"
    REMATCH = "n"
    WHICH = "wh"  # the command that is meant for this table
    QUEUE = "qj"  # 1 to ask for a partner
    PAIR = "qp"  # person
    UNQUEUE = "ql"
    HOLD_SEAT = "hs"
    JOIN_AS_PARTNER = "jp"  # person
    INVITE = "iv"  # 1 to invite, 0 to withdraw the link
    HISTORY = "h"  # hand, trick; table 0 is the list
    REVIEW = "rv"  # hand

    REVIEW_PAGE = "rp"  # the table's code, hand, and a trick or nothing
    NEW_GAME = "ng"  # key, value, and so on
    SETTING = "t"  # key, value
    SETTINGS_PAGE = "tp"  # 1 for the evening's
    TOP = "tr"  # period, 1 for pairs, page
    TELL_ME = "tm"  # 1 for on
    LANGUAGE = "w"  # language
    CONFIRMING = "y"  # 1 for on
    FORGET = "z"  # Telegram id, 1 to confirm


MOVES = frozenset(
    {
        Action.PLAY,
        Action.DISCARD,
        Action.REVOKE,
        Action.PICK,
        Action.PICK_DISCARD,
        Action.CHOOSE,
        Action.TAKE_BACK,
    }
)
LARGEST_ID = 2**31 - 1


def data(action: Action, *arguments: object) -> str:
    return ":".join([action, *map(str, arguments)])


def slots(own: OwnCards) -> list[tuple[int, Card]]:
    """The cards still held, each with its place in the order received.

    A button names its card by this slot, which tells nothing. Of two equal cards, the first is
    taken to be the one that went.
    """
    held, found = list(own.held), []
    for slot, card in reversed(list(enumerate(own.received))):
        if card in held:
            held.remove(card)
            found.append((slot, card))
    return found


@dataclass(frozen=True, slots=True)
class Callback:
    """Parsed data. It can be forged, so anything out of shape is refused."""

    action: Action
    arguments: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Callback":
        action, *arguments = text.split(":")
        try:
            return cls(Action(action), tuple(arguments))
        except ValueError:
            raise Refused("unknown-button") from None

    def word(self, index: int) -> str:
        if index >= len(self.arguments):
            raise Refused("unknown-button")
        return self.arguments[index]

    def number(self, index: int) -> int:
        word = self.word(index)
        if not (word.isascii() and word.isdigit() and len(word) <= 10 and int(word) <= LARGEST_ID):
            raise Refused("unknown-button")
        return int(word)

    def optional_number(self, index: int) -> int | None:
        return self.number(index) if index < len(self.arguments) else None
