"""Moves at a table: a person's, a computer's, or one made when the clock runs out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from bot.game import hand
from bot.game.cards import PACK, Card, suit_of
from bot.game.hand import Phase
from bot.game.view import View, view
from bot.table import lifecycle, seating
from bot.table.action import IN_A_MATCH, Action, Context, Number
from bot.table.events import Adjusted, Agent
from bot.table.model import Outcome, Table
from bot.table.people import Actor
from bot.table.refusal import Refused
from bot.table.status import Status
from bot.table.view import TableView

# A second move this soon after one's own is a slip of the thumb: nobody could have meant it.
SLIP_BEATS = 0.6
# It may be for longer if it was made from a hand that did not show the first move yet.
OUTDATED_SLIP_BEATS = 1.5


class _Play(Action, frozen=True):
    when = IN_A_MATCH
    cost = 0  # A legal move may come at any speed.

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        """It brings back a player who is away, whether or not it can be played."""
        seat = table.own_seat(actor.named.id)
        back = seating.come_back(table, actor.named.id, context.now)
        try:
            return back.then(lambda table: self._from_seat(table, seat, context))
        except Refused:
            if table.seats[seat].away:
                return back
            raise

    def _from_seat(self, table: Table, seat: int, context: Context) -> Outcome:
        if table.status is Status.PAUSED:
            raise Refused("paused")
        if table.laid_down:
            raise Refused("moved-on")
        assert table.match
        return self.play(table, view(table.match, seat), context)

    def play(self, table: Table, seen: View, context: Context) -> Outcome:
        raise NotImplementedError


class Move(_Play, frozen=True, tag="move"):
    """A card, a call, a redeal, or keep or pass. It holds only at the move that it names."""

    number: Number
    move: hand.Move
    confirmed: bool = False  # The yes to a revoke.

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if table.match and table.own and table.own.seat == seat:
            yield from (cls(table.match.move_number, move) for move in table.own.moves)

    def play(self, table: Table, seen: View, context: Context) -> Outcome:
        is_a_card = self.move in PACK
        if self.number != table.move_number:
            raise Refused("moved-on" if is_a_card else "already-chosen")
        if is_a_card and self.move not in seen.hand:
            raise Refused("card-gone")
        _require_turn(seen)
        if is_a_card != (seen.phase in (Phase.DISCARD, Phase.PLAY)):
            raise Refused("draw-first" if seen.phase is Phase.DRAW else "not-now")
        _refuse_a_slip(table, context, SLIP_BEATS)
        if is_a_card:
            return _play_card(table, seen, self.move, context, revoke_confirmed=self.confirmed)
        if self.move not in seen.moves:
            raise Refused("not-now")
        return make_move(table, self.move, Agent.PERSON, context.now)


class PlayCard(_Play, frozen=True, tag="card"):
    """A card from a hand that may be out of date. It holds for as long as the card is held."""

    deal: Number
    seat: Number
    spent: Number  # How many cards the seat had parted with.
    slot: Number  # The card's place in the order received, which tells others nothing.
    discard: bool = False
    ask_first: bool = False  # Only pick it, for a player who confirms every card.
    confirmed: bool = False  # The yes to a revoke.

    def play(self, table: Table, seen: View, context: Context) -> Outcome:
        card = self._held_card(table, seen)
        _require_turn(seen)
        if seen.phase is Phase.DRAW:
            raise Refused("draw-first")
        if seen.phase is not (Phase.DISCARD if self.discard else Phase.PLAY):
            raise Refused("not-now")
        outdated = self.spent != len(seen.received) - len(seen.hand) and not self.discard
        _refuse_a_slip(table, context, OUTDATED_SLIP_BEATS if outdated else SLIP_BEATS)
        return _play_card(table, seen, card, context, self.confirmed, self.ask_first)

    def _held_card(self, table: Table, seen: View) -> Card:
        assert table.match
        if self.deal != table.match.deals or table.match.needs_deal:
            raise Refused("earlier-hand")
        if self.seat != seen.seat or self.slot >= len(seen.received):
            raise Refused("not-your-card")
        card = seen.received[self.slot]
        # With two packs, a repeated tap must not play the card's twin.
        if card not in seen.hand or card in seen.played[self.spent :]:
            raise Refused("card-gone")
        return card


class PutBack(Action, frozen=True, tag="put-back"):
    """The no to a card that was picked."""

    when = IN_A_MATCH
    cost = 0

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if table.own and table.own.seat == seat and table.own.picked:
            yield cls()

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        if table.turn is None or table.seat_of(actor.id) != table.turn:
            raise Refused("not-now")
        return _pick(table, None)


def make_move(table: Table, move: hand.Move, agent: Agent, now: float) -> Outcome:
    assert table.turn is not None
    return lifecycle.move_for(table, table.turn, move, agent, now)


def time_out(table: Table, move: hand.Move, now: float) -> Outcome:
    """The computer makes this move for a person who did not."""
    seat = table.turn
    assert seat is not None
    played = make_move(table, move, Agent.TIMEOUT, now)
    return played.then(lambda table: seating.count_miss(table, seat, now))


def _play_card(
    table: Table,
    seen: View,
    card: Card,
    context: Context,
    revoke_confirmed: bool,
    ask_first: bool = False,
) -> Outcome:
    revoke = card not in seen.moves
    # A forfeit gives up the hand, which is not for someone who has no say.
    has_a_say = table.turn is not None and table.gives_a_say_to(table.seats[table.turn].person)
    if revoke and not (table.rules.revoke == "forfeit" and has_a_say):
        raise Refused("follow-suit", suit=suit_of(seen.trick[0]))
    if ask_first or (revoke and not (revoke_confirmed and table.this_turn.picked == card)):
        return _pick(table, card)
    return make_move(table, card, Agent.PERSON, context.now)


def _pick(table: Table, card: Card | None) -> Outcome:
    return Outcome(replace(table, this_turn=replace(table.this_turn, picked=card)), Adjusted())


def _refuse_a_slip(table: Table, context: Context, beats: float) -> None:
    last, seconds = table.last_move, beats * context.beat
    if seconds and last and last.seat == table.turn and 0 <= context.now - last.at < seconds:
        raise Refused("double-tap")


def _require_turn(seen: View) -> None:
    if seen.turn is None:
        raise Refused("not-now")
    if seen.turn != seen.seat:
        raise Refused("not-your-turn", seat=seen.turn)
