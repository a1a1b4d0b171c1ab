"""Turns a picture's description into the file that is sent."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from PIL.Image import Image

from bot.pictures import chart, cups, sheet, table
from bot.pictures.specs import Bracket, Chart, Picture, Podium, Ranking, ScoreSheet, TablePicture

_PAINTERS: dict[type[Picture], Callable[[Any], Image]] = {
    TablePicture: table.draw,
    ScoreSheet: sheet.draw,
    Bracket: cups.bracket,
    Ranking: cups.ranking,
    Podium: cups.podium,
    Chart: chart.draw,
}


def render(picture: Picture) -> bytes:
    image = _PAINTERS[type(picture)](picture)
    file = BytesIO()
    image.save(file, "JPEG", quality=72, optimize=True)  # Telegram makes a JPEG of any photo.
    return file.getvalue()
