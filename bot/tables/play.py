"""Moves at a table: a person's, a computer's, or one made when the clock runs out."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.ai import hints
from bot.game import match as matches
from bot.game.cards import Card, suit_of
from bot.game.hand import Move, Phase
from bot.game.view import View, view
from bot.tables import lifecycle, seating
from bot.tables.events import Adjusted, Agent, Moved
from bot.tables.model import Outcome, Table
from bot.tables.people import PersonId
from bot.tables.refusal import Refused
from bot.tables.status import Status
from bot.tables.turn_clock import TurnClock

DOUBLE_TAP_SECONDS = 1.5


@dataclass(frozen=True, slots=True)
class CardChoice:
    """A card, and the position that its player was looking at, which may be an old one."""

    card: Card | None  # None if the face could find no such card.
    deal: int
    seat: int
    spent: int  # How many cards the seat had parted with.
    discard: bool = False
    confirmed: bool = False  # The player has said yes to revoking with it.


def play_card(table: Table, person: PersonId, choice: CardChoice, now: float) -> Outcome:
    def play(table: Table, seen: View) -> Outcome:
        card = _held_card(table, seen, choice)
        _require_turn(seen)
        if seen.phase is not (Phase.DISCARD if choice.discard else Phase.PLAY):
            raise Refused("not-now")
        _refuse_double_tap(table, seen, choice, now)
        if card not in seen.moves:
            if table.rules.revoke == "refuse":
                raise Refused("follow-suit", suit=suit_of(seen.trick[0]))
            if table.revoking != card:
                return Outcome(replace(table, revoking=card), Adjusted())
            if not choice.confirmed:
                return Outcome(table)
        return make_move(table, card, Agent.PERSON, now)

    return _as_player(table, person, now, play)


def choose(table: Table, person: PersonId, move_number: int, move: Move, now: float) -> Outcome:
    """A call, a redeal, or keep or pass: these hold only for the move that they were offered on."""

    def play(table: Table, seen: View) -> Outcome:
        if move_number != table.move_number:
            raise Refused("already-chosen")
        _require_turn(seen)
        if seen.phase not in (Phase.CALL, Phase.DRAW) or move not in seen.moves:
            raise Refused("not-now")
        return make_move(table, move, Agent.PERSON, now)

    return _as_player(table, person, now, play)


def take_back_revoke(table: Table, person: PersonId) -> Outcome:
    if table.turn is None or table.seat_of(person) != table.turn:
        raise Refused("not-now")
    return Outcome(replace(table, revoking=None), Adjusted())


def hint(table: Table, person: PersonId) -> hints.Hint:
    seat = table.own_seat(person)
    if not table.options.hints:
        raise Refused("hints-off")
    if table.match is None or table.turn != seat:
        raise Refused("not-now")
    return hints.hint(view(table.match, seat))


def make_move(table: Table, move: Move, agent: Agent, now: float) -> Outcome:
    seat = table.turn
    assert table.match and seat is not None
    moved = Moved(now, table.move_number, seat, move, agent, table.seats[seat].person)
    match = matches.apply(table.match, seat, move)
    played = Outcome(after_move(replace(table, match=match), moved), moved)
    return played if match.winner is None else played.then(lambda t: lifecycle.finish(t, now))


def after_move(table: Table, moved: Moved) -> Table:
    """All that a move changes outside the match. Storage relies on it, and writes only the move."""
    clock = TurnClock(running_since=moved.at)
    return replace(table, last_move=moved, clock=clock, nudged=False, revoking=None)


def time_out(table: Table, move: Move, now: float) -> Outcome:
    """The computer makes this move for a person who did not."""
    seat = table.turn
    assert seat is not None
    played = make_move(table, move, Agent.TIMEOUT, now)
    return played.then(lambda table: seating.count_miss(table, seat, now))


def _as_player(
    table: Table, person: PersonId, now: float, play: Callable[[Table, View], Outcome]
) -> Outcome:
    back = seating.come_back(table, person, now)
    if table.match is None:
        raise Refused("not-started")
    if back.table.status is Status.PAUSED:
        raise Refused("paused")
    seen = view(table.match, table.own_seat(person))
    return back.then(lambda table: play(table, seen))


def _held_card(table: Table, seen: View, choice: CardChoice) -> Card:
    assert table.match
    if choice.deal != table.match.deals or table.match.needs_deal:
        raise Refused("earlier-hand")
    if choice.seat != seen.seat or choice.card is None:
        raise Refused("not-your-card")
    # With two packs, a repeated choice must not play the card's twin.
    if choice.card not in seen.hand or choice.card in seen.played[choice.spent :]:
        raise Refused("card-gone")
    return choice.card


def _refuse_double_tap(table: Table, seen: View, choice: CardChoice, now: float) -> None:
    """Someone who has just won a trick must not lead from a hand that does not show it yet."""
    last = table.last_move
    outdated = choice.spent != len(seen.received) - len(seen.hand)
    just_moved = last is not None and last.seat == seen.seat and now - last.at < DOUBLE_TAP_SECONDS
    if outdated and just_moved and not choice.discard:
        raise Refused("double-tap")


def _require_turn(seen: View) -> None:
    if seen.turn is None:
        raise Refused("not-now")
    if seen.turn != seen.seat:
        raise Refused("not-your-turn", seat=seen.turn)
