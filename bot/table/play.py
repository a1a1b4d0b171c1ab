"""Moves at a table: a person's, a computer's, or one made when the clock runs out."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.game import match as matches
from bot.game.cards import Card, suit_of
from bot.game.hand import Move, Phase
from bot.game.view import View, view
from bot.table import lifecycle, seating
from bot.table.events import Adjusted, Agent, Moved
from bot.table.model import Outcome, Table
from bot.table.people import PersonId
from bot.table.refusal import Refused
from bot.table.status import Status
from bot.table.turn_clock import TurnClock

# A second move this soon after one's own is a slip of the thumb: nobody could have meant it.
SLIP_BEATS = 0.6
# It may be for longer if it was made from a hand that did not show the first move yet.
OUTDATED_SLIP_BEATS = 1.5


@dataclass(frozen=True, slots=True)
class CardChoice:
    """A card, and the position that its player was looking at, which may be an old one."""

    card: Card | None  # None if the frontend could find no such card.
    deal: int
    seat: int
    spent: int  # How many cards the seat had parted with.
    discard: bool = False
    ask_first: bool = False  # Only pick it, for a player who confirms every card.
    revoke_confirmed: bool = False


def play_card(
    table: Table, person: PersonId, choice: CardChoice, now: float, beat: float
) -> Outcome:
    def play(table: Table, seen: View) -> Outcome:
        card = _held_card(table, seen, choice)
        _require_turn(seen)
        if seen.phase is not (Phase.DISCARD if choice.discard else Phase.PLAY):
            raise Refused("not-now")
        outdated = choice.spent != len(seen.received) - len(seen.hand) and not choice.discard
        _refuse_a_slip(table, now, beat * (OUTDATED_SLIP_BEATS if outdated else SLIP_BEATS))
        revoke = card not in seen.moves
        if revoke and table.rules.revoke == "refuse":
            raise Refused("follow-suit", suit=suit_of(seen.trick[0]))
        if choice.ask_first or (revoke and not (choice.revoke_confirmed and table.picked == card)):
            return Outcome(replace(table, picked=card), Adjusted())
        return make_move(table, card, Agent.PERSON, now)

    return _as_player(table, person, now, play)


def choose(
    table: Table, person: PersonId, move_number: int, move: Move, now: float, beat: float
) -> Outcome:
    """A call, a redeal, or keep or pass: these hold only for the move that they were offered on."""

    def play(table: Table, seen: View) -> Outcome:
        if move_number != table.move_number:
            raise Refused("already-chosen")
        _require_turn(seen)
        if seen.phase not in (Phase.CALL, Phase.DRAW) or move not in seen.moves:
            raise Refused("not-now")
        _refuse_a_slip(table, now, beat * SLIP_BEATS)
        return make_move(table, move, Agent.PERSON, now)

    return _as_player(table, person, now, play)


def put_back(table: Table, person: PersonId) -> Outcome:
    if table.turn is None or table.seat_of(person) != table.turn:
        raise Refused("not-now")
    return Outcome(replace(table, picked=None), Adjusted())


def make_move(table: Table, move: Move, agent: Agent, now: float) -> Outcome:
    assert table.turn is not None
    return move_for(table, table.turn, move, agent, now)


def move_for(table: Table, seat: int, move: Move, agent: Agent, now: float) -> Outcome:
    assert table.match
    moved = Moved(now, table.move_number, seat, move, agent, table.seats[seat].person)
    match = matches.apply(table.match, seat, move)
    played = Outcome(after_move(replace(table, match=match), moved), moved)
    return played if match.winner is None else played.then(lambda t: lifecycle.finish(t, now))


def after_move(table: Table, moved: Moved) -> Table:
    """All that a move changes outside the match. Storage relies on it, and writes only the move."""
    clock = TurnClock(running_since=moved.at)
    active_at = moved.at if moved.agent is Agent.PERSON else table.active_at
    return replace(
        table, last_move=moved, active_at=active_at, clock=clock, nudged=False, picked=None
    )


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


def _refuse_a_slip(table: Table, now: float, seconds: float) -> None:
    last = table.last_move
    if seconds and last and last.seat == table.turn and now - last.at < seconds:
        raise Refused("double-tap")


def _require_turn(seen: View) -> None:
    if seen.turn is None:
        raise Refused("not-now")
    if seen.turn != seen.seat:
        raise Refused("not-your-turn", seat=seen.turn)
