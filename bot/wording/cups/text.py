"""What anyone may be told of a cup."""

from collections.abc import Iterable
from datetime import tzinfo
from functools import cached_property
from typing import NamedTuple

from bot.cups import knockout, running, same_cards, terms
from bot.cups.model import Fixture, Ruling, Spot, Stage, Verdict
from bot.cups.store import CupView
from bot.locales import Words
from bot.table.people import PersonId
from bot.table.refusal import Refused
from bot.wording import names, options

LINES_ON_THE_BOARD = 4  # Of the standings, or fixtures.
ENTRANTS_ON_THE_BOARD = 12
ROUNDS_IN_A_PART = 4  # Of a bracket.
PLACES_IN_A_PART = 16  # Of the standings.
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Slot(NamedTuple):
    """One side of a fixture in the bracket."""

    entry: int | None
    note: str  # Its marks, or in place of an entry why there is none.
    won: bool


class Column(NamedTuple):
    heading: str
    fixtures: list[tuple[Spot, list[Slot]]]


class CupText:
    def __init__(self, view: CupView, words: Words, zone: tzinfo) -> None:
        self.view = view
        self.cup = view.cup
        self.words = words
        self.zone = zone

    @cached_property
    def plain_names(self) -> dict[PersonId, str]:
        people = [self.view.people[person] for person in self.cup.cast]
        found = names.of_people(people, self.words)
        return {person.id: name for person, name in zip(people, found, strict=True)}

    @property
    def standings(self) -> list[same_cards.Standing]:
        return self.view.scores.standings

    @property
    def places(self) -> dict[int, int]:
        return self.view.scores.places

    @property
    def plain_title(self) -> str:
        return self.cup.terms.name or self.words("cup-unnamed")

    @property
    def title(self) -> str:
        return self.words("cup-title", name=self.written(self.plain_title))

    @property
    def in_history(self) -> str:
        return self.words.side_by_side(
            self.title, self.words.date(self.cup.ended_at or 0, self.zone)
        )

    @property
    def current_round(self) -> int:
        undecided = (spot.round for spot, each in self.cup.fixtures() if not each.verdict)
        return next(undecided, len(self.cup.rounds) - 1)

    def written(self, text: str) -> str:
        return (names.isolated if self.words.for_a_page else names.marked_up)(text, self.words)

    def name(self, person: PersonId) -> str:
        return self.written(self.plain_names[person])

    def together(self, people: Iterable[PersonId]) -> str:
        return " + ".join(map(self.name, people))

    def entry(self, entry: int) -> str:
        return self.together(self.cup.entries[entry])

    def on_a_button(self, people: Iterable[PersonId], longest: int) -> str:
        short = (names.shortened_apart(self.plain_names[person], longest) for person in people)
        return " + ".join(names.isolated(name, self.words) for name in short)

    def round_name(self, index: int) -> str:
        cup = self.cup
        if cup.terms.same_cards:
            rounds = same_cards.rounds_for(len(cup.entries))
            return self.words("cup-round-of", number=index + 1, of=rounds)
        return self.words("cup-round", left=len(cup.rounds[index]), number=index + 1)

    def about(self, with_estimate: bool = True) -> list[str]:
        """Its terms, and how long it will take, which changes as people enter."""
        cup, words = self.cup, self.words
        chosen, entries = cup.terms, running.entries_so_far(cup)
        usual, final = (terms.options_for(chosen, each) for each in (False, True))
        kind = words(f"cup-{chosen.format}"), words(f"cup-players-{usual.rules.players}")
        if chosen.same_cards:
            length = words("cup-hands", count=chosen.hands)
        else:
            key = "to-marks" if usual == final else "cup-marks"
            length = words(key, count=usual.rules.points, final=final.rules.points)
        people = len(cup.entrants) if entries > 1 else terms.USUAL_ENTRIES * (1 + chosen.pairs)
        hours, minutes = divmod(terms.minutes(cup, people // (1 + chosen.pairs)), 60)
        parts = [words("hours", count=hours)] * (hours > 0)
        parts += [words("minutes", count=minutes)] * (minutes > 0)
        lines = [words.side_by_side(*kind, length), *options.house_line(usual, words)]
        lines += [words("cup-takes", time=" ".join(parts), count=people)] * with_estimate
        if chosen.starts_at:
            zone = options.label("timezone", str(self.zone), words)
            day, time = (each(chosen.starts_at, self.zone) for each in (words.date, words.time))
            lines.append(words("cup-starts", date=day, time=time, zone=zone))
        return lines

    def board(self) -> list[list[str]]:
        """How it stands, in paragraphs of a few lines."""
        cup, words = self.cup, self.words
        if cup.stage is Stage.CALLED_OFF:
            by_a_referee = cup.rulings and cup.rulings[-1].deed == "off"
            return [[words("cup-was-called-off" if by_a_referee else "cup-lapsed")]]
        if cup.stage is Stage.ENTERING:
            how = [words("cup-about-same")] * cup.terms.same_cards
            return [self.about(), how, self._entrants()]
        if cup.stage is Stage.FINISHED:
            return [self.podium()]
        heading = self.round_name(self.current_round)
        called = [words("cup-called")] * any(each.is_called for _, each in cup.fixtures())
        if cup.terms.same_cards:
            left = sum(not each.verdict for each in cup.rounds[-1])
            leaders = self.standings[: LINES_ON_THE_BOARD * (len(cup.rounds) > 1)]
            ranked = [self.scored(each.entry) for each in leaders]
            return [[heading, words("cup-tables-left", count=left), *called], ranked]
        return [[heading, *called], self._fixtures()]

    @cached_property
    def medallists(self) -> dict[int, int]:
        """Their places, in order. A side that forfeited has no medal."""
        if self.cup.is_open:
            return {}
        out, placed = self.cup.out, sorted(self.places.items(), key=lambda item: item[::-1])
        return {entry: place for entry, place in placed if place in MEDALS and entry not in out}

    def podium(self) -> list[str]:
        nobody = [self.words("cup-no-champion")] * (1 not in self.medallists.values())
        return [*nobody, *map(self.scored, self.medallists)]

    def ranked(self, entry: int) -> str:
        place, name = self.places[entry], self.entry(entry)
        if entry in self.medallists:
            return f"{MEDALS[place]} {name}"
        return self.words("queue-place", place=place, names=name)

    def scored(self, entry: int) -> str:
        points = [self.points(entry)] if self.cup.terms.same_cards else []
        return self.words.side_by_side(self.ranked(entry), *points)

    def points(self, entry: int) -> str:
        [own] = (each for each in self.standings if each.entry == entry)
        return self.words("cup-out") if own.out else self.words.decimal(own.points, signed=True)

    def sign(self, fixture: Fixture) -> str:
        return "⏳" if fixture.is_called else "▶" if fixture.is_playing else "▫️"

    def fixture(self, fixture: Fixture) -> list[str]:
        """A line for each side, so that neither is broken on a narrow phone."""
        sides = (
            self.words.side_by_side(*filter(None, (self.entry(entry) + " ✓" * won, note)))
            for entry, note, won in self.slots(fixture)
            if entry is not None
        )
        signs = self.sign(fixture), self.words("cup-against")
        return [f"{sign} {side}" for sign, side in zip(signs, sides, strict=False)]

    def slots(self, fixture: Fixture) -> list[Slot]:
        """With the same cards there are no marks, and the tricks are for later."""
        words, notes = self.words, ["", ""]
        if fixture.verdict is Verdict.FORFEIT:
            notes = [words("cup-absent") * (entry != fixture.winner) for entry in fixture.sides]
        elif not self.cup.terms.same_cards and (fixture.game or fixture.verdict is Verdict.PLAYED):
            last = fixture.games[-1]
            notes = [*map(words.number, last.score or self.view.marks.get(last.code, (0, 0)))]
        return [
            Slot(None, words("cup-bye"), False)
            if entry is None
            else Slot(entry, note, entry == fixture.winner)
            for entry, note in zip(fixture.sides, notes, strict=False)
        ]

    @property
    def parts(self) -> int:
        """Of the standings, or of the bracket, whose last part has its final rounds."""
        if self.cup.terms.same_cards:
            return -(-len(self.cup.entries) // PLACES_IN_A_PART)
        earlier = len(self.cup.rounds) - ROUNDS_IN_A_PART
        return 1 + (1 << earlier) if earlier > 0 else 1

    def part_for(self, reader: PersonId | None, asked: int | None) -> int:
        """Unless they have asked for another, the one that they are in."""
        cup = self.cup
        if not cup.rounds:
            raise Refused("cup-entering")
        if asked is not None:
            return min(asked, self.parts - 1)
        if cup.terms.same_cards:
            entry = cup.entry_of(reader)
            return 0 if entry is None else (self.places[entry] - 1) // PLACES_IN_A_PART
        spot = cup.spot_of(reader) or Spot(self.current_round, 0)
        if spot.round >= len(cup.rounds) - ROUNDS_IN_A_PART or not cup.is_open:
            return self.parts - 1
        return spot.number >> (ROUNDS_IN_A_PART - 1 - spot.round)

    def ranked_in(self, part: int) -> list[int]:
        first = part * PLACES_IN_A_PART
        return [each.entry for each in self.standings[first : first + PLACES_IN_A_PART]]

    def bracket(self, part: int) -> list[Column]:
        cup, indexes = self.cup, range(len(self.cup.rounds))
        is_the_last = part >= self.parts - 1
        shown = indexes[-ROUNDS_IN_A_PART:] if is_the_last else indexes[:ROUNDS_IN_A_PART]
        columns = []
        for index in shown:
            size = 2 ** (shown[-1] - index)
            first = 0 if is_the_last else part * size
            spots = (Spot(index, number) for number in range(first, first + size))
            fixtures = [(spot, self.slots(cup[spot]) or self._so_far(spot)) for spot in spots]
            columns.append(Column(self.round_name(index), fixtures))
        return columns

    def ruling(self, ruling: Ruling) -> str:
        words = self.words
        named = [*map(self.entry, ruling.entries), *map(self.name, ruling.people), "", ""]
        referee = self.name(ruling.referee) if ruling.referee else words("an-admin")
        return words(f"cup-ruled-{ruling.deed}", referee=referee, one=named[0], other=named[1])

    def _so_far(self, spot: Spot) -> list[Slot]:
        return [Slot(each.winner, "", False) for each in knockout.feeders(self.cup, spot)]

    def _entrants(self) -> list[str]:
        """The newest are the ones who look for their names."""
        cup, words, parties = self.cup, self.words, []
        for person in reversed(cup.entrants):
            party = sorted(filter(None, (person, cup.partner_of(person))))
            parties += [party] * (party not in parties)
        shown = [self.together(party) for party in parties[:ENTRANTS_ON_THE_BOARD]]
        if more := sum(map(len, parties[ENTRANTS_ON_THE_BOARD:])):
            shown.append(words("queue-more", count=more))
        return [words("cup-entered", count=len(cup.entrants), names=words.joined(shown))] * bool(
            shown
        )

    def _fixtures(self) -> list[str]:
        """Those that are on come first."""
        since = self.current_round
        found = [
            f for spot, f in self.cup.fixtures() if spot.round >= since and len(f.entries) == 2
        ]
        found.sort(key=lambda fixture: bool(fixture.verdict))
        more = len(found) - LINES_ON_THE_BOARD
        lines = [line for each in found[:LINES_ON_THE_BOARD] for line in self.fixture(each)]
        return lines + [self.words("queue-more", count=more)] * (more > 0)
