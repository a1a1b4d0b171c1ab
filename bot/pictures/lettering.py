"""Text in pictures. Letters are joined and ordered here, so no system library is needed."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from arabic_reshaper import ArabicReshaper
from bidi import get_display
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from bot.pictures.specs import Name

FONT = Path(__file__).parent / "fonts" / "Vazirmatn-Bold.ttf"
_NON_JOINER = "\u200c"
_RESHAPER = ArabicReshaper({"support_ligatures": True, "ARABIC LIGATURE ALLAH": False})

Colour = str


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _glyphs() -> frozenset[str]:
    with TTFont(FONT, lazy=True) as font:
        return frozenset(map(chr, font.getBestCmap()))


def drawable(text: str) -> str:
    """The text without what would come out as a box, such as emoji."""
    plain = unicodedata.normalize("NFKC", text)  # Decorated alphabets become ordinary letters.
    kept = (c for c in plain if c == _NON_JOINER or (c in _glyphs() and c.isprintable()))
    return " ".join("".join(kept).split())


def name_text(name: Name) -> str:
    text = drawable(name.text)
    return text if any(character.isalpha() for character in text) else name.fallback


def shaped(text: str) -> str:
    """The glyphs from left to right, each Persian letter in its joined form."""
    joined = "".join(
        c if c in _glyphs() else unicodedata.normalize("NFKC", c) for c in _RESHAPER.reshape(text)
    )
    return str(get_display(joined)).replace(_NON_JOINER, "")


@lru_cache(maxsize=512)
def _stencil(text: str, size: int, width: int) -> Image.Image:
    """The text as a mask: shrunk a little to fit the width, and then cut short."""
    text = drawable(text)
    glyphs, smallest = shaped(text), size * 3 // 4
    size = max(smallest, min(size, int(size * width / max(1, _font(size).getlength(glyphs)))))
    font = _font(size)
    while text and font.getlength(glyphs) > width:
        text = text[:-1].rstrip()
        glyphs = shaped(text + "…")
    mask = Image.new("L", (int(font.getlength(glyphs)) + 4, size * 2))
    ImageDraw.Draw(mask).text((2, size * 1.08), glyphs, 255, font, anchor="lm")
    return mask


def write(
    image: Image.Image,
    text: str,
    at: tuple[float, float],
    size: int,
    colour: Colour,
    width: int = 600,
    align: float = 0.5,
) -> None:
    """`align` is the share of the text that lies to the left of the point."""
    mask = _stencil(text, size, width)
    image.paste(colour, (int(at[0] - mask.width * align), int(at[1] - mask.height / 2)), mask)
