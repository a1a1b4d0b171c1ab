"""The `greedy` player, which is the opponent in DeepHokm's published test. It counts nothing."""

from random import Random

from bot.ai.opening import longest_suit, opening_move
from bot.ai.position import Position
from bot.game.cards import of_suit, suit_of
from bot.game.hand import Move, Phase
from bot.game.view import View


def choose(view: View, rng: Random) -> Move:
    if view.phase is Phase.CALL:
        return longest_suit(view.hand)
    if view.phase is not Phase.PLAY:
        return opening_move(view)

    position = Position(view)
    legal = rng.sample(position.legal, len(position.legal))  # Chance breaks ties between suits.
    if not view.trick:
        return max(of_suit(legal, suit_of(max(legal, key=position.length))), key=position.strength)
    winners = [] if position.partner_winning else list(filter(position.takes_lead, legal))
    return min(winners or legal, key=position.cost)
