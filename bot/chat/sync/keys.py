"""Which screen a message shows. When any part of a key changes, a new message replaces the old.

These are stored with each message: add kinds, and fields that have defaults.
"""

from msgspec import Struct

from bot.directory import TelegramId
from bot.table.people import PersonId


class _Key(Struct, frozen=True):
    chat: TelegramId


class LobbyKey(_Key, frozen=True, tag="lobby"):
    edition: int


class TableKey(_Key, frozen=True, tag="table"):
    """The table during one hand. It stays in the chat as that hand's result.

    With `hand` 0, one message serves every hand.
    """

    hand: int
    edition: int
    picture: bool


class EndingKey(_Key, frozen=True, tag="ending"):
    pass


class HandKey(_Key, frozen=True, tag="hand"):
    person: PersonId
    edition: int


class NudgeKey(_Key, frozen=True, tag="nudge"):
    move_number: int


class SummonsKey(_Key, frozen=True, tag="summons"):
    move_number: int


class OfferKey(_Key, frozen=True, tag="offer"):
    """The call to those whose seats were held until this moment. With 0, to a seat that is not."""

    until: float
    rematch: bool = False
    hand: int = 0  # In which that seat came free.


class MenuKey(_Key, frozen=True, tag="menu"):
    """What one person has opened from a lobby. Their taps change it, and it goes with the lobby."""

    user: TelegramId


class LitterKey(_Key, frozen=True, tag="litter"):
    """A message that no screen wants, so it is deleted and can never be given cards."""

    message_id: int
    receiver: TelegramId | None = None


Key = (
    LobbyKey
    | TableKey
    | EndingKey
    | HandKey
    | NudgeKey
    | SummonsKey
    | OfferKey
    | MenuKey
    | LitterKey
)
