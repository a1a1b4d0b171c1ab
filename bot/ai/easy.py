"""The `easy` player: a beginner who counts nothing and often forgets the partner."""

from random import Random

from bot.ai.opening import longest_suit, opening_move
from bot.ai.position import Position
from bot.game.cards import strength, suit_of
from bot.game.hand import Move, Phase
from bot.game.view import View


def choose(view: View, rng: Random) -> Move:
    if view.phase is Phase.CALL:
        dazzled = suit_of(max(view.hand, key=lambda card: strength(card, None)))
        return dazzled if rng.random() < 0.25 else longest_suit(view.hand)
    if view.phase is not Phase.PLAY:
        return opening_move(view)

    position = Position(view)
    legal = sorted(position.legal, key=position.cost)
    if not view.trick:
        # Leads the biggest card, whether or not a bigger one is still out.
        return max(legal, key=position.strength) if rng.random() < 0.7 else rng.choice(legal)
    winners = [card for card in legal if position.takes_lead(card)]
    if not winners or (position.partner_winning and rng.random() < 0.6):
        return legal[0]
    trumping = suit_of(winners[0]) != suit_of(view.trick[0])
    return winners[0] if position.is_last or trumping else winners[-1]
