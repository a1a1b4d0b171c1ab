"""One message that a table should have."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from bot.chat.outbox.urgency import Urgency
from bot.chat.screens.screen import Screen
from bot.chat.sync.display import HandRequest
from bot.chat.sync.keys import (
    Key,
)
from bot.chat.telegram.threads import MAIN, Thread
from bot.directory import TelegramId


@dataclass
class Wanted:
    draw: Callable[[], Screen]
    urgency: Urgency
    thread: Thread = MAIN
    request: HandRequest | None = None  # Set for a hand, as is the move number.
    move_number: int = 0
    receiver: TelegramId | None = None  # Set for a hand in the group, as is the placeholder.
    placeholder: Screen | None = None
    final: bool = False  # Edited if it is there, never posted, and then left alone.
    after_turn: float | None = None  # Posted only once the turn has been showing this long.
    not_before: float = -math.inf  # Nor before this.
    renew: bool = False  # A hand in the group that should be sent afresh.
    tells_turn: bool = False  # The turn clock waits until this is shown.
    aimed_at: bool = False  # A hand in the group, in sight, whose player is to move.
    becomes: Key | None = None  # A nudge that, once posted, takes this message's place.
    frozen: bool = False  # Posted if it is missing, but not kept up to date.

    @cached_property
    def screen(self) -> Screen:
        """Drawn on demand, since a waiting hand is often outdated before it is sent."""
        return self.draw()
