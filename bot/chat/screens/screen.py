"""A message's content, as a value that can be compared with what was last shown."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct, field

from bot.pictures.specs import Picture

CHARACTERS_IN_A_ROW = 36
GRAVE = "danger"  # The style of a button whose deed cannot be undone.


class WebApp(Struct, frozen=True):
    url: str


class Button(Struct, frozen=True, omit_defaults=True, gc=False):
    """It has the Bot API's shape, under our own names."""

    label: str = field(name="text")
    data: str | None = field(default=None, name="callback_data")
    url: str | None = None
    style: str | None = None
    web_app: WebApp | None = None  # Only in a private chat.


Keyboard = Sequence[Sequence[Button]]


class Screen(NamedTuple):
    text: str  # HTML. With a picture, its caption.
    keyboard: Keyboard = ()
    picture: Picture | None = None


def in_rows(buttons: Sequence[Button], widest: int) -> list[Sequence[Button]]:
    """Wrap into rows of nearly equal length."""
    if len(buttons) <= widest:
        return [buttons] if buttons else []
    rows = -(-len(buttons) // widest)
    ends = [-(-len(buttons) * row // rows) for row in range(1, rows + 1)]
    return [buttons[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def packed(buttons: Sequence[Button]) -> list[Sequence[Button]]:
    """As many to a row as a narrow phone shows whole."""
    longest = max((len(each.label) for each in buttons), default=0)
    return in_rows(buttons, max(1, CHARACTERS_IN_A_ROW // (longest + 2)))


def newly_grave(old: Screen | None, new: Screen) -> set[str]:
    """The data of each grave button that stands where it did not, counted from the bottom."""

    def placed(screen: Screen | None) -> set[tuple[int, int, str]]:
        rows = enumerate(reversed(screen.keyboard) if screen else ())
        return {
            (height, column, button.data)
            for height, row in rows
            for column, button in enumerate(row)
            if button.style == GRAVE and button.data
        }

    grave = placed(new)
    return {data for *_, data in grave - placed(old)} if grave else set()
