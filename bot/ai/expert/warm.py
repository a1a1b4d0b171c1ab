"""Compiles the search, or loads it from Numba's cache, by weighing a call and a lead."""

from random import Random

from bot.ai.expert import cache, player
from bot.game import match as matches
from bot.game.dealing import deal, shuffled
from bot.game.rules import Rules
from bot.game.view import view


def warm() -> None:
    rules, rng = Rules(), Random(0)
    match = matches.begin(rules, 0, deal(rules, shuffled(rules, rng), 0))
    for _ in range(2):
        seen = view(match, 0)
        move = player.choose(seen, rng, effort=0)
        player.evaluate(seen, [move], rng, effort=0, evenly=True)
        match = matches.apply(match, 0, move)
    cache.seal_if_compiled()


if __name__ == "__main__":
    warm()
