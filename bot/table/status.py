"""Where a table stands, and why."""

from enum import StrEnum


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"  # A side has won.
    CLOSED = "closed"  # Cut short.

    @property
    def is_open(self) -> bool:
        return self not in (Status.FINISHED, Status.CLOSED)


class Reason(StrEnum):
    # For a pause.
    ASKED = "asked"
    DESERTED = "deserted"
    UNREACHABLE = "unreachable"
    # For closing.
    ENDED = "ended"
    IDLE = "idle"  # It gave way to a new table.
    EXPIRED = "expired"
    GONE = "gone"
