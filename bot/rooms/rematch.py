"""The lobby that follows a match: the same rules, and who has a right to each seat."""

from collections.abc import Collection
from dataclasses import replace

from bot.rooms.space import IDLE_SECONDS
from bot.table.model import Seat, Table
from bot.table.options import Options
from bot.table.people import PersonId
from bot.table.policy import Seating
from bot.table.waiting import HeldFor, Hold

REMATCH_SECONDS = 600  # After this no seat is held, and a rematch waits for someone to start it.


def is_recent(old: Table, now: float) -> bool:
    return now - old.since < REMATCH_SECONDS


def options_like(old: Table, turn_seconds: float) -> Options:
    # In a match from before hints made it unrated, they were on without anyone's choosing.
    unchosen = old.options.hints and old.match and old.policy.rated
    return replace(
        old.options, hints=None if unchosen else old.options.hints, turn_seconds=turn_seconds
    )


def following(
    lobby: Table, old: Table, elsewhere: Collection[PersonId], queueing: bool, now: float
) -> Table:
    """`elsewhere` are those who have a seat at another table, and `queueing` that some wait."""
    rotate = old.options.winners_stay and queueing
    winners = old.result.winners if old.result else ()
    gone = {
        p
        for p in old.seated
        if p in elsewhere or old.people[p].forgotten or not is_recent(old, now)
    }
    seats = []
    for number, (last, starter) in enumerate(zip(old.seats, old.starters, strict=True)):
        person = last.person
        if person is None or person in gone:
            seats.append(Seat(computer=starter is None))
        elif not rotate or (last.present and old.rules.side_of(number) in winners):
            seats.append(Seat(hold=Hold.from_now(HeldFor.REMATCH, person, now)))
        else:
            seats.append(Seat())
    clock = lobby if lobby.seating is Seating.OPEN else old  # A group's is its admins' to set.
    options = options_like(old, clock.options.turn_seconds)
    source = replace(lobby.source, rematch_of=old.id)
    lobby = replace(lobby, source=source, options=options, seats=tuple(seats))
    if lobby.opener is None and old.reason is None:  # It is as idle as the match was.
        lobby = replace(lobby, since=max(old.active_at or now, now - IDLE_SECONDS))
    if lobby.seating is Seating.OPEN and (queueing or set(lobby.expected) - {lobby.opener}):
        lobby = replace(lobby, opener=None)  # It is as much the others' as theirs.
    return lobby.with_people(*(old.people[person] for person in old.seated))
