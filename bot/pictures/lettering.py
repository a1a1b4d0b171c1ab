"""Text in pictures. Letters are joined and ordered here, so no system library is needed."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from arabic_reshaper import ArabicReshaper
from bidi import get_display
from fontTools.ttLib import TTFont
from fontTools.unicodedata import script
from PIL import Image, ImageDraw, ImageFont

from bot.pictures.specs import Name

MAIN_FONT = Path(__file__).parent / "fonts" / "Vazirmatn-Bold.ttf"
SPARE_FONT = MAIN_FONT.with_name("DejaVuSans-Bold.ttf")
# Chinese, Japanese and Korean fonts are too large to bundle, so any of these installed is used.
SYSTEM_FONTS = (
    "NotoSansCJK-Bold.ttc",
    "NotoSansCJK-Regular.ttc",
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
    "Hiragino Sans GB.ttc",
    "AppleSDGothicNeo.ttc",
    "msyhbd.ttc",
    "malgunbd.ttf",
)
# ISO 15924 codes of scripts that read correctly with one glyph simply set beside the next.
# Others, such as Devanagari, Lao and N'Ko, need a shaping engine even if a font has them.
_SPARE_SCRIPTS = {"Latn", "Cyrl", "Grek", "Armn", "Geor", "Hebr", "Tfng", "Cans"}
_CJK_SCRIPTS = {"Hani", "Hira", "Kana", "Hang", "Bopo"}
_SHARED_SCRIPT = "Zyyy"
_KANA_SIGNS = "ー・"  # Unicode files these under the shared script.
_NON_JOINER = "\u200c"
_RESHAPER = ArabicReshaper({"support_ligatures": True, "ARABIC LIGATURE ALLAH": False})

Colour = str
Run = tuple[Path, str]  # A font, and neighbouring glyphs that are drawn in it.


@cache
def _font(size: int, file: Path = MAIN_FONT) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _glyphs(file: Path = MAIN_FONT) -> frozenset[str]:
    with TTFont(file, lazy=True, fontNumber=0) as font:
        return frozenset(map(chr, font.getBestCmap()))


@cache
def _system_fonts() -> tuple[Path, ...]:
    found = []
    for name in SYSTEM_FONTS:
        with suppress(OSError):  # Given a bare name, Pillow searches the system's font folders.
            found.append(Path(str(ImageFont.truetype(name).path)))
    return tuple(found)


def _fonts_with(character: str) -> Iterator[Path]:
    """The fonts that can draw the character, best first. Each is read only when it is reached."""
    code = script(character)
    fonts: tuple[Path, ...]
    if unicodedata.category(character) == "Mn" or "\u1100" <= character <= "\u11ff":
        fonts = ()  # Loose accents and loose parts of Korean syllables need shaping to be placed.
    elif code in _CJK_SCRIPTS or character in _KANA_SIGNS:
        fonts = _system_fonts()
    elif code in _SPARE_SCRIPTS or (code == _SHARED_SCRIPT and character.isalpha()):
        fonts = (MAIN_FONT, SPARE_FONT)
    else:
        fonts = (MAIN_FONT,)
    return (font for font in fonts if character in _glyphs(font))


def drawable(text: str) -> str:
    """The text without what would come out as a box, such as emoji, or come out wrongly."""
    plain = unicodedata.normalize("NFKC", text)  # Decorated alphabets become ordinary letters.
    # The spare font has no Georgian capitals, and Georgian is normally written without them.
    letters = (c.lower() if script(c) == "Geor" else c for c in plain)
    kept = (c for c in letters if c == _NON_JOINER or (c.isprintable() and any(_fonts_with(c))))
    return " ".join("".join(kept).split())


def _cannot_join(character: str) -> bool:
    """True of some Kurdish and Pashto letters, whose joined forms only a shaping engine reaches."""
    is_arabic_letter = script(character) == "Arab" and unicodedata.category(character) == "Lo"
    return is_arabic_letter and character not in _RESHAPER.letters


def name_text(name: Name) -> str:
    text = drawable(name.text)
    if any(map(str.isalpha, text)) and not any(map(_cannot_join, text)):
        return text
    return name.fallback


def shaped(text: str) -> str:
    """The glyphs from left to right, each Persian letter in its joined form."""
    joined = "".join(
        c if c in _glyphs() else unicodedata.normalize("NFKC", c) for c in _RESHAPER.reshape(text)
    )
    return str(get_display(joined)).replace(_NON_JOINER, "")


def _runs(glyphs: str) -> list[Run]:
    """A script stays in one font if it can, so that "Nguyễn" does not change style at "ễ"."""

    def font_for(glyph: str) -> Path:
        same_script = {other for other in glyphs if script(other) == script(glyph)}
        complete = (font for font in _fonts_with(glyph) if same_script <= _glyphs(font))
        return next(complete, None) or next(_fonts_with(glyph), MAIN_FONT)

    fonts = {glyph: font_for(glyph) for glyph in set(glyphs)}
    return [(font, "".join(run)) for font, run in groupby(glyphs, fonts.__getitem__)]


def _length(runs: list[Run], size: int) -> float:
    return sum(_font(size, file).getlength(glyphs) for file, glyphs in runs)


@lru_cache(maxsize=512)
def _stencil(text: str, size: int, width: int) -> Image.Image:
    """The text as a mask: shrunk a little to fit the width, and then cut short."""
    text = drawable(text)
    runs, smallest = _runs(shaped(text)), size * 3 // 4
    size = max(smallest, min(size, int(size * width / max(1, _length(runs, size)))))
    while text and _length(runs, size) > width:
        text = text[:-1].rstrip()
        runs = _runs(shaped(text + "…"))
    mask = Image.new("L", (int(_length(runs, size)) + 4, size * 2))
    ascent, descent = _font(size).getmetrics()
    left, baseline = 2.0, size * 1.08 + (ascent - descent) / 2  # Every font shares this line.
    for file, glyphs in runs:
        font = _font(size, file)
        ImageDraw.Draw(mask).text((left, baseline), glyphs, 255, font, anchor="ls")
        left += font.getlength(glyphs)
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
