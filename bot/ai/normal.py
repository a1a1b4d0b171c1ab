"""The `normal` player: the beginners' advice, with card counting."""

from random import Random

from bot.ai.manners import sensible_cards
from bot.ai.opening import opening_move
from bot.ai.position import Position
from bot.game.cards import Card, of_suit, suit_of
from bot.game.hand import Move, Phase
from bot.game.view import View


def choose(view: View, rng: Random | None = None) -> Move:
    if view.phase is not Phase.PLAY:
        return opening_move(view)
    position = Position(view)
    options = sensible_cards(position)
    return _follow(position, options) if view.trick else _lead(position, options)


def _lead(position: Position, options: list[Card]) -> Card:
    trump = position.trump
    trumps = of_suit(options, trump)
    plain = [card for card in options if card not in trumps]

    if trumps and any(position.may_hold(seat, trump) for seat in position.opponents):
        held, out = position.length(trumps[0]), len(position.out[suit_of(trumps[0])])
        strong = held > out / (position.rules.players - 1) + 1
        if position.is_master(trumps[-1]) and (strong or position.is_ours(position.view.hakem)):
            return trumps[-1]
    else:
        strong = False

    if trumps and position.hakem_is_drawing_trumps:
        return trumps[0]

    safe = [card for card in plain if not position.will_be_cut(suit_of(card))]
    if masters := [card for card in safe if position.is_master(card)]:
        return max(masters, key=lambda card: len(position.out[suit_of(card)]))
    for card in safe:
        if position.partner_can_cut(suit_of(card)):
            return card
    if trumps and (strong or not plain):
        return trumps[-1] if position.is_master(trumps[-1]) else trumps[0]

    for card in safe:
        if suit_of(card) in position.partners_suits:
            return card
    # With trumps in hand, run a short suit out. Without, set up the long one.
    sign = 1 if trumps else -1
    return min(safe or plain, key=lambda card: (sign * position.length(card), position.cost(card)))


def _follow(position: Position, options: list[Card]) -> Card:
    winners = [card for card in options if position.takes_lead(card)]
    losers = [card for card in options if card not in winners]
    if sure := [card for card in winners if position.holds_up(card)]:
        return sure[0]
    if not winners:
        return _throw(position, losers)
    if not losers:
        return winners[0] if position.partners_to_play else winners[-1]
    if suit_of(winners[0]) != suit_of(position.view.trick[0]):
        return winners[0]
    if position.partners_to_play:
        return losers[0]  # Second hand low: the partner has yet to play.
    led = suit_of(winners[0])
    if any(position.will_trump(seat, led) for seat in position.opponents_to_play):
        return losers[0] if position.partner_winning else winners[0]
    return winners[-1]


def _throw(position: Position, losers: list[Card]) -> Card:
    """Shorten a side suit while there are trumps to use on it, but keep a king's guard."""
    has_trumps = bool(of_suit(position.hand, position.trump))

    def reluctance(card: Card) -> tuple[bool, int, int]:
        suit = of_suit(position.hand, suit_of(card))
        guards = len(suit) == 2 and any(position.higher_out(other) == 1 for other in suit)
        return guards or position.is_master(card), len(suit) * has_trumps, position.strength(card)

    return min(losers, key=reluctance)
