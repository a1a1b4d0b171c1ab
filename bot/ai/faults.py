"""What sets a mistake apart from the better card, where its player could have seen it."""

from operator import gt

from bot.ai.position import Position
from bot.game.cards import SUITS, Card, Trump, of_suit, strength, suit_of


def fault(position: Position, card: Card, better: Card) -> str | None:
    if card not in position.legal:
        return "revoke"
    faults = (_of_a_follow if position.view.trick else _of_a_lead)(position, card, better)
    return next((name for name, true in faults.items() if true), None)


def fault_in_a_call(five: tuple[Card, ...], call: Trump, better: Trump) -> str | None:
    named, other = ([strength(card, None) for card in of_suit(five, s)] for s in (call, better))
    faults = {
        "call-no-trump": better not in SUITS,
        "call-a-suit": call not in SUITS,
        "call-shorter": len(other) > len(named),
        "call-weaker": bool(other) and all(map(gt, sorted(other)[::-1], sorted(named)[::-1])),
    }
    return next((name for name, true in faults.items() if true), None)


def _of_a_lead(position: Position, card: Card, better: Card) -> dict[str, bool]:
    suit, other, trump = suit_of(card), suit_of(better), position.trump
    armed = any(position.may_hold(seat, trump) for seat in position.opponents)
    held, out = len(of_suit(position.hand, trump)), len(of_suit(position.unseen, trump))
    return {
        "into-a-cut": position.will_be_cut(suit) and not position.will_be_cut(other),
        "missed-partners-cut": position.partner_can_cut(other)
        and not position.partner_can_cut(suit),
        "missed-master": position.is_master(better) and not position.is_master(card),
        "needless-trump": suit == trump != other and not armed,
        "trumps-not-drawn": other == trump != suit
        and armed
        and held * (position.rules.players - 1) > out,
        "exposed": position.higher_out(card) == 1 < position.higher_out(better)
        and any(position.may_hold(seat, suit) for seat in position.opponents),
    }


def _of_a_follow(position: Position, card: Card, better: Card) -> dict[str, bool]:
    wins, better_wins = position.takes_lead(card), position.takes_lead(better)
    dearer = position.cost(card) > position.cost(better)
    if wins and better_wins:
        return {
            "won-dearly": dearer and position.is_last,
            "too-low": not position.is_last
            and position.higher_out(card) > position.higher_out(better),
        }
    if wins:
        return {
            "overtook": position.partner_winning,
            "exposed": not position.is_master(card)
            and any(position.may_hold(seat, suit_of(card)) for seat in position.opponents_to_play),
        }
    if better_wins:
        return {
            "left-to-partner": position.partner_winning and not position.partner_has_it,
            "missed-trick": not position.partner_winning and position.is_last,
            "missed-lead": not position.partner_winning,
        }
    return {
        "threw-trump": suit_of(card) == position.trump != suit_of(better),
        "threw-master": position.is_master(card)
        and card == max(of_suit(position.hand, suit_of(card)), key=position.strength)
        and not position.is_master(better),
        "threw-high": dearer and suit_of(card) == suit_of(better),
    }
