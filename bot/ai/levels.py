"""The computer players by name."""

from collections.abc import Callable
from random import Random

from bot.ai import easy, normal
from bot.game.hand import Move
from bot.game.view import View

Player = Callable[[View, Random], Move]

LEVELS = ("easy", "normal", "expert")
PLAYERS = ("random", *LEVELS)


def player(name: str) -> Player:
    """Raises ImportError for `expert` where Numba is not installed."""
    if name == "expert":
        from bot.ai.expert import player as expert
        from bot.ai.expert.warm import warm

        warm()
        return expert.choose
    players: dict[str, Player] = {"random": _random, "easy": easy.choose, "normal": normal.choose}
    return players[name]


def _random(view: View, rng: Random) -> Move:
    return rng.choice(view.moves)
