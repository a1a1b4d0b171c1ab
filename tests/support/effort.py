"""How far a seeded walk goes: a little way in the usual run, and further with TEST_SLOW=1."""

import os

SLOW = bool(os.environ.get("TEST_SLOW"))


def effort(usually, if_slow):
    return if_slow if SLOW else usually
