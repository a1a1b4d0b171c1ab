"""The score sheet at the end of a match, with each side's tally marks."""

from PIL import Image, ImageDraw

from bot.pictures.lettering import name_text, write
from bot.pictures.shapes import INK, SIDE_COLOURS, box, symbol
from bot.pictures.specs import ScoreSheet

WIDTH = 720
_TOP, _ROW = 120, 190


def draw(sheet: ScoreSheet) -> Image.Image:
    def x(distance: float) -> float:
        return WIDTH - distance if sheet.rtl else distance

    image = Image.new("RGB", (WIDTH, _TOP + _ROW * len(sheet.rows)), "#faf4e4")
    pen = ImageDraw.Draw(image)
    write(image, sheet.title, (WIDTH / 2, 60), 52, INK)
    for side, row in enumerate(sheet.rows):
        top, colour = _TOP + _ROW * side, SIDE_COLOURS[side]
        if row.won:
            pen.rectangle((0, top, WIDTH, top + _ROW), "#ffeaa6")
            symbol(image, "crown", (x(650), top + 44), 48, "#d99a00")
        pen.line((0, top, WIDTH, top), "#cdbf9b", 3)
        box(image, (x(26), top + _ROW / 2), (14, _ROW - 44), 7, colour)
        first = top + _ROW / 2 - 25 * (len(row.names) - 1)
        for index, name in enumerate(row.names):
            at = (x(48), first + 50 * index)
            write(image, name_text(name), at, 38, INK, width=250, align=float(sheet.rtl))
        step = min(22, 270 // max(1, row.bars + row.bars // 5))
        for mark in range(row.bars):
            left = 330 + step * (mark + mark // 5)
            if mark % 5 == 4:
                pen.line(
                    (x(left - 4.6 * step), top + 122, x(left - 0.4 * step), top + 68), colour, 8
                )
            else:
                box(image, (x(left), top + _ROW / 2), (8, 84), 4, colour)
        write(image, row.total, (x(650), top + _ROW / 2 + 18 * row.won), 84, colour)
    return image
