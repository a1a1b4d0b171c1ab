"""Moves at a table: from a person's tap, from a computer, or when the clock runs out."""

from dataclasses import dataclass, replace

from bot.game import match as matches
from bot.game.cards import Card, suit_of
from bot.game.hand import Move, Phase
from bot.game.match import Match
from bot.game.view import View, view
from bot.tables import lifecycle, seating
from bot.tables.model import LastMove, Refused, Status, Table

MISSES_TO_LOSE_THE_SEAT = 2
DOUBLE_TAP_SECONDS = 1.5


@dataclass(frozen=True, slots=True)
class CardTap:
    """What a card's button says. `slot` is its place in the order received, which tells nothing."""

    deal: int
    seat: int
    spent: int  # How many cards the seat had parted with when the button was drawn.
    slot: int
    discard: bool
    confirmed: bool = False


def slots(seen: View) -> list[tuple[int, Card]]:
    """The cards still held, by slot. Of two equal cards the first is the one that went."""
    held, found = list(seen.hand), []
    for slot, card in reversed(list(enumerate(seen.received))):
        if card in held:
            held.remove(card)
            found.append((slot, card))
    return found


def tap_card(table: Table, user: int, tap: CardTap, now: float) -> Table:
    table, match, seat = _at_the_table(table, user, now)
    seen = view(match, seat)
    if tap.deal != match.deals or match.needs_deal:
        raise Refused("earlier-hand")
    if tap.seat != seat or tap.slot >= len(seen.received):
        raise Refused("not-your-card")
    card = seen.received[tap.slot]
    fresh = tap.spent == len(seen.received) - len(seen.hand)
    # With two packs, a repeated tap must not play the card's twin.
    if card not in seen.hand or card in seen.played[tap.spent :]:
        raise Refused("card-gone")
    _require_turn(seen)
    if seen.phase is not (Phase.DISCARD if tap.discard else Phase.PLAY):
        raise Refused("not-now")
    last = table.last_move
    if not (fresh or tap.discard) and last and last.seat == seat:  # noqa: SIM102
        if now - last.at < DOUBLE_TAP_SECONDS:
            raise Refused("double-tap")
    if card not in seen.moves:
        if table.rules.revoke == "refuse":
            raise Refused("follow-suit", suit=suit_of(seen.trick[0]))
        if not (tap.confirmed and table.revoking == (match.moves, tap.slot)):
            return replace(table, revoking=(match.moves, tap.slot))
    return make_move(table, card, now, by_computer=False)


def tap_choice(table: Table, user: int, moment: int, move: Move, now: float) -> Table:
    """A call, a redeal, or keep or pass: these hold only at the moment that they were offered."""
    table, match, seat = _at_the_table(table, user, now)
    seen = view(match, seat)
    if moment != match.moves:
        raise Refused("already-chosen")
    _require_turn(seen)
    if seen.phase not in (Phase.CALL, Phase.DRAW) or move not in seen.moves:
        raise Refused("not-now")
    return make_move(table, move, now, by_computer=False)


def take_back_revoke(table: Table, user: int) -> Table:
    if table.turn is None or table.seat_of_user(user) != table.turn:
        raise Refused("not-now")
    return replace(table, revoking=None)


def make_move(table: Table, move: Move, now: float, *, by_computer: bool) -> Table:
    seat = table.turn
    assert table.match and seat is not None
    match = matches.apply(table.match, seat, move)
    table = replace(table, match=match, last_move=LastMove(seat, move, by_computer, now))
    if match.winner is not None:
        return replace(table, status=Status.FINISHED, since=now, votes={})
    return table


def time_out(table: Table, move: Move, now: float) -> Table:
    """The computer makes this move for a person who did not."""
    number = table.turn
    assert number is not None
    misses = table.seats[number].misses + 1
    seat = replace(table.seats[number], misses=misses, away=misses >= MISSES_TO_LOSE_THE_SEAT)
    table = make_move(table.with_seat(number, seat), move, now, by_computer=True)
    return lifecycle.count_heads(table, now)


def _at_the_table(table: Table, user: int, now: float) -> tuple[Table, Match, int]:
    table.require_open()
    seat = table.seat_of_user(user)
    if seat is None:
        raise Refused("not-seated")
    if table.match is None:
        raise Refused("not-started")
    match, table = table.match, seating.come_back(table, seat, now)
    if table.status is Status.PAUSED:
        raise Refused("paused")
    return table, match, seat


def _require_turn(seen: View) -> None:
    if seen.turn is None:
        raise Refused("not-now")
    if seen.turn != seen.seat:
        raise Refused("not-your-turn", seat=seen.turn)
