"""How pressing a message is."""

import math
from enum import Enum

from bot.chat.outbox.budget import Pace


class Urgency(Enum):
    """How many seconds a message can wait, and the part of the budget that it may use."""

    # A group's replies, within the share of the person who asked.
    PLAYERS_REPLY = (-10, Pace.PROMPT)  # Or an admin's.
    MEMBERS_REPLY = (-7, Pace.PROMPT)
    TICKET = (-5, Pace.PROMPT)  # Must go within 15 seconds of a tap.
    TURN = (0, Pace.PROMPT)
    NEWS = (0.5, Pace.PROMPT)
    TABLE = (1, Pace.STEADY)
    RENEWAL = (1.5, Pace.PROMPT)  # A fresh copy of a hand that is already there.
    RESULT = (2.5, Pace.EXTRA)  # A hand that has only the pause between deals to show how it went.
    REPLY = (3, Pace.EXTRA)  # One that only its asker sees, or that nobody waits for.
    OWN_CARDS = (10, Pace.SPARE)  # A hand whose cards have changed.
    WAITING = (30, Pace.SPARE)  # A hand in which only the trick has.
    ONLOOKING = (30, Pace.STEADY)  # A table in a player's own chat, while computers move.
    SURPLUS = (40, Pace.SPARE)  # A reply to someone who has had their share.
    UNWATCHED = (math.inf, Pace.SPARE)  # A table whose players are all in the Mini App.
    FREE = (2, None)  # Deletions cost nothing.

    def __init__(self, patience: float, pace: Pace | None) -> None:
        self.patience = patience
        self.pace = pace
