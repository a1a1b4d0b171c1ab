"""How much of a chat fits on a phone of 390 by 844 points, by the demo page's measurements."""

import math

from tests.support.people import plain

SCREENFUL = 700
LINE, BUTTON_ROW, AROUND_A_MESSAGE, PHOTO = 21, 39, 37, 365
CHARACTERS_A_LINE = 40


def height(message):
    lines = sum(
        max(1, math.ceil(len(line) / CHARACTERS_A_LINE)) for line in plain(message.text).split("\n")
    )
    photo = PHOTO if message.photo else 0
    return AROUND_A_MESSAGE + photo + LINE * lines + BUTTON_ROW * len(message.keyboard)


def buttons_in_sight(message, user):
    """Whether all its buttons are in the last screenful of its chat."""
    below = [m for m in message.chat.seen_by(user) if m.order > message.order]
    return sum(map(height, below)) + BUTTON_ROW * len(message.keyboard) <= SCREENFUL
