"""Saying no."""


class Refused(Exception):
    """A command that changes nothing. `reason` names the sentence that says why."""

    def __init__(self, reason: str, **details: int | str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details
