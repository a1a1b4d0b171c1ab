"""Two ways round playing card by card: laying down sure tricks, and taking a card back."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from bot.game.hand import may_take_back
from bot.game.match import TAKE_BACK
from bot.game.sure import sure_leads
from bot.game.view import View, view
from bot.table import lifecycle
from bot.table.action import Action, Context, Number
from bot.table.events import Adjusted, Agent
from bot.table.model import LaidDown, Outcome, Table
from bot.table.people import Actor
from bot.table.policy import Reveal
from bot.table.refusal import Refused
from bot.table.status import Status
from bot.table.view import TableView


class LayDown(Action, frozen=True, tag="lay-down"):
    when = (Status.PLAYING,)
    wakes = True

    number: Number  # Of the move that is awaited.

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if table.match and table.own and table.own.seat == seat and table.own.sure_tricks:
            yield cls(table.match.move_number)

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        assert table.match
        seat = table.own_seat(actor.id)
        leads = leads_to_lay_down(table, view(table.match, seat))
        if self.number != table.move_number or not leads:
            raise Refused("moved-on")
        laid_down = LaidDown(seat, len(table.match.hand.tricks), leads)
        return Outcome(replace(table, laid_down=laid_down, active_at=context.now), Adjusted())


class TakeBack(Action, frozen=True, tag="take-back"):
    """Beside computers only. The hand then counts for no record."""

    when = (Status.PLAYING,)
    wakes = True

    deal: Number
    held: Number  # So that a repeated tap takes back no second card.

    @classmethod
    def offers(cls, table: TableView, actor: Actor, seat: int | None) -> Iterator[Self]:
        if table.match and table.own and table.own.seat == seat and table.own.may_take_back:
            yield cls(table.match.deal_number, len(table.own.held))

    def apply(self, table: Table, actor: Actor, context: Context) -> Outcome:
        assert table.match
        seat = table.own_seat(actor.id)
        position = table.match.deals, len(table.match.hand.held[seat])
        if (self.deal, self.held) != position or not may_undo(table, seat):
            raise Refused("moved-on")
        return lifecycle.move_for(table, seat, TAKE_BACK, Agent.PERSON, context.now)


def leads_to_lay_down(table: Table, seen: View) -> tuple[str, ...]:
    """One trick is only a card to tap."""
    leads = sure_leads(seen) if table.turn == seen.seat and not table.laid_down else ()
    return leads if len(leads) > 1 else ()


def may_undo(table: Table, seat: int) -> bool:
    """Nobody else has had a seat in this hand, and nobody has yet to play its deal."""
    if table.starters.count(None) < len(table.seats) - 1 or table.turn is None or table.laid_down:
        return False
    alone = table.players == set(table.attendance.seen) == {table.seats[seat].person}
    assert table.match
    in_the_open = table.policy.reveal is Reveal.AFTER_HAND
    return alone and in_the_open and may_take_back(table.match.hand, seat)
