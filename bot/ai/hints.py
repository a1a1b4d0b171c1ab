"""A suggested move, with a reason that is checked against the position."""

from dataclasses import dataclass

from bot.ai import normal
from bot.ai.position import Position
from bot.game.cards import NO_TRUMP_ORDERS, Card, of_suit, suit_of
from bot.game.hand import REDEAL, Move, Phase
from bot.game.view import View


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reason: str


def hint(view: View) -> Hint:
    move = normal.choose(view)
    if view.phase is Phase.CALL:
        reason = "no-trump" if move in NO_TRUMP_ORDERS else REDEAL if move == REDEAL else "longest"
    elif view.phase is Phase.DISCARD:
        reason = "weakest"
    elif view.phase is Phase.DRAW:
        reason = move
    elif len(view.moves) == 1:
        reason = "only"
    else:
        reason = (_why_follow if view.trick else _why_lead)(Position(view), move)
    return Hint(move, reason)


def _why_lead(position: Position, card: Card) -> str:
    suit = suit_of(card)
    if position.is_master(card):
        return "master"
    if suit == position.trump:
        only_trumps = position.length(card) == len(position.hand)
        return "only-trumps" if only_trumps else "draw-trumps"
    if any(position.will_trump(seat, suit) for seat in position.partners):
        return "partner-trumps"
    if any(seat in position.partners and led == suit for seat, led in position.leads):
        return "return"
    return "shorten" if of_suit(position.hand, position.trump) else "lead-low"


def _why_follow(position: Position, card: Card) -> str:
    if not position.takes_lead(card):
        if position.partner_winning:
            return "partner-winning"
        return "save" if any(map(position.takes_lead, position.legal)) else "cannot-win"
    if position.partner_winning and all(map(position.takes_lead, position.legal)):
        return "must-overtake"
    if position.is_last:
        return "cheapest-win"
    if suit_of(card) != suit_of(position.view.trick[0]):
        return "trump"
    return "master" if position.is_master(card) else "force"
