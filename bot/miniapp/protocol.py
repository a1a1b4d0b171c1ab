"""All that passes over the socket, as JSON with a `type`.

The page holds no rules and no sentences: it is told what to show and what may be done.
After a change, `python -m bot.miniapp.wire` writes the page's types again.
"""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from bot.directory import Taste
from bot.game.cards import Card
from bot.game.hand import Move, Phase
from bot.table.status import Status


class Closing(IntEnum):
    """Our close codes. The page reconnects after any other."""

    NOT_GENUINE = 4001  # The launch data is forged or over a day old, or its person is blocked.
    NO_TABLE = 4004
    CROWDED = 4008  # By the same person's newer sockets, or by watchers.


# From the page.


class Hello(Struct, tag="hello"):
    """The first frame. It is answered with `Vocabulary`, and then as a `Go` is."""

    launch: str  # tgWebAppData, as it came.
    route: str | None = None  # Only pages from before the router leave it out.
    table: str | None = None  # A code, from such a page.
    visible: bool = True


class Go(Struct, tag="go"):
    """Open another screen. It is answered with that screen's frames, or with a `Notice`."""

    route: str  # A screen's name and what it is to show, as in `table/CODE`. Empty at a launch.


class MakeMove(Struct, tag="move"):
    id: int  # Comes back in a `Done` or a `Refusal`, after any picture that it caused.
    move: Move
    at: str  # The picture's, so that a late or repeated move is refused.
    confirmed: bool = False  # The yes to a `Picture.warning`.


class Act(Struct, tag="act"):
    id: int
    do: str  # A button's.


class Visibility(Struct, tag="visible"):
    """While the page is hidden, the chat takes over."""

    visible: bool


class Ping(Struct, tag="ping"):
    pass


Request = Go | MakeMove | Act | Visibility | Ping
FromPage = Hello | Request


# To the page.


class Vocabulary(Struct, tag="words"):
    language: str
    rtl: bool
    digits: str  # 0 to 9.
    words: dict[str, str]  # Each `page-KEY` of the catalogue, with `$name` left as `{name}`.
    now: float
    beat: float  # The game's pauses, in seconds. With 0, nothing guards against slips.


class Pong(Struct, tag="pong"):
    now: float  # Our clock, in seconds.


class Done(Struct, tag="done"):
    id: int
    text: str | None = None  # With a move, a hint.
    move: Move | None = None
    link: str | None = None  # One of Telegram's own, for the page to open.
    go: str | None = None  # A route, for the page to ask for.
    share: str | None = None  # A message for Telegram's share sheet. An older app opens `link`.


class Refusal(Struct, tag="refused"):
    id: int
    text: str


class Farewell(Struct, tag="bye"):
    """Why the socket is about to close with one of our codes."""

    text: str


class Notice(Struct, tag="notice"):
    """The whole screen, when its route leads to nothing."""

    text: str


class Reaction(Struct, tag="reaction"):
    seat: int
    text: str


class Button(Struct, frozen=True):
    label: str
    do: str
    primary: bool = False
    small: bool = False  # It can stand beside the prompt.
    chosen: bool = False  # In an `Option`.
    caution: str | None = None  # A question to ask first,
    yes: str | None = None  # and the answer to it that names the deed.


class Option(Struct, frozen=True):
    name: str | None  # A switch has it on its button.
    about: str
    buttons: tuple[Button, ...]  # One for a switch, or else one for each value.


class Settings(Struct, tag="settings"):
    """The person's own. They come with the `Vocabulary`, and whenever they change."""

    taste: Taste
    options: tuple[Option, ...]


class Link(Struct, frozen=True):
    label: str
    detail: str = ""
    go: str | None = None  # A route. With neither this nor `do`, it is only a line of a list.
    do: str | None = None
    primary: bool = False
    writes: bool = False  # It asks for a message, so the page asks that the bot may send one.


class Section(Struct, frozen=True):
    heading: str = ""
    lines: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    side_by_side: bool = False


class Rival(Struct, frozen=True):
    names: tuple[str, ...]
    note: str  # Its marks.
    won: bool


class Meeting(Struct, frozen=True):
    rivals: tuple[Rival, ...]
    own: bool  # The reader's.
    go: str | None  # The route to its table.


class Round(Struct, frozen=True):
    heading: str
    meetings: tuple[Meeting, ...]


class Page(Struct, tag="page"):
    """Any screen that is words and links: home, a record, a league."""

    title: str
    sections: tuple[Section, ...]
    back: str | None = "home"
    bracket: tuple[Round, ...] = ()
    live: bool = False  # The next with its title only brings it up to date.


class Place(Struct, frozen=True):
    name: str
    side: int
    kind: Literal["person", "computer", "free"]
    away: bool
    cards: int  # How many are held.


class Side(Struct, frozen=True):
    label: str  # "Us" or "Them" for a player, and otherwise a colour or a name.
    short: str
    marks: int
    tricks: int


class Played(Struct, frozen=True):
    seat: int
    card: Card
    name: str
    cut: bool


class Trick(Struct, frozen=True):
    plays: tuple[Played, ...]
    best: int | None  # The seat that took it, or is winning it.


class Held(Struct, frozen=True):
    card: Card  # With two packs, two can be alike.
    playable: bool  # One that is not may still be sent, to hear why.


class Choice(Struct, frozen=True):
    """A move that is not a card: a suit, a no-trump call, `redeal`, `keep` or `pass`."""

    move: Move
    label: str


class RevokeWarning(Struct, frozen=True):
    card: Card
    text: str
    yes: str  # Sends the card again, confirmed.
    no: Button


class Countdown(Struct, frozen=True):
    seconds: float  # The whole turn's.
    ends_at: float | None  # By our clock. None while it is stopped,
    left: float | None  # with this much left.


class AceDraw(Struct, frozen=True):
    """One card was turned to each seat in order, and the last, to `seat`, was an ace."""

    seat: int
    turned: int
    text: str
    faces: tuple[tuple[str, ...], ...]  # Rank and suit. The deal is from another shuffle.


class Game(Struct, frozen=True):
    phase: Phase
    deal: int  # Rises with each new deal.
    points: int  # That win the match. With 0, no marks are kept.
    hakem: int
    turn: int | None
    trump: str | None  # A suit's letter, or a no-trump call.
    trump_name: str | None
    trick: Trick  # Empty once it is taken: its last card first shows in `last_trick`.
    last_trick: Trick | None
    clock: Countdown | None
    ace: AceDraw | None  # Until the first call.
    feat: str | None  # The word for a kot or a bam, as its hand ends.


class Picture(Struct, tag="table"):
    """The whole table for one viewer. Each replaces the last, and some may be skipped."""

    code: str  # It changes with a rematch.
    at: str
    status: Status
    title: str
    you: int | None  # The viewer's seat.
    seats: tuple[Place, ...]  # In order of play, which is anticlockwise.
    sides: tuple[Side, ...]
    game: Game | None  # None before the first deal.
    prompt: str  # What the viewer should do, or is waiting for.
    notes: tuple[str, ...]  # News, warnings and votes, the most pressing last.
    house_rules: str
    result: tuple[str, ...]  # Of the hand or the match that has just ended, its headline first.
    hand: tuple[Held, ...]  # In the order to show them.
    offered: Card | None  # The top of the stock, in the two-player draw.
    choices: tuple[Choice, ...]
    warning: RevokeWarning | None
    buttons: tuple[Button, ...]  # To be seen at once: Join, Start, Hint, I'm back, Rematch...
    menu: tuple[Button, ...]  # To be kept out of the thumb's way: Pause, Leave.
    options: tuple[Option, ...]  # The lobby's rules.
    reactions: tuple[Button, ...]  # Only between hands.
    undrawn: bool  # Who is whose partner has yet to be drawn.


class SheetRow(Struct, frozen=True):
    points: tuple[int, ...]  # By side.
    tricks: tuple[int, ...]
    trump: str | None
    about: str  # The hakem, and any kot, bam or revoke.


class Sheet(Struct, tag="sheet"):
    """The score sheet. It comes before a picture whenever it has changed."""

    points: int  # That win the match.
    names: tuple[str, ...]  # By side.
    hands: tuple[SheetRow, ...]
    luck: tuple[str, ...]  # Once the match is over.


class Remark(Struct, frozen=True):
    lines: tuple[str, ...]
    trick: int | None = None  # From 1.
    seat: int | None = None
    better: Move | None = None  # Set for a mistake.


class Review(Struct, tag="review"):
    """A finished hand with all cards up, for the one page that asked."""

    number: int
    hakem: int
    trump: str | None
    trump_name: str | None
    names: tuple[str, ...]  # By seat.
    deal: tuple[tuple[Card, ...], ...]  # By seat, at the first lead.
    tricks: tuple[Trick, ...]
    remarks: tuple[Remark, ...] | None  # None while they are being worked out.


ToPage = (
    Vocabulary | Settings | Pong | Done | Refusal | Farewell | Notice | Page
    | Reaction | Picture | Sheet | Review
)  # fmt: skip
