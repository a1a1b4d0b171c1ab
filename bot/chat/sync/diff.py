"""What must be done, from what is wanted and what each message last showed. It makes no call."""

import math
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from bot.chat.outbox.sender import Posted
from bot.chat.outbox.urgency import Urgency
from bot.chat.screens.screen import Screen
from bot.chat.sync.keys import EndingKey, HandKey, Key, LitterKey, LobbyKey, TableKey
from bot.chat.sync.wanted import Wanted

# A send that got no reply may have worked, so after this many the next ones are far apart.
PROMPT_SENDS = 3
FIRST_PAUSE_SECONDS = 4
LONGEST_PAUSE_SECONDS = 600

_SLOW = (Urgency.WAITING, Urgency.UNWATCHED)


class Attempts(NamedTuple):
    """How a message has fared since this worker took the table up."""

    shown: Screen | None = None
    move_number: int = 0  # Of the hand that was last shown or refused.
    refused: Screen | None = None  # Not tried again until another screen is wanted.
    unanswered_sends: int = 0
    last_sent_at: float = -math.inf

    @classmethod
    def refusing(cls, want: Wanted) -> "Attempts":
        return cls(move_number=want.move_number, refused=want.screen)

    @property
    def next_send_at(self) -> float:
        extra = self.unanswered_sends - PROMPT_SENDS
        if extra < 0:
            return -math.inf
        pause: float = FIRST_PAUSE_SECONDS * 3 ** min(extra, 9)
        return self.last_sent_at + min(pause, LONGEST_PAUSE_SECONDS)


UNTRIED = Attempts()


class Verb(Enum):
    POST = auto()
    EDIT = auto()
    RENEW = auto()  # Post a hand again at the bottom, and let the old one go.
    DELETE = auto()
    LEAVE = auto()  # The message is as it will stay, so we stop keeping track of it.


class Operation(NamedTuple):
    verb: Verb
    urgency: Urgency
    not_before: float = -math.inf


def diff(
    wanted: Mapping[Key, Wanted],
    posted: Mapping[Key, Posted],
    attempts: Mapping[Key, Attempts],
    turn_shown_at: float | None,
) -> dict[Key, Operation]:
    operations: dict[Key, Operation] = {}
    for key, want in wanted.items():
        tried = attempts.get(key, UNTRIED)
        blank = want.placeholder is not None and tried.shown == want.placeholder
        if want.frozen and key in posted and not blank:
            continue
        # A card has been played since, so it need not be drawn to know that it differs.
        outdated = want.urgency in _SLOW and want.move_number != tried.move_number
        if key not in posted and want.after_turn is not None:
            if turn_shown_at is not None and tried.refused is None:
                due = max(turn_shown_at + want.after_turn, want.not_before)
                operations[key] = Operation(Verb.POST, want.urgency, due)
        elif key not in posted:
            if not (want.final or (tried.refused and want.screen == tried.refused)):
                urgency = Urgency.TICKET if isinstance(key, HandKey) else want.urgency
                operations[key] = Operation(Verb.POST, urgency, tried.next_send_at)
        elif want.renew and (not want.tells_turn or settled(want, posted[key], tried)):
            operations[key] = Operation(Verb.RENEW, Urgency.RENEWAL)
        elif outdated or not settled(want, posted[key], tried):
            urgency = Urgency.NEWS if blank and not want.tells_turn else want.urgency
            operations[key] = Operation(Verb.EDIT, urgency)
        elif want.final:
            operations[key] = Operation(Verb.LEAVE, Urgency.FREE)

    # A table that is about to land under a hand does so before that hand shows its turn.
    landing = {
        key.chat
        for key, operation in operations.items()
        if isinstance(key, TableKey)
        and operation.verb is Verb.POST
        and attempts.get(key, UNTRIED) == UNTRIED
    }
    if landing and turn_shown_at is None:
        for key, want in wanted.items():
            if want.aimed_at and key in posted and key.chat in landing:
                operations.pop(key, None)

    # An old lobby or table stays until its successor is there.
    awaiting_successor = {
        key.chat
        for key, want in wanted.items()
        if isinstance(key, LobbyKey | TableKey | EndingKey) and not (want.final or key in posted)
    }
    # And an old hand until the new one has its cards.
    blank_for = {
        want.receiver
        for key, want in wanted.items()
        if want.placeholder and attempts.get(key, UNTRIED).shown == want.placeholder != want.screen
    }
    for key in posted.keys() - wanted.keys():
        old_table = isinstance(key, LobbyKey | TableKey) and key.chat in awaiting_successor
        if not (old_table or (isinstance(key, LitterKey) and key.receiver in blank_for)):
            operations[key] = Operation(Verb.DELETE, Urgency.FREE)
    return operations


def settled(want: Wanted, posted: Posted | None, tried: Attempts) -> bool:
    """The message shows its screen, or there is nothing more that we can do about it."""
    if want.final and posted is None:
        return True
    # After a restart nothing is known of any message, and none is drawn only to find that out.
    return bool(tried.shown or tried.refused) and want.screen in (tried.shown, tried.refused)
