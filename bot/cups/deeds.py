"""What people do in a cup. Buttons carry each one's tag and fields, so keep both."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct, ValidationError, convert
from msgspec.structs import replace

from bot.cups import running, same_cards, terms
from bot.cups.model import (
    MOST_PEOPLE,
    OPEN_TO_RULINGS_SECONDS,
    READY_SECONDS,
    Cup,
    Fixture,
    Ruling,
    Spot,
    Stage,
    Verdict,
)
from bot.table.action import Number, Whom
from bot.table.options import chosen_value
from bot.table.people import Actor, PersonId, Role
from bot.table.refusal import Refused

MOST_ASKS = 5  # Each is a notification for someone.
FURTHEST_START_SECONDS = 25 * 3600


class Moment(Struct, frozen=True):
    now: float
    calendar: float


class Deed(Struct, frozen=True, array_like=True):
    when: ClassVar[tuple[Stage, ...]] = (Stage.ENTERING,)
    role: ClassVar[Role] = Role.WATCHER
    grave: ClassVar[bool] = False  # It is asked about first.

    def apply(self, cup: Cup, actor: Actor, at: Moment) -> Cup:
        raise NotImplementedError


class Enter(Deed, frozen=True, tag="enter"):
    """After the draw, as a reserve."""

    when = (Stage.ENTERING, Stage.PLAYING)
    role = Role.MEMBER

    def apply(self, cup: Cup, actor: Actor, at: Moment) -> Cup:
        person = actor.named.id
        if person in cup.people:
            return cup
        if person in cup.gone:
            raise Refused("cup-left")
        if len(cup.people) >= MOST_PEOPLE:
            raise Refused("cup-full", most=MOST_PEOPLE)
        if cup.stage is Stage.ENTERING:
            return replace(cup, entrants=(*cup.entrants, person))
        # They may have been forgotten since they saw this round's deals under another id.
        since = len(cup.rounds) if cup.terms.same_cards else 0
        return replace(cup, reserves={**cup.reserves, person: since})


class Choose(Deed, frozen=True, tag="choose"):
    """Ask someone to be one's partner, or say yes to them."""

    other: Whom

    def apply(self, cup: Cup, actor: Actor, at: Moment) -> Cup:
        person, asked = _taking_part(cup, actor), cup.asked
        if cup.chosen.get(person) == self.other:
            return cup
        if self.other not in unpaired(cup, person) or cup.partner_of(person):
            raise Refused("cup-not-free")
        if cup.chosen.get(self.other) != person:
            before = [other for asker, other in asked if asker == person]
            if self.other in before or len(before) >= MOST_ASKS:
                raise Refused("cup-asked-enough", most=MOST_ASKS)
            asked = (*asked, (person, self.other))
        return replace(cup, chosen={**cup.chosen, person: self.other}, asked=asked)


class Decline(Deed, frozen=True, tag="decline"):
    """Say no to someone, or part from them."""

    other: Whom

    def apply(self, cup: Cup, actor: Actor, at: Moment) -> Cup:
        two = {_taking_part(cup, actor), self.other}
        return replace(cup, chosen={a: b for a, b in cup.chosen.items() if {a, b} != two})


class Ready(Deed, frozen=True, tag="ready"):
    when = (Stage.PLAYING,)

    def apply(self, cup: Cup, actor: Actor, at: Moment) -> Cup:
        person = _taking_part(cup, actor)
        if person in cup.reserves:
            return replace(cup, reserves={**cup.reserves, person: cup.reserves[person] or 0})
        spot = cup.spot_of(person)
        if spot is None or not cup[spot].is_called:
            raise Refused("cup-not-called")
        ready = tuple(dict.fromkeys((*cup[spot].ready, person)))
        return cup.with_fixture(spot, replace(cup[spot], ready=ready))


class Withdraw(Deed, frozen=True, tag="withdraw"):
    when = (Stage.ENTERING, Stage.PLAYING)
    grave = True

    def apply(self, cup: Cup, actor: Actor, at: Moment) -> Cup:
        return without(cup, _taking_part(cup, actor))


class SetTerm(Deed, frozen=True, tag="set"):
    role = Role.REFEREE

    key: str
    word: str

    def apply(self, cup: Cup, actor: Actor, at: Moment) -> Cup:
        value = chosen_value(self.key, self.word, terms.CHOICES)
        return replace(cup, terms=terms.with_value(cup.terms, self.key, value))


class SetTime(Deed, frozen=True, tag="at"):
    role = Role.REFEREE

    minute: Number  # Since 1970. With 0, the cup waits for Begin.

    def apply(self, cup: Cup, actor: Actor, at: Moment) -> Cup:
        if self.minute and not 0 < 60 * self.minute - at.calendar <= FURTHEST_START_SECONDS:
            raise Refused("cup-time-passed")
        return replace(cup, terms=replace(cup.terms, starts_at=60 * self.minute or None))


class Begin(Deed, frozen=True, tag="begin"):
    role = Role.REFEREE

    def apply(self, cup: Cup, actor: Actor, at: Moment) -> Cup:
        if running.entries_so_far(cup) < 2:
            raise Refused("cup-too-few", count=cup.terms.options.rules.players)
        return replace(cup, terms=replace(cup.terms, starts_at=at.calendar))


class CallOff(Deed, frozen=True, tag="off"):
    when = (Stage.ENTERING, Stage.PLAYING)
    role = Role.REFEREE
    grave = True

    def apply(self, cup: Cup, actor: Actor, at: Moment) -> Cup:
        return _ruled(replace(cup, stage=Stage.CALLED_OFF), self, actor)


class Swap(Deed, frozen=True, tag="swap"):
    """A reserve takes someone's place for the rest of the cup."""

    when = (Stage.PLAYING,)
    role = Role.REFEREE
    grave = True

    out: Whom
    reserve: Whom

    def apply(self, cup: Cup, actor: Actor, at: Moment) -> Cup:
        entry = cup.entry_of(self.out)
        if entry is None or self.reserve not in running.free_reserves(cup, entry):
            raise Refused("cup-moved-on")
        entries = (tuple(self.reserve if p == self.out else p for p in e) for e in cup.entries)
        reserves = {
            person: since for person, since in cup.reserves.items() if person != self.reserve
        }
        cup = replace(without(cup, self.out), entries=tuple(entries), reserves=reserves)
        if (spot := cup.spot_of(self.reserve)) and cup[spot].is_playing:
            seat = seat_of(cup, cup[spot], self.reserve)
            cup = running.seated(cup, spot, seat, self.reserve)
        return _ruled(cup, self, actor, people=(self.out, self.reserve))


class OnAFixture(Deed, frozen=True):
    when = (Stage.PLAYING, Stage.FINISHED)
    role = Role.REFEREE

    seen: Number  # How many rulings there had been. Any other may have changed the fixture.
    round: Number
    number: Number

    def apply(self, cup: Cup, actor: Actor, at: Moment) -> Cup:
        spot = Spot(self.round, self.number)
        if self.seen != len(cup.rulings) or not (may_rule_on(cup, spot) and self.fits(cup, spot)):
            raise Refused("cup-moved-on")
        fixture = self.changed(cup, cup[spot], at.now)
        named = sorted(fixture.entries, key=lambda e: e != fixture.winner)
        cup = replace(cup.with_fixture(spot, fixture), stage=Stage.PLAYING, ended_at=None)
        return _ruled(cup, self, actor, entries=tuple(named))

    def fits(self, cup: Cup, spot: Spot) -> bool:
        raise NotImplementedError

    def changed(self, cup: Cup, fixture: Fixture, now: float) -> Fixture:
        raise NotImplementedError


class MoreTime(OnAFixture, frozen=True, tag="time"):
    """To be ready in, or before a slow table's clock is shortened."""

    def fits(self, cup: Cup, spot: Spot) -> bool:
        return not cup[spot].verdict

    def changed(self, cup: Cup, fixture: Fixture, now: float) -> Fixture:
        return replace(fixture, extra=fixture.extra + READY_SECONDS)


class Award(OnAFixture, frozen=True, tag="award"):
    """It also corrects a result."""

    grave = True

    entry: Number

    def fits(self, cup: Cup, spot: Spot) -> bool:
        return self.entry in cup[spot].sides and self.entry != cup[spot].winner

    def changed(self, cup: Cup, fixture: Fixture, now: float) -> Fixture:
        return replace(fixture, verdict=Verdict.AWARDED, winner=self.entry)


class Replay(OnAFixture, frozen=True, tag="replay"):
    """Call it again. With the same cards, that is for the deals that nobody in it can know."""

    grave = True

    def fits(self, cup: Cup, spot: Spot) -> bool:
        if not cup.terms.same_cards:
            return not cup[spot].is_called
        unseen = (
            spot.round >= same_cards.rounds_over(cup) and len(cup[spot].games) < cup.terms.hands
        )
        return unseen and not cup[spot].is_called

    def changed(self, cup: Cup, fixture: Fixture, now: float) -> Fixture:
        return fixture.called(now)


_BY_TAG = {
    kind.__struct_config__.tag: kind
    for kind in (
        *(Enter, Choose, Decline, Ready, Withdraw),
        *(SetTerm, SetTime, Begin, CallOff, Swap, MoreTime, Award, Replay),
    )
}


def apply(cup: Cup, actor: Actor, deed: Deed, at: Moment) -> Cup:
    """Raises Refused."""
    if actor.role < deed.role:
        raise actor.not_admin("cup-admins") if deed.role is Role.REFEREE else Refused("cup-members")
    require_stage(cup, *deed.when)
    require_recent(cup, at.calendar)
    return deed.apply(cup, actor, at)


def require_stage(cup: Cup, *stages: Stage) -> None:
    if cup.stage not in stages:
        raise Refused(f"cup-{cup.stage}")


def require_recent(cup: Cup, calendar: float) -> None:
    if cup.ended_at and calendar > cup.ended_at + OPEN_TO_RULINGS_SECONDS:
        raise Refused(f"cup-{cup.stage}")


def decode(words: Sequence[str]) -> Deed:
    try:
        return convert(words, _BY_TAG[words[0]], strict=False)
    except (LookupError, ValidationError):
        raise Refused("unknown-button") from None


def without(cup: Cup, person: PersonId) -> Cup:
    for spot, fixture in cup.fixtures():
        if fixture.is_playing and person in fixture.lineup:
            cup = running.seated(cup, spot, fixture.lineup.index(person), None)
    return replace(
        cup,
        entrants=tuple(each for each in cup.entrants if each != person),
        chosen={a: b for a, b in cup.chosen.items() if person not in (a, b)},
        reserves={each: since for each, since in cup.reserves.items() if each != person},
        gone=tuple(dict.fromkeys((*cup.gone, person))) if cup.entries else (),
    )


def unpaired(cup: Cup, person: PersonId) -> list[PersonId]:
    """Those whom this person could ask, the newest first."""
    others = (each for each in reversed(cup.entrants) if each != person and cup.terms.pairs)
    return [each for each in others if cup.partner_of(each) is None]


def seat_of(cup: Cup, fixture: Fixture, person: PersonId) -> int:
    entry = cup.entry_of(person)
    assert entry is not None
    return fixture.sides.index(entry) + 2 * cup.entries[entry].index(person)


def may_rule_on(cup: Cup, spot: Spot) -> bool:
    if not cup.has(spot) or None in cup[spot].sides:
        return False
    return not running.system(cup).is_depended_on(cup, spot)


def _taking_part(cup: Cup, actor: Actor) -> PersonId:
    if actor.named.id not in cup.people:
        raise Refused("cup-not-entered")
    return actor.named.id


def _ruled(
    cup: Cup,
    deed: Deed,
    referee: Actor,
    entries: tuple[int, ...] = (),
    people: tuple[PersonId, ...] = (),
) -> Cup:
    ruling = Ruling(str(deed.__struct_config__.tag), referee.id, entries, people)
    return replace(cup, rulings=(*cup.rulings, ruling))
