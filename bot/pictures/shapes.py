"""Suits, the crown and smooth boxes: drawn large once, then kept as small masks."""

import math
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from bot.pictures.lettering import Colour

SIDE_COLOURS = ("#2468d6", "#d1343a", "#7a45c2")
GOLD, INK, WHITE = "#ffcf40", "#1b1b1f", "#ffffff"
SUIT_COLOURS = {"S": INK, "C": INK, "H": "#d21f2b", "D": "#d21f2b"}

_SCALE = 4
Point = tuple[float, float]


def _heart(top: float, height: float) -> list[Point]:
    angles = [step * math.tau / 90 for step in range(90)]
    waves = [
        (
            math.sin(t) ** 3,
            13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t),
        )
        for t in angles
    ]
    return [(0.5 + 0.48 * x, top + height * (12 - y) / 29) for x, y in waves]


def _circle(x: float, y: float, radius: float) -> list[Point]:
    angles = [step * math.tau / 40 for step in range(40)]
    return [(x + radius * math.cos(t), y + radius * math.sin(t)) for t in angles]


_STEM = [(0.5, 0.35), (0.56, 0.8), (0.68, 1.0), (0.32, 1.0), (0.44, 0.8)]
_OUTLINES: dict[str, list[list[Point]]] = {
    "H": [_heart(0.04, 0.94)],
    "S": [_heart(0.82, -0.82), _STEM],
    "D": [[(0.5, 0.0), (0.9, 0.5), (0.5, 1.0), (0.1, 0.5)]],
    "C": [_circle(0.5, 0.25, 0.24), _circle(0.25, 0.58, 0.24), _circle(0.75, 0.58, 0.24), _STEM],
    "crown": [
        [(0, 0.25), (0.27, 0.5), (0.5, 0.1), (0.73, 0.5), (1, 0.25), (0.86, 0.9), (0.14, 0.9)]
    ],
}


@cache
def _symbol(name: str, size: int) -> Image.Image:
    large = size * _SCALE
    mask = Image.new("L", (large, large))
    for outline in _OUTLINES[name]:
        ImageDraw.Draw(mask).polygon([(x * large, y * large) for x, y in outline], 255)
    return mask.reduce(_SCALE)


@lru_cache(maxsize=64)
def _box(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width * _SCALE, height * _SCALE))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), radius * _SCALE, 255)
    return mask.reduce(_SCALE)


def symbol(image: Image.Image, name: str, centre: Point, size: int, colour: Colour) -> None:
    _stamp(image, _symbol(name, size), centre, colour)


def box(
    image: Image.Image, centre: Point, size: tuple[int, int], radius: int, colour: Colour
) -> None:
    _stamp(image, _box(*size, radius), centre, colour)


def _stamp(image: Image.Image, mask: Image.Image, centre: Point, colour: Colour) -> None:
    image.paste(colour, (int(centre[0] - mask.width / 2), int(centre[1] - mask.height / 2)), mask)
