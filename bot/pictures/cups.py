"""A cup's bracket, its standings and its podium."""

from PIL import Image, ImageDraw

from bot.pictures.lettering import name_text, write
from bot.pictures.shapes import GOLD, INK, WHITE, box, symbol
from bot.pictures.specs import Bracket, Podium, Ranking

FELT, CARD, LINE = "#14563a", "#faf4e4", "#8fc2a6"
_COLUMN, _SLOT, _TOP = 330, 84, 160
_WIDTH, _ROW = 720, 68


def bracket(spec: Bracket) -> Image.Image:
    width, height = max(_WIDTH, _COLUMN * len(spec.rounds)), (_SLOT + 10) * len(spec.rounds[0][1])
    image = Image.new("RGB", (width, _TOP + height + 20), FELT)
    pen, column = ImageDraw.Draw(image), width / len(spec.rounds)
    write(image, spec.title, (width / 2, 50), 48, WHITE, width - 40)

    def x(distance: float) -> float:
        return width - distance if spec.rtl else distance

    for index, (heading, entries) in enumerate(spec.rounds):
        middle, gap = column * (index + 0.5), 2 * height / len(entries)
        write(image, heading, (x(middle), 122), 32, GOLD, _COLUMN - 20)
        for number, entry in enumerate(entries):
            match = number // 2
            centre = _TOP + gap * (match + 0.5)
            if index + 1 < len(spec.rounds) and number % 2 == 0:
                onward, bend = centre + gap * (0.5 - match % 2), middle + column / 2
                path = [(middle, centre), (bend, centre), (bend, onward), (middle + column, onward)]
                pen.line([(x(along), down) for along, down in path], LINE, 4)
            y = centre + _SLOT * (number % 2 - 0.5)
            box(image, (x(middle), y), (_COLUMN - 40, _SLOT - 4), 12, GOLD if entry.lit else CARD)
            for line, name in enumerate(entry.names):
                at = (x(middle - 132), y + 34 * (line - (len(entry.names) - 1) / 2))
                write(image, name_text(name), at, 28, INK, 215, float(spec.rtl))
            across, room = (middle + 112, 62) if entry.names else (middle, 200)
            write(image, entry.after, (x(across), y), 36 if entry.names else 28, INK, room)
    return image


def ranking(spec: Ranking) -> Image.Image:
    image = Image.new("RGB", (_WIDTH, 120 + _ROW * len(spec.entries)), FELT)
    write(image, spec.title, (_WIDTH / 2, 52), 44, WHITE, _WIDTH - 40)

    def x(distance: float) -> float:
        return _WIDTH - distance if spec.rtl else distance

    for number, entry in enumerate(spec.entries):
        y = 104 + _ROW * (number + 0.5)
        box(image, (_WIDTH / 2, y), (_WIDTH - 32, _ROW - 6), 12, GOLD if entry.lit else CARD)
        write(image, entry.before, (x(56), y), 32, INK)
        names = " + ".join(map(name_text, entry.names))
        write(image, names, (x(100), y), 32, INK, 470, float(spec.rtl))
        write(image, entry.after, (x(640), y), 32, INK, 110)
    return image


def podium(spec: Podium) -> Image.Image:
    image = Image.new("RGB", (900, 620), FELT)
    write(image, spec.title, (450, 60), 52, WHITE, 840)
    places = ((450, 340, GOLD), (160, 420, "#d5d9de"), (740, 480, "#d79a5b"))
    for step, (x, top, colour) in zip(spec.steps, places, strict=True):
        if step.names:
            box(image, (x, top + 160), (280, 320), 16, colour)
            write(image, step.before, (x, top + 66), 84, INK)
        for line, name in enumerate(reversed(step.names)):
            gap = 20 * (line // 2)  # Two pairs may share the third place.
            write(image, name_text(name), (x, top - 34 - 46 * line - gap), 36, WHITE, 270)
    if champions := spec.steps[0].names:
        symbol(image, "crown", (450, 275 - 46 * len(champions)), 84, GOLD)
    return image
