"""A table as an immutable value: who sits where, and how far the match has come."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.game.dealing import AceDraw
from bot.game.hand import Move
from bot.game.match import Match
from bot.game.rules import Rules
from bot.tables.options import Options, Preferences

LOBBY_SECONDS = 10 * 60
PAUSED_SECONDS = 24 * 3600
STRANGER = 0  # The id of a person or chat that is not stored.


class Refused(Exception):
    """A command that changes nothing. `reason` names the sentence that says why."""

    def __init__(self, reason: str, **details: int | str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"
    CLOSED = "closed"


class Place(StrEnum):
    PRIVATE = "private"
    GROUP = "group"


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    telegram_id: int | None  # None once forgotten.
    name: str
    app_language: str | None = None
    language: str | None = None  # Chosen with /language.


@dataclass(frozen=True, slots=True)
class Chat:
    id: int
    telegram_id: int | None
    private: bool
    title: str
    preferences: Preferences


@dataclass(frozen=True, slots=True)
class Showing:
    """Where a person's hand goes: to the first of `places` that works."""

    places: tuple[Place, ...] = ()
    ticket: str | None = None  # The tap that lets us show it in the group.
    asked_at: float = 0
    edition: int = 0  # A new edition is a fresh message.


@dataclass(frozen=True, slots=True)
class Seat:
    person: int | None = None
    computer: bool = False
    away: bool = False
    misses: int = 0
    showing: Showing = Showing()

    @property
    def free(self) -> bool:
        return self.person is None and not self.computer

    @property
    def present(self) -> bool:
        return self.person is not None and not self.away


@dataclass(frozen=True, slots=True)
class LastMove:
    seat: int
    move: Move
    by_computer: bool
    at: float


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    chat: Chat
    topic: int  # 0 outside forum topics.
    options: Options
    seats: tuple[Seat, ...]
    since: float  # The lobby's last use, or when the table paused or ended.
    status: Status = Status.LOBBY
    reason: str | None = None  # Why it is paused or closed.
    people: Mapping[int, Person] = field(default_factory=dict)
    opener: int | None = None
    choosing: bool = False  # The lobby shows its rules page.
    edition: int = 0
    draw: AceDraw | None = None
    starters: tuple[int | None, ...] = ()  # Who began the match in each seat.
    walkers: tuple[int, ...] = ()  # Seats whose starter is gone, in the order they went.
    seen: Mapping[int, int] = field(default_factory=dict)  # Person to seat, for this deal.
    votes: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    nudged: int | None = None  # The number of the move whose player was nudged.
    revoking: tuple[int, int] | None = None  # A move's number and the slot awaiting a yes.
    booked: int | None = None
    version: int = 0
    match: Match | None = None
    last_move: LastMove | None = None  # Not stored.

    @property
    def rules(self) -> Rules:
        return self.options.rules

    @property
    def is_open(self) -> bool:
        return self.status not in (Status.FINISHED, Status.CLOSED)

    @property
    def seated(self) -> list[int]:
        return [seat.person for seat in self.seats if seat.person is not None]

    @property
    def turn(self) -> int | None:
        return self.match.hand.turn if self.match and self.status is Status.PLAYING else None

    @property
    def moment(self) -> int:
        """The number of the next move."""
        return self.match.moves if self.match else 0

    @property
    def expires_at(self) -> float | None:
        lasts = {Status.LOBBY: LOBBY_SECONDS, Status.PAUSED: PAUSED_SECONDS}.get(self.status)
        return None if lasts is None else self.since + lasts

    def seat_of(self, person: int | None) -> int | None:
        if person is not None:
            for number, seat in enumerate(self.seats):
                if seat.person == person:
                    return number
        return None

    def seat_of_user(self, telegram_id: int) -> int | None:
        for person in self.people.values():
            if person.telegram_id == telegram_id:
                return self.seat_of(person.id)
        return None

    def own_seat(self, person: int | None) -> int:
        seat = self.seat_of(person)
        if seat is None:
            raise Refused("not-seated")
        return seat

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def require_open(self) -> None:
        if not self.is_open:
            raise Refused("table-closed")
