"""Starting, dealing, pausing and ending."""

from dataclasses import replace
from random import Random

from bot.game import match as matches
from bot.game.dealing import deal, draw_aces, shuffled
from bot.tables.model import Seat, Status, Table

# Why a table is paused.
ASKED, DESERTED, UNREACHABLE = "asked", "deserted", "unreachable"
# Why it is closed.
ENDED, EXPIRED, GONE = "ended", "expired", "gone"


def begin(table: Table, rng: Random) -> Table:
    """Fill the free seats with computers, draw for the hakem, and deal."""
    rules = table.rules
    draw = draw_aces(rules, shuffled(rules, rng), rng.randrange(rules.players))
    filled = [Seat(computer=True) if seat.free else seat for seat in table.seats]
    seats = tuple(filled[old] for old in draw.seating)
    match = matches.begin(rules, draw.hakem, deal(rules, shuffled(rules, rng), draw.hakem))
    starters = tuple(seat.person for seat in seats)
    table = replace(table, seats=seats, starters=starters, draw=draw, match=match)
    return _dealt(replace(table, status=Status.PLAYING, choosing=False))


def deal_next(table: Table, rng: Random) -> Table:
    assert table.match
    cards = deal(table.rules, shuffled(table.rules, rng), table.match.next_hakem)
    return _dealt(replace(table, match=matches.deal_again(table.match, cards)))


def pause(table: Table, reason: str, now: float) -> Table:
    if table.status is not Status.PLAYING:
        return table
    return replace(table, status=Status.PAUSED, reason=reason, since=now, nudged=None)


def resume(table: Table) -> Table:
    if table.status is not Status.PAUSED:
        return table
    return replace(table, status=Status.PLAYING, reason=None)


def close(table: Table, reason: str, now: float) -> Table:
    if not table.is_open:
        return table
    return replace(table, status=Status.CLOSED, reason=reason, since=now, votes={})


def expire(table: Table, now: float) -> Table:
    due = table.expires_at is not None and table.expires_at <= now
    return close(table, EXPIRED, now) if due else table


def cannot_post(table: Table, now: float) -> Table:
    if table.status is Status.LOBBY:
        return close(table, GONE, now)
    return pause(table, UNREACHABLE, now)


def count_heads(table: Table, now: float) -> Table:
    """After anyone comes or goes: note who has walked out, and play only while someone plays."""
    gone = [
        number
        for number, (seat, starter) in enumerate(zip(table.seats, table.starters, strict=True))
        if starter is not None and not (seat.present and seat.person == starter)
    ]
    earlier = [number for number in table.walkers if number in gone]
    table = replace(table, walkers=tuple(dict.fromkeys([*earlier, *gone])))
    if not any(seat.present for seat in table.seats):
        return pause(table, DESERTED, now)
    return resume(table) if table.reason == DESERTED else table


def _dealt(table: Table) -> Table:
    seen = {person: table.own_seat(person) for person in table.seated}
    return replace(table, seen=seen, votes={})
