"""Why a move is not accepted. None of these names a hidden card."""


class IllegalMove(Exception):
    pass


class NotYourTurn(IllegalMove):
    pass


class NotHeld(IllegalMove):
    pass


class MustFollowSuit(IllegalMove):
    def __init__(self, suit: str) -> None:
        super().__init__(suit)
        self.suit = suit


class NotNow(IllegalMove):
    """The move belongs to another part of the hand, or to other house rules."""
