"""Bar charts, one above another, with the same columns."""

from PIL import Image, ImageDraw

from bot.pictures.lettering import write
from bot.pictures.shapes import INK, SIDE_COLOURS
from bot.pictures.specs import Chart

WIDTH = 720
_MARGIN, _PANEL, _TALLEST = 10, 250, 120
_LIGHT, _QUIET = "#9dbdf0", "#6b6450"


def draw(chart: Chart) -> Image.Image:
    image = Image.new("RGB", (WIDTH, _PANEL * len(chart.panels)), "#faf4e4")
    pen, step = ImageDraw.Draw(image), (WIDTH - 2 * _MARGIN) // len(chart.columns)
    for index, (heading, bars) in enumerate(chart.panels):
        top = _PANEL * index
        floor, scale = top + _PANEL - 42, _TALLEST / max(1, *(bar.whole for bar in bars))
        write(image, heading, (WIDTH / 2, top + 30), 32, INK, WIDTH - 2 * _MARGIN)
        for place, (column, bar) in enumerate(zip(chart.columns, bars, strict=True)):
            middle = _MARGIN + step * (place + 0.5)
            for count, colour in ((bar.whole, _LIGHT), (bar.part, SIDE_COLOURS[0])):
                left, right = middle - 0.4 * step, middle + 0.4 * step
                pen.rectangle((left, floor - scale * count, right, floor), colour)
            size = 24 if len(bar.label) < 4 else 15
            write(image, bar.label, (middle, floor - scale * bar.whole - 16), size, INK, step)
            write(image, column, (middle, floor + 20), 22, _QUIET, step)
    return image
