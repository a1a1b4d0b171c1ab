"""What a command says happened. Storage writes each event, and subscribers hear the public ones.

`News` is a stored format: keep the tags, and add only classes and fields that have defaults.
"""

from enum import StrEnum

from msgspec import Struct

from bot.game.dealing import Deal
from bot.game.hand import Move
from bot.table.people import Lineup, PersonId
from bot.table.status import Reason


class Agent(StrEnum):
    """Who chose a move."""

    PERSON = "person"
    COMPUTER = "computer"  # In its own seat, or for someone who is away.
    TIMEOUT = "timeout"
    QUICK_PLAY = "quick-play"


class Departure(StrEnum):
    LEFT = "left"  # Of their own will.
    REMOVED = "removed"  # By an admin or a vote.


class Stake(StrEnum):
    """What a side can concede."""

    HAND = "hand"
    MATCH = "match"


class Deed(StrEnum):
    """What a referee has done at a table."""

    PAUSE = "pause"
    RESUME = "resume"
    REPLACE = "replace"
    END = "end"


class Moved(Struct, frozen=True):
    """With two players a discard is secret, so show a move only as `table_view` does."""

    at: float
    number: int
    seat: int
    move: Move
    agent: Agent
    person: PersonId | None  # Whoever held the seat.


class Shuffled(Struct, frozen=True):
    """The cards of a deal. Only storage hears of them."""

    number: int
    deal: Deal


class Adjusted(Struct, frozen=True):
    """A change that is nobody's news, such as a lobby's rules or the clock's reading."""


class _News(Struct, frozen=True):
    at: float


class Dealt(_News, frozen=True, tag="Dealt"):
    hand: int
    lineup: Lineup


class Sat(_News, frozen=True, tag="Sat"):
    seat: int
    person: PersonId


class Left(_News, frozen=True, tag="Left"):
    seat: int
    person: PersonId
    why: Departure


class TimedOut(_News, frozen=True, tag="TimedOut"):
    seat: int
    person: PersonId


class WentAway(_News, frozen=True, tag="WentAway"):
    seat: int
    person: PersonId


class CameBack(_News, frozen=True, tag="CameBack"):
    seat: int
    person: PersonId


class SaidNo(_News, frozen=True, tag="SaidNo"):
    """And so settled a vote, or their side's wish to concede."""

    seat: int
    person: PersonId


class Voted(_News, frozen=True, tag="Voted"):
    voter: PersonId
    against: PersonId | None  # None is a vote to end the match.


class Conceded(_News, frozen=True, tag="Conceded"):
    side: int
    stake: Stake


class Paused(_News, frozen=True, tag="Paused"):
    reason: Reason


class Resumed(_News, frozen=True, tag="Resumed"):
    pass


class Ended(_News, frozen=True, tag="Ended"):
    reason: Reason | None  # None when a side has won.


class Ruled(_News, frozen=True, tag="Ruled"):
    deed: Deed
    referee: PersonId | None  # None for an admin who does not say who they are.
    person: PersonId | None = None  # Whom it was done to.


SeatNews = Sat | Left | TimedOut | WentAway | CameBack | SaidNo
TableNews = SeatNews | Ruled
News = Dealt | TableNews | Voted | Conceded | Paused | Resumed | Ended
Heard = Moved | News
Event = Heard | Shuffled | Adjusted


def outdates(new: TableNews, old: TableNews) -> bool:
    """It is about the same person or seat, or both are about the table as a whole."""
    of_seats = not isinstance(new, Ruled) and not isinstance(old, Ruled) and new.seat == old.seat
    return of_seats or new.person == old.person
