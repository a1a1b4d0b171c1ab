"""The `expert` player's decisions."""

from random import Random

from bot.ai import normal
from bot.ai.expert.search import evaluate
from bot.ai.manners import expected_lead, sensible_cards
from bot.ai.position import Position
from bot.game.cards import SUITS, suit_of
from bot.game.hand import Move, Phase
from bot.game.view import View

__all__ = ["choose", "evaluate"]

# A move is as good as the best if it is behind by less than this many marks,
EQUAL = 0.003
NOISE = 1.75  # or, if it is what a partner looks for, by this many standard errors more.


def choose(view: View, rng: Random, effort: float = 1.0) -> Move:
    position, playing = Position(view), view.phase is Phase.PLAY
    options = sensible_cards(position, high_throws=True) if playing else _openings(view)
    if len(options) == 1:
        return options[0]
    values = evaluate(view, options, rng, effort)
    ranked = sorted(options, key=lambda move: -values[move].marks)
    enough = values[ranked[0]].marks - EQUAL
    if playing:
        equal = [
            card for card in ranked if values[card].marks > enough - NOISE * values[card].gap_error
        ]
        if not view.trick and (expected := expected_lead(position, equal)):
            return expected
        ranked = [card for card in equal if card in sensible_cards(position)] or ranked
    good = [move for move in options if move in ranked and values[move].marks > enough]
    natural = normal.choose(view)
    return natural if natural in good else (good or ranked)[0]


def _openings(view: View) -> list[Move]:
    held = {suit_of(card) for card in view.hand}
    return [move for move in view.moves if move in held or move not in SUITS]
