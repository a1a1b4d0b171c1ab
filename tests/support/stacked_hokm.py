"""`hokm`, dealing from packs that a test has stacked. Run it by its path.

`packs.json` in the working folder lists the cards on top of each of the next packs.
"""

import json
import sys
from pathlib import Path
from random import SystemRandom
from unittest.mock import patch

from bot.cli import main

PACKS = Path("packs.json")


class Dealer(SystemRandom):
    def shuffle(self, pack):
        super().shuffle(pack)
        top, *later = json.loads(PACKS.read_text()) or [[]]
        PACKS.write_text(json.dumps(later))
        for card in top:
            pack.remove(card)
        pack[:0] = top

    def randrange(self, *_):
        """The draw for the ace starts at seat 0."""
        return 0


if __name__ == "__main__":
    with patch("bot.server.app.SystemRandom", Dealer):
        sys.exit(main())
