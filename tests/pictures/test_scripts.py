"""Names in the world's scripts: drawn properly, or not at all."""

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from bot.pictures import lettering
from bot.pictures.lettering import MAIN_FONT, SPARE_FONT, name_text, shaped
from bot.pictures.specs import Name

NAMES = [
    "Дмитрий", "Ґалина", "Әлия Ҷӯра", "Αλέξης", "Արամ", "გიორგი", "שרה",
    "Işıl Çağrı", "Əli Məmmədov", "Nguyễn Thượng", "Oʻktam", "Ali علی Али",
    "آرزو مؤمنی", "عطاءالله", "فائزة", "يحيى", "ٹیپو بھٹی",
]  # fmt: skip


def written(text):
    return name_text(Name(text, "Player 6"))


def runs(text):
    return lettering._runs(shaped(text))


def ink(text, width=600):
    return lettering._stencil.__wrapped__(text, 32, width)


@pytest.fixture
def install_fonts(monkeypatch):
    def install(*files):
        monkeypatch.setattr(lettering, "SYSTEM_FONTS", files)
        lettering._system_fonts.cache_clear()

    yield install
    lettering._system_fonts.cache_clear()


@pytest.mark.parametrize("name", NAMES)
def test_every_letter_of_a_name_is_drawn_in_a_font_that_has_it(name):
    assert written(name) == name
    assert all(set(glyphs) <= lettering._glyphs(font) for font, glyphs in runs(name))


def test_letters_of_the_spare_font_are_not_all_the_same_box():
    assert len({ink(letter).tobytes() for letter in "ЖλԱგשễ"}) == 6


def test_each_script_of_a_mixed_name_has_its_font_and_its_direction():
    assert runs("Ян مینا") == [(SPARE_FONT, "Ян"), (MAIN_FONT, " " + shaped("مینا"))]
    assert runs("Sam שרה") == [(MAIN_FONT, "Sam "), (SPARE_FONT, "הרש")]
    assert runs("Nguyễn") == [(SPARE_FONT, "Nguyễn")]


def test_fonts_stand_side_by_side_on_one_line():
    assert ink("H").getbbox()[3] == ink("Ш").getbbox()[3]
    assert ink("HHШШ").getbbox()[2] > ink("HH").width + ink("Ш").width


def test_a_long_mixed_name_is_cut_to_its_place():
    assert ink("Константин Konstantinos کنستانتین", width=150).width <= 154


@pytest.mark.parametrize(
    "name", ["राहुल", "সুমন", "สมชาย", "ສົມຊາຍ", "ߒߞߏ", "گوڵاڵە", "پښتون", "\u3164", "☺♞"]
)
def test_a_name_that_cannot_be_drawn_properly_gives_way_to_the_seat(name):
    assert written(name) == "Player 6"


def test_optional_marks_and_capitals_are_spelled_plainly():
    assert written("שָׂרָה") == "שרה"
    assert written("ნინო".upper()) == "ნინო"
    assert written("Nguye\u0302\u0303n") == "Nguyễn"


def test_chinese_is_drawn_only_where_the_system_has_a_font(install_fonts, tmp_path):
    install_fonts("not-installed.ttc")
    assert written("李") == "Player 6"

    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    pen.lineTo((500, 800))
    pen.lineTo((900, 0))
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "li"])
    font.setupCharacterMap({ord("李"): "li"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "li": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (1000, 0), "li": (1000, 100)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.save(tmp_path / "chinese.ttf")
    install_fonts("not-installed.ttc", str(tmp_path / "chinese.ttf"))
    assert written("李 Li") == "李 Li"
    assert ink("李").getbbox()
