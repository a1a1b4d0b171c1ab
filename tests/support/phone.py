"""What fits on a phone, by the demo page's measurements."""

import math
import re
from functools import cache
from pathlib import Path

from arabic_reshaper import reshape
from PIL import ImageFont

from bot.pictures import lettering
from tests.support.people import plain

SCREENFUL = 700  # Of a chat, on a phone of 390 by 844.
SMALL_SCREENFUL = 560  # On one that is 360 wide.
LINE, BUTTON_ROW, AROUND_A_MESSAGE, PHOTO = 21, 39, 37, 365
CHARACTERS_A_LINE = 40
ROW_WIDTH, GAP, EMOJI = 303, 3, 18  # At 360.
_PICTOGRAM = re.compile("[\u2190-\u2bff\U0001f000-\U0001faff]")


def height_of(text, keyboard):
    lines = (max(1, math.ceil(len(line) / CHARACTERS_A_LINE)) for line in plain(text).split("\n"))
    return AROUND_A_MESSAGE + LINE * sum(lines) + BUTTON_ROW * len(keyboard)


def height(message):
    return height_of(message.text, message.keyboard) + (PHOTO if message.photo else 0)


def buttons_in_sight(message, user):
    """Whether all its buttons are in the last screenful of its chat."""
    below = [m for m in message.chat.seen_by(user) if m.order > message.order]
    return sum(map(height, below)) + BUTTON_ROW * len(message.keyboard) <= SCREENFUL


def cut_labels(rows):
    """Those that are too wide for their share of a row at 360."""
    return [
        label for row in rows for label in row if _width(label) > ROW_WIDTH / len(row) - 2 * GAP
    ]


@cache
def _width(label):
    """In a bold face, so a little wider than on a phone."""
    letters, pictograms = _PICTOGRAM.subn("", plain(label).replace("▸", ">"))
    return _font().getlength(reshape(letters)) + EMOJI * pictograms


@cache
def _font():
    file = Path(lettering.__file__).parent / "fonts" / "Vazirmatn-Bold.ttf"
    return ImageFont.truetype(file, 14, layout_engine=ImageFont.Layout.BASIC)
