"""The computer players by name."""

from collections.abc import Callable
from random import Random

from bot.ai import easy, greedy, normal
from bot.ai.values import Evaluate
from bot.game.hand import Move
from bot.game.view import View

Player = Callable[[View, Random], Move]

LEVELS = ("easy", "normal", "expert")
PLAYERS = ("random", *LEVELS, "greedy")


def player(name: str) -> Player:
    """Raises ImportError for `expert` where Numba is not installed."""
    if name == "expert":
        from bot.ai.expert import player as expert
        from bot.ai.expert.warm import warm

        warm()
        return expert.choose
    players: dict[str, Player] = {
        "random": _random,
        "easy": easy.choose,
        "normal": normal.choose,
        "greedy": greedy.choose,
    }
    return players[name]


def evaluator() -> Evaluate:
    """The expert's `evaluate`. Raises ImportError where Numba is not installed."""
    from bot.ai.expert.player import evaluate

    return evaluate


def _random(view: View, rng: Random) -> Move:
    return rng.choice(view.moves)
