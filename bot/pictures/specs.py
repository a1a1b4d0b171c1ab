"""What a picture shows. Texts arrive translated; equal descriptions draw equal pictures."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    fallback: str  # For a name that cannot be drawn properly.


@dataclass(frozen=True, slots=True)
class SeatSpot:
    name: Name
    side: int
    card: str | None
    hakem: bool
    to_move: bool
    winning: bool


@dataclass(frozen=True, slots=True)
class TablePicture:
    rtl: bool
    title: str
    trump_label: str
    trump: str | None  # A suit's letter, or the name of a no-trump call.
    seats: tuple[SeatSpot, ...]
    note: str  # Says so when the cards are those of the last trick.
    counts: tuple[tuple[str, tuple[str, ...]], ...]  # A label, and a number for each side.


@dataclass(frozen=True, slots=True)
class SheetRow:
    names: tuple[Name, ...]
    bars: int
    total: str
    won: bool


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    rtl: bool
    title: str
    rows: tuple[SheetRow, ...]


@dataclass(frozen=True, slots=True)
class Entry:
    names: tuple[Name, ...]
    before: str = ""  # Its place.
    after: str = ""  # Its marks or its points.
    lit: bool = False


@dataclass(frozen=True, slots=True)
class Bracket:
    rtl: bool
    title: str
    rounds: tuple[tuple[str, tuple[Entry, ...]], ...]  # A heading, and two entries a match.


@dataclass(frozen=True, slots=True)
class Ranking:
    rtl: bool
    title: str
    entries: tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class Podium:
    title: str
    steps: tuple[Entry, ...]  # The first, the second and the third.


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    whole: int
    part: int = 0  # Drawn darker.


@dataclass(frozen=True, slots=True)
class Chart:
    columns: tuple[str, ...]
    panels: tuple[tuple[str, tuple[Bar, ...]], ...]  # A heading, and a bar for each column.


Picture = TablePicture | ScoreSheet | Bracket | Ranking | Podium | Chart
