"""The classic bridge method as an engine: sample 20 deals a move and solve each exactly with DDS.

    hokm arena expert "python -m benchmarks.yardstick"

It plays the standard game, names trump as `normal` does, and reports its own CPU time.
"""

import json
import sys
import time
from collections import Counter
from random import Random

from endplay.dds import solve_board
from endplay.types import Card as BridgeCard
from endplay.types import Deal, Denom, Player

from bot.ai import normal
from bot.ai.engine import read_question
from bot.ai.expert.chain import possible_holders
from bot.ai.position import Position
from bot.game.cards import Card
from bot.game.hand import Move, Phase
from bot.game.view import View

SAMPLES = 20
SWAPS = 200


def sample(position: Position, rng: Random) -> list[list[Card]]:
    """Hands that respect the known voids, mixed by swaps until they are evenly drawn."""
    view = position.view
    played = {(view.leader + step) % 4 for step in range(len(view.trick))}
    room = [(len(view.hand) - (seat in played)) * (seat != view.seat) for seat in range(4)]
    unseen, voids = position.unseen, position.voids
    holders = possible_holders(unseen, voids, room, rng)
    for _ in range(SWAPS if any(voids) else 0):
        a, b = rng.randrange(len(unseen)), rng.randrange(len(unseen))
        if unseen[a][1] not in voids[holders[b]] and unseen[b][1] not in voids[holders[a]]:
            holders[a], holders[b] = holders[b], holders[a]
    hands = [[c for c, at in zip(unseen, holders, strict=True) if at == seat] for seat in range(4)]
    hands[position.seat] = list(view.hand)
    return hands


def solve(view: View, hands: list[list[Card]]) -> dict[Card, int]:
    """The tricks that the mover's side still takes after each card, all hands open."""
    deal = Deal(first=Player(view.leader), trump=Denom.find(view.trump))
    for seat, held in enumerate(hands):
        deal[Player(seat)].extend(BridgeCard(card[::-1]) for card in held)
    for card in view.trick:
        deal.play(BridgeCard(card[::-1]), from_hand=False)
    return {card.rank.abbr + "SHDC"[card.suit]: tricks for card, tricks in solve_board(deal)}


def choose(view: View, rng: Random) -> Move:
    if view.phase is not Phase.PLAY or len(view.moves) == 1:
        return normal.choose(view)
    position = Position(view)
    taken = view.tricks_won[position.seat % 2]
    worth: Counter[Card] = Counter()
    for _ in range(SAMPLES):
        for card, tricks in solve(view, sample(position, rng)).items():
            # Winning the hand counts most; tricks steady the estimate and cover kots.
            worth[card] += 3 * (taken + tricks >= 7) + tricks
    cheapest_first = sorted(view.moves, key=position.cost)
    return max(cheapest_first, key=worth.__getitem__)


if __name__ == "__main__":
    for line in sys.stdin:
        started = time.process_time()
        move = choose(read_question(json.loads(line)), Random(line))
        print(json.dumps({"move": move, "cpu": time.process_time() - started}), flush=True)
