"""Callback data: `code:argument:…`. Old buttons live on in chats, so only add to this.

An action's button has its tag or a short code for it, then the table, then the action's fields.
"""

from dataclasses import dataclass
from enum import StrEnum

from bot.game.cards import Card
from bot.table.action import Action
from bot.table.actions import decode, encode
from bot.table.play import PlayCard
from bot.table.refusal import Refused
from bot.table.view import OwnCards


class Code(StrEnum):
    # Cards, with the table, deal, seat, spent and slot.
    PLAY = "p"
    DISCARD = "d"
    REVOKE = "f"
    PICK = "k"
    PICK_DISCARD = "q"

    # The chat's own buttons. In this group the table comes first.
    OPTIONS = "g"  # 1 to open them and 0 to close them, then a page to turn to
    PARTNER = "pa"  # who holds the seat, and for whom
    MY_CARDS = "m"
    HINT = "i"
    WHICH = "wh"  # the command that is meant for this table
    HISTORY = "h"  # hand, trick; table 0 is the list
    REVIEW = "rv"  # hand

    REVIEW_PAGE = "rp"  # the table's code, hand, and a trick or nothing
    NEW_GAME = "ng"  # key, value, and so on
    SETTING = "t"  # key, value
    SETTINGS_PAGE = "tp"  # page
    OWN = "me"  # key, value, and the table if it is among that one's options
    HOME = "hm"  # a `Way`, or nothing for home itself
    DAILY = "dy"  # a `DailyWay`
    CUP = "cu"  # the cup, and a route among its pages
    POOL = "pl"  # a route among its pages
    INLINE = "in"  # a language, then an invitation, or else keys and values as for `NEW_GAME`
    DESK = "ow"  # a route among the owner's pages
    LESSON = "ln"  # its name and each answer's slot, or nothing for the list
    HELP = "hp"  # page
    CANCEL = "no"  # the Telegram id of who may, or 0
    TOP = "tr"  # period, 1 for pairs, page, and an earlier season or nothing
    REFEREE = "rf"  # a `RefereePage`, and its number
    VOID = "vd"  # table, 1 to void it and 0 to undo that
    BAR = "br"  # person, 1 to bar them and 0 to undo that
    AFRESH = "af"  # the season that is to end
    TELL_ME = "tm"  # 1 for on
    LANGUAGE = "w"  # language
    CONFIRMING = "y"  # 1 for on
    FORGET = "z"  # Telegram id, 1 to confirm


# The codes that releases have used. A new action needs none.
SHORT_CODES = {
    "move": "c", "put-back": "u", "sit": "j", "sit-with": "jp", "add-computer": "a",
    "remove-computer": "v", "leave": "l", "start": "s", "option": "o", "hold-seat": "hs",
    "come-back": "b", "resume": "r", "agree-end": "e", "agree-replace": "x", "play-on": "po",
    "rematch": "n", "queue": "qj", "pair": "qp", "leave-queue": "ql",
}  # fmt: skip
_TAGS = {code: tag for tag, code in SHORT_CODES.items()}
_CARDS = (Code.PLAY, Code.DISCARD, Code.REVOKE, Code.PICK, Code.PICK_DISCARD)
MOVES = frozenset({*_CARDS, SHORT_CODES["move"], SHORT_CODES["put-back"]})
LARGEST_ID = 2**31 - 1


def data(code: str, *arguments: object) -> str:
    return ":".join([code, *map(str, arguments)])


def data_for(action: Action, table_id: int) -> str:
    match encode(action):
        case ["concede", stake, deal, *side]:
            return data("cc", table_id, deal, stake, *side)
        case ["invite" | "withdraw" as tag]:
            return data("iv", table_id, int(tag == "invite"))
        case [tag, *fields]:
            return data(SHORT_CODES.get(tag, tag), table_id, *fields)
    raise AssertionError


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

    code: str
    arguments: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Callback":
        code, *arguments = text.split(":")
        return cls(code, tuple(arguments))

    def action(self) -> Action:
        code = self.code
        if code in _CARDS:
            return PlayCard(
                *(self.number(1), self.number(2), self.number(3), self.number(4)),
                discard=code in (Code.DISCARD, Code.PICK_DISCARD),
                ask_first=code in (Code.PICK, Code.PICK_DISCARD),
                confirmed=code == Code.REVOKE,
            )
        if code == "cc":
            return decode(["concede", self.word(2), self.word(1), self.word(3)])
        if code == "iv":
            return decode(["invite" if self.number(1) else "withdraw"])
        return decode([_TAGS.get(code, code), *self.arguments[1:]])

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
