"""A cup as an immutable value. It is a stored format: add only fields that have defaults."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from bot.game.cards import Trump
from bot.table.options import Options
from bot.table.people import LeagueId, Lineup, PersonId

MOST_PEOPLE = 128
READY_SECONDS = 180
OPEN_TO_RULINGS_SECONDS = 3600  # After its end.


class Format(StrEnum):
    KNOCKOUT = "knockout"
    SAME = "same"  # Every table of a round is dealt the same cards.


class Terms(Struct, frozen=True):
    options: Options  # Of its tables. With two players, it is a cup of singles.
    name: str = ""
    format: Format = Format.KNOCKOUT
    long_final: bool = True
    hands: int = 4  # In a round with the same cards.
    starts_at: float | None = None  # By the calendar.

    @property
    def pairs(self) -> bool:
        return self.options.rules.has_partners

    @property
    def same_cards(self) -> bool:
        return self.format is Format.SAME


class Verdict(StrEnum):
    PLAYED = "played"
    BYE = "bye"
    FORFEIT = "forfeit"
    AWARDED = "awarded"


class Game(Struct, frozen=True):
    """One table: a knockout's match, or a single deal of the same cards."""

    code: str  # The table's. It is chosen here first, so that no table can be opened twice.
    score: tuple[int, ...] | None = None  # By side, in marks or tricks, if it was played out.
    trump: Trump | None = None


class Fixture(Struct, frozen=True):
    """Two entries' meeting. It is called, then played, then decided."""

    sides: tuple[int | None, ...] = ()  # Entries, once both are known. None is nobody.
    calls: int = 0
    since: float = 0  # When it was last called, or began.
    extra: float = 0  # Seconds that a referee has added.
    ready: tuple[PersonId, ...] = ()
    lineup: Lineup = ()  # By seat, once it has begun.
    games: tuple[Game, ...] = ()
    verdict: Verdict | None = None
    winner: int | None = None  # An entry.

    @property
    def entries(self) -> list[int]:
        return [entry for entry in self.sides if entry is not None]

    @property
    def is_called(self) -> bool:
        return bool(self.sides) and not (self.lineup or self.verdict)

    @property
    def is_playing(self) -> bool:
        return bool(self.lineup) and not self.verdict

    @property
    def game(self) -> Game | None:
        """The one that is being played."""
        last = self.games[-1] if self.is_playing else None
        return last if last and last.score is None else None

    def called(self, now: float) -> "Fixture":
        """Afresh. A game that was on is broken off, and with the same cards its deal is used up."""
        return Fixture(self.sides, self.calls + 1, now, games=self.games)


class Spot(NamedTuple):
    """Where a fixture is in the draw, from 0."""

    round: int
    number: int


class Ruling(Struct, frozen=True):
    deed: str  # Its tag.
    referee: PersonId | None  # None for an admin who does not say who they are.
    entries: tuple[int, ...] = ()
    people: tuple[PersonId, ...] = ()


class Stage(StrEnum):
    ENTERING = "entering"
    PLAYING = "playing"
    FINISHED = "finished"
    CALLED_OFF = "called-off"


class Cup(Struct, frozen=True):
    id: int
    code: str  # Random, for links.
    league: LeagueId
    opener: PersonId | None
    opened_at: float
    terms: Terms
    version: int = 0
    stage: Stage = Stage.ENTERING
    ended_at: float | None = None  # By the calendar.
    rulings: tuple[Ruling, ...] = ()

    # Until the draw. Two who have chosen each other are a pair.
    entrants: tuple[PersonId, ...] = ()
    chosen: Mapping[PersonId, PersonId] = field(default_factory=dict)
    asked: tuple[tuple[PersonId, PersonId], ...] = ()  # Who has ever asked whom.

    # From the draw on.
    entries: tuple[tuple[PersonId, ...], ...] = ()  # The best seed first.
    rounds: tuple[tuple[Fixture, ...], ...] = ()
    # Each with the first round in which they may stand in, or None until they say they are ready.
    reserves: Mapping[PersonId, int | None] = field(default_factory=dict)
    gone: tuple[PersonId, ...] = ()  # Withdrawn or swapped out, for good.
    released: int = 0  # Rounds whose tables anyone may look at.

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.ENTERING, Stage.PLAYING)

    @property
    def people(self) -> list[PersonId]:
        """Those who take part now."""
        drawn = (person for entry in self.entries for person in entry if person not in self.gone)
        return [*self.entrants, *drawn, *self.reserves]

    @property
    def cast(self) -> set[PersonId]:
        """Everyone whom it may have to name."""
        ruled = (each for ruling in self.rulings for each in (ruling.referee, *ruling.people))
        return {*self.people, *self.gone, *filter(None, ruled)}

    @property
    def out(self) -> set[int]:
        """The entries that have forfeited or withdrawn."""
        forfeits = (each for _, each in self.fixtures() if each.verdict is Verdict.FORFEIT)
        out = {entry for each in forfeits for entry in each.entries if entry != each.winner}
        return out | {entry for entry in range(len(self.entries)) if not self.remaining(entry)}

    def __getitem__(self, spot: Spot) -> Fixture:
        return self.rounds[spot.round][spot.number]

    def has(self, spot: Spot) -> bool:
        """It is in the draw, and its sides are known."""
        drawn = spot.round < len(self.rounds) and spot.number < len(self.rounds[spot.round])
        return drawn and bool(self[spot].sides)

    def fixtures(self) -> Iterator[tuple[Spot, Fixture]]:
        for index, fixtures in enumerate(self.rounds):
            for number, fixture in enumerate(fixtures):
                yield Spot(index, number), fixture

    def with_fixture(self, spot: Spot, fixture: Fixture) -> "Cup":
        rounds, own = list(self.rounds), list(self.rounds[spot.round])
        own[spot.number] = fixture
        rounds[spot.round] = tuple(own)
        return replace(self, rounds=tuple(rounds))

    def at_table(self, code: str) -> Fixture | None:
        """The one whose latest game that is."""
        own = (each for _, each in self.fixtures() if each.games and each.games[-1].code == code)
        return next(own, None)

    def table_of(self, person: PersonId | None) -> str | None:
        """The code of the one where they have a seat now."""
        games = (each.game for _, each in self.fixtures() if person and person in each.lineup)
        return next((game.code for game in games if game), None)

    def entry_of(self, person: PersonId | None) -> int | None:
        return next((n for n, entry in enumerate(self.entries) if person in entry), None)

    def remaining(self, entry: int | None) -> list[PersonId]:
        """Those of an entry who have not withdrawn."""
        return [] if entry is None else [p for p in self.entries[entry] if p not in self.gone]

    def partner_of(self, person: PersonId) -> PersonId | None:
        other = self.chosen.get(person)
        return other if self.terms.pairs and other and self.chosen.get(other) == person else None

    def spot_of(self, person: PersonId | None) -> Spot | None:
        """The latest fixture of their entry, or that they are standing in at."""
        entry = None if person in self.gone else self.entry_of(person)
        for index in reversed(range(len(self.rounds) if person else 0)):
            for number, each in enumerate(self.rounds[index]):
                own = entry is not None and entry in each.sides
                if own or (each.is_playing and person in each.lineup):
                    return Spot(index, number)
        return None
