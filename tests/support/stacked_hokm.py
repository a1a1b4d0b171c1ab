"""`hokm`, dealing from packs that a test has stacked, and with no Numba. Run it by its path.

Any `packs.json` in the working folder lists the cards on top of each of the next packs.
"""

import json
import sys
from functools import partial
from pathlib import Path
from random import SystemRandom
from unittest.mock import patch

from bot.ai import normal
from bot.ai.thinker import Thinker
from bot.ai.values import Value
from bot.cli import main
from bot.game.cards import RANKS

PACKS = Path("packs.json")


class Dealer(SystemRandom):
    def shuffle(self, pack):
        super().shuffle(pack)
        if not PACKS.exists():
            return
        top, *later = json.loads(PACKS.read_text()) or [[]]
        PACKS.write_text(json.dumps(later))
        for card in top:
            pack.remove(card)
        pack[:0] = top

    def randrange(self, *_):
        """The draw for the ace starts at seat 0."""
        return 0


async def normal_for_expert():
    return lambda view, rng, effort: normal.choose(view)


def the_higher_the_better(view, moves, rng, effort, evenly=False):
    return {card: Value(RANKS.find(card[0]) / 10, 0, 0, 0.5) for card in moves}


if __name__ == "__main__":
    thinker = partial(Thinker, normal_for_expert, evaluator=lambda: the_higher_the_better)
    with patch.multiple("bot.server.app", SystemRandom=Dealer, Thinker=thinker):
        sys.exit(main())
