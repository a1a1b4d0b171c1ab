"""The picture table: felt, with the seats running anticlockwise from the bottom."""

from functools import cache

from PIL import Image

from bot.pictures.lettering import name_text, write
from bot.pictures.shapes import GOLD, INK, SIDE_COLOURS, SUIT_COLOURS, WHITE, Point, box, symbol
from bot.pictures.specs import SeatSpot, TablePicture

WIDTH, HEIGHT = 720, 800
_CARD = (104, 136)
_PLATE = (216, 52)

# Where each seat's card lies. Its name is below it, or above for the far seats.
_SPOTS: dict[int, list[Point]] = {
    2: [(360, 616), (360, 324)],
    3: [(360, 616), (570, 370), (150, 370)],
    4: [(360, 616), (585, 450), (360, 324), (135, 450)],
    6: [(360, 630), (590, 560), (590, 380), (360, 310), (130, 380), (130, 560)],
}
_FAR = 400


@cache
def _felt() -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT), "#14201b")
    box(image, (360, 470), (712, 648), 110, "#5b3a21")
    box(image, (360, 470), (692, 628), 100, "#17693f")
    return image


def draw(table: TablePicture) -> Image.Image:
    image = _felt().copy()
    _header(image, table)
    for seat, spot in zip(table.seats, _SPOTS[len(table.seats)], strict=True):
        _seat(image, seat, spot)
    write(image, table.note, (360, 470), 32, "#d5ecd9", width=260)
    return image


def _header(image: Image.Image, table: TablePicture) -> None:
    def x(distance: float) -> float:
        return WIDTH - distance if table.rtl else distance

    box(image, (x(72), 72), (116, 116), 20, WHITE)
    if table.trump in SUIT_COLOURS:
        symbol(image, table.trump, (x(72), 72), 84, SUIT_COLOURS[table.trump])
    else:
        write(image, table.trump or "…", (x(72), 72), 34, INK, width=108)
    start = float(table.rtl)
    write(image, table.trump_label, (x(144), 44), 42, WHITE, align=start)
    write(image, table.title, (x(144), 102), 30, "#c4d3ca", width=200, align=start)
    for row, (label, numbers) in enumerate(table.counts):
        y, first = 42 + 62 * row, WIDTH + 28 - 76 * len(numbers)
        write(image, label, (x(first - 46), y), 30, "#c4d3ca", width=110, align=1 - start)
        for side, number in enumerate(numbers):
            box(image, (x(first + 76 * side), y), (68, 54), 14, SIDE_COLOURS[side])
            write(image, number, (x(first + 76 * side), y), 44, WHITE)


def _seat(image: Image.Image, seat: SeatSpot, spot: Point) -> None:
    x, y = spot
    if seat.winning or (seat.to_move and not seat.card):
        box(image, spot, (_CARD[0] + 14, _CARD[1] + 14), 18, GOLD if seat.winning else WHITE)
    box(image, spot, _CARD, 12, WHITE if seat.card else "#125634")
    if seat.card:
        rank, colour = seat.card[0].replace("T", "10"), SUIT_COLOURS[seat.card[1]]
        write(image, rank, (x, y - 32), 64, colour)
        symbol(image, seat.card[1], (x, y + 32), 56, colour)
    elif seat.to_move:
        write(image, "…", (x, y - 12), 64, WHITE)

    plate = (x, y - 108 if y < _FAR else y + 108)
    if seat.to_move:
        box(image, plate, (_PLATE[0] + 10, _PLATE[1] + 10), 31, WHITE)
    box(image, plate, _PLATE, 26, SIDE_COLOURS[seat.side])
    if seat.hakem:
        symbol(image, "crown", (x - 80, plate[1]), 34, GOLD)
    shift = 20 * seat.hakem
    write(image, name_text(seat.name), (x + shift, plate[1]), 32, WHITE, width=194 - 2 * shift)
