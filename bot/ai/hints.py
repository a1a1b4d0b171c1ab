"""A suggested move, with a reason that is checked against the position."""

from dataclasses import dataclass

from bot.ai import normal
from bot.ai.position import Position
from bot.game.cards import SUITS, Card, of_suit, strength, suit_of, without
from bot.game.hand import KEEP, REDEAL, Move, Phase
from bot.game.view import View

NO_RULE = "judgement"
LOW, TOP = 7, 10  # The strengths of a nine and a queen in the usual order.
SHORT = 2


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reason: str
    other: Card | None = None  # One that the reason names.
    phase: Phase = Phase.PLAY


def hint(view: View, move: Move | None = None) -> Hint:
    """This move, or else `normal`'s, with the first reason that is true of it."""
    move, position = move or normal.choose(view), Position(view)
    if view.phase is Phase.CALL:
        reasons = _for_a_call(view.hand, move)
    elif view.phase is Phase.DISCARD:
        reasons = {"weakest": position.cost(move) == min(map(position.cost, view.hand))}
    elif view.phase is Phase.DRAW:
        reasons = _for_a_draw(position, move)
    elif len(view.moves) == 1:
        reasons = {"only": True}
    else:
        reasons = (_for_a_follow if view.trick else _for_a_lead)(position, move)
    reason = next((reason for reason, true in reasons.items() if true), NO_RULE)
    return Hint(move, reason, _named_by(reason, position, move), view.phase)


def _named_by(reason: str, position: Position, card: Card) -> Card | None:
    if reason == "save":
        return max(filter(position.takes_lead, position.legal), key=position.cost)
    if reason == "draw-out":
        return max(position.out[suit_of(card)], key=position.strength)
    return None


def _for_a_call(five: tuple[Card, ...], call: Move) -> dict[str, bool]:
    if call == REDEAL:
        return {REDEAL: True}
    if call in SUITS:
        longest = max(len(of_suit(five, suit)) for suit in SUITS)
        return {"longest": len(of_suit(five, call)) == longest}
    return {"no-trump": sum(strength(card, call) >= TOP for card in five) >= 2}


def _for_a_draw(position: Position, move: Move) -> dict[str, bool]:
    offered = position.view.offered
    assert offered
    unseen = [position.cost(card) for card in without(position.unseen, [offered])]
    own = position.cost(offered)
    agreeing = sum(cost < own if move == KEEP else cost > own for cost in unseen)
    return {move: 2 * agreeing > len(unseen)}


def _for_a_lead(position: Position, card: Card) -> dict[str, bool]:
    suit, length, hand = suit_of(card), position.length(card), position.hand
    low = position.strength(card) <= LOW and length > 1 and _is_lowest_of_its_suit(position, card)
    if suit == position.trump:
        armed = any(position.may_hold(seat, suit) for seat in position.opponents)
        share = len(position.out[suit]) / (position.rules.players - 1)
        return {
            "sure": position.is_master(card),
            "only-trumps": length == len(hand),
            "return-trumps": position.hakem_is_drawing_trumps,
            "draw-trumps": armed and length > share,
        }
    shortest = min(position.length(other) for other in hand if suit_of(other) != position.trump)
    return {
        "sure": _is_sure(position, card),
        "master": position.is_master(card) and not position.will_be_cut(suit),
        "partner-trumps": position.partner_can_cut(suit),
        "make-them-cut": position.will_be_cut(suit)
        and (position.is_master(card) or not _may_follow(position, suit)),
        "return": suit in position.partners_suits,
        "shorten": bool(of_suit(hand, position.trump)) and length == shortest <= SHORT,
        "draw-out": position.higher_out(card) == 1
        and not position.will_be_cut(suit)
        and sum(position.higher_out(other) == 1 for other in of_suit(hand, suit)) > 1,
        "lead-low": low,
    }


def _for_a_follow(position: Position, card: Card) -> dict[str, bool]:
    winners = [other for other in position.legal if position.takes_lead(other)]
    if card not in winners:
        spare = _is_lowest_of_its_suit(position, card)
        return {
            "partner-winning": spare and position.partner_winning,
            "cannot-win": spare and not winners,
            "save": bool(winners) and not any(map(position.holds_up, winners)),
        }
    return {
        "must-overtake": position.partner_winning and winners == position.legal,
        "cheapest-win": position.is_last and card == min(winners, key=position.cost),
        "protect": position.partner_winning and not position.partner_has_it,
        "trump": suit_of(card) != suit_of(position.view.trick[0]),
        "sure": _is_sure(position, card),
        "master": position.is_master(card),
        "force": bool(position.opponents_to_play),
    }


def _is_sure(position: Position, card: Card) -> bool:
    """No opponent who has yet to play can beat it, in its suit or with a trump."""
    later, trump = position.opponents_to_play, position.trump
    cut = suit_of(card) != trump and any(position.may_hold(seat, trump) for seat in later)
    return not cut and (position.is_master(card) or not _may_follow(position, suit_of(card)))


def _may_follow(position: Position, suit: str) -> bool:
    return any(position.may_hold(seat, suit) for seat in position.opponents_to_play)


def _is_lowest_of_its_suit(position: Position, card: Card) -> bool:
    return card == min(of_suit(position.hand, suit_of(card)), key=position.strength)
