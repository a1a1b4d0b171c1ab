from io import BytesIO

import pytest
from PIL import Image, ImageFont

from bot.pictures import lettering
from bot.pictures.render import render
from bot.pictures.specs import Bar, Chart, Name, ScoreSheet, SeatSpot, SheetRow, TablePicture


def table(players, name="مینا 🌸 Smith-Longname"):
    seats = tuple(
        SeatSpot(Name(name, "Player"), n % 2, "TH", n == 0, n == 1, n == 0) for n in range(players)
    )
    return TablePicture(False, "Hand 1", "Hokm", "S", seats, "", (("Tricks", ("1", "2")),))


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_a_table_is_a_small_jpeg(players):
    file = render(table(players))
    assert Image.open(BytesIO(file)).format == "JPEG"
    assert len(file) < 60_000


def test_persian_letters_join_and_run_right_to_left_without_a_shaping_library():
    assert lettering._font(20).layout_engine == ImageFont.Layout.BASIC
    assert lettering.shaped("مینا") == "\ufe8e\ufee8\ufbff\ufee3"
    assert lettering.shaped("دور ۱۲").startswith("۱۲")
    assert set(lettering.shaped("گچپژکی عبدالله بی‌بی")) <= lettering._glyphs()


def test_emoji_are_left_out_rather_than_drawn_as_boxes():
    assert render(table(4, "Sam 👩‍👩‍👧❤️")) == render(table(4, "Sam"))
    assert render(table(4, "🌸🌸")) == render(table(4, "Player"))
    assert lettering.drawable("𝓢𝓪𝓶") == "Sam"


def test_each_mark_shows_on_the_sheet():
    sheets = [ScoreSheet(True, "", (SheetRow((), marks, "", False),)) for marks in range(16)]
    assert len(set(map(render, sheets))) == 16


def test_a_chart_shows_each_bar_and_its_darker_part():
    bars = [(Bar("", 9), Bar("", whole, part)) for whole, part in ((0, 0), (4, 0), (4, 2))]
    assert len({render(Chart(("1", "2"), (("People", each),))) for each in bars}) == 3
