"""Which messages a table should have, and what each should show."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, partial

from bot.chat.delivery.lane import Urgency
from bot.chat.screens import hand, lobby
from bot.chat.screens import table as public
from bot.chat.screens.scene import Scene, group_words, own_words
from bot.chat.screens.screen import Screen
from bot.game.hand import Phase
from bot.locales import Words
from bot.tables import lifecycle
from bot.tables.model import Place, Showing, Status, Table


class Kind(StrEnum):
    LOBBY = "lobby"
    TABLE = "table"
    ENDING = "ending"
    HAND = "hand"
    NUDGE = "nudge"
    STRAY = "stray"  # Not a screen: a send whose outcome is unknown.


@dataclass(frozen=True)
class Wanted:
    kind: Kind
    chat: int
    draw: Callable[[], Screen]
    urgency: Urgency
    topic: int = 0
    receiver: int | None = None
    placeholder: Screen | None = None
    holder: tuple[int, Showing] | None = None  # For a hand: whose, and how it was asked for.
    last_word: bool = False  # Edited if it is there, never posted, and then left alone.
    tells_turn: bool = False  # The turn clock waits until this is shown.

    @cached_property
    def screen(self) -> Screen:
        """Drawn on demand, since a waiting hand is often outdated before it is sent."""
        return self.draw()


def key_of(kind: Kind, chat: int, *parts: object) -> str:
    """Stored with each message. When any part changes, a new message replaces the old."""
    return ":".join([kind, str(chat), *map(str, parts)])


def plan(table: Table, posted: Collection[str], bot: str, pictures: bool) -> dict[str, Wanted]:
    """`pictures` is false once one has failed here."""
    wanted: dict[str, Wanted] = {}
    chat = table.chat.telegram_id
    if chat is not None and table.reason != lifecycle.GONE:
        wanted |= _public(table, chat, posted, bot, pictures)
    if chat is not None and not table.chat.private:
        wanted |= _hands(table, chat)
    return wanted


def _past_tables(scene: Scene, chat: int, posted: Collection[str]) -> Iterator[tuple[str, Wanted]]:
    for key in posted:
        kind, at, *parts = key.split(":")
        if kind == Kind.TABLE and int(at) == chat:
            number, _, form = parts
            if int(number) < scene.view.number or not scene.table.is_open:
                draw = partial(public.result, scene, int(number), form == "picture")
                yield key, Wanted(Kind.TABLE, chat, draw, Urgency.TABLE, last_word=True)


def _public(
    table: Table, chat: int, posted: Collection[str], bot: str, pictures: bool
) -> Iterator[tuple[str, Wanted]]:
    scene = Scene(table, group_words(table))
    news = partial(Wanted, chat=chat, urgency=Urgency.NEWS, topic=table.topic)
    if not scene.started:
        shown = news(Kind.LOBBY, draw=partial(lobby.lobby, scene, bot), last_word=not table.is_open)
        yield key_of(Kind.LOBBY, chat, table.edition), shown
        return
    yield from _past_tables(scene, chat, posted)
    if not table.is_open:
        draw = partial(public.ending, scene, pictures and table.status is Status.FINISHED)
        yield key_of(Kind.ENDING, chat), news(Kind.ENDING, draw=draw)
        return

    drawn, solo = pictures and table.chat.preferences.pictures, table.chat.private
    mover = None if table.turn is None else table.seats[table.turn]
    waited_for = bool(mover and mover.present)
    only_here = waited_for and (solo or not (mover and mover.showing.places))
    key = key_of(Kind.TABLE, chat, scene.view.number, table.edition, "picture" if drawn else "text")
    yield (
        key,
        news(
            Kind.TABLE,
            draw=partial(_table_screen, table, scene, bot, drawn),
            urgency=Urgency.TABLE if key in posted and not (solo and waited_for) else Urgency.NEWS,
            tells_turn=only_here,
        ),
    )
    if waited_for and scene.nudged and table.turn is not None:
        nudge = _nudge(table, table.turn, chat)
        yield key_of(Kind.NUDGE, nudge.chat, table.moment), nudge


def _table_screen(table: Table, scene: Scene, bot: str, drawn: bool) -> Screen:
    if scene.view.phase is Phase.OVER and table.status is Status.PLAYING:
        return public.result(scene, scene.view.number, drawn)
    screen = public.table(scene, bot, drawn)
    if not table.chat.private:
        return screen
    seat = table.own_seat(table.seated[0])
    return hand.with_table(screen, Scene(table, scene.words, seat), seat)


def _nudge(table: Table, number: int, chat: int) -> Wanted:
    """It goes to wherever the player's hand is."""
    seat = table.seats[number]
    person = table.people[seat.person or 0]
    in_group = not table.chat.private and seat.showing.places[:1] != (Place.PRIVATE,)
    words = group_words(table) if in_group else own_words(person, table.chat.preferences.language)
    draw = partial(public.nudge, Scene(table, words), number, in_group)
    to, topic = (chat, table.topic) if in_group else (person.telegram_id or chat, 0)
    return Wanted(Kind.NUDGE, to, draw, Urgency.NEWS, topic, tells_turn=True)


def _hands(table: Table, group: int) -> Iterator[tuple[str, Wanted]]:
    for number, seat in enumerate(table.seats):
        if seat.person is None or not seat.showing.places:
            continue
        person, in_private = table.people[seat.person], seat.showing.places[0] is Place.PRIVATE
        if person.telegram_id is None or not (in_private or table.is_open):
            continue
        words = own_words(person, table.chat.preferences.language)
        urgency = _hand_urgency(table, number)
        shown = Wanted(
            Kind.HAND,
            person.telegram_id if in_private else group,
            partial(_hand_screen, table, words, number, in_private),
            urgency,
            topic=0 if in_private else table.topic,
            receiver=None if in_private else person.telegram_id,
            placeholder=None if in_private else hand.placeholder(words),
            holder=(person.id, seat.showing),
            last_word=not table.is_open,
            tells_turn=urgency is Urgency.TURN,
        )
        yield key_of(Kind.HAND, shown.chat, person.id, seat.showing.edition), shown


def _hand_screen(table: Table, words: Words, seat: int, in_private: bool) -> Screen:
    return hand.hand(Scene(table, words, seat), seat, in_private)


def _hand_urgency(table: Table, seat: int) -> Urgency:
    if table.turn == seat and table.seats[seat].present:
        return Urgency.TURN
    moved = table.last_move is not None and table.last_move.seat == seat
    under_way = table.turn is not None and table.match and table.match.hand.plays
    return Urgency.WAITING if under_way and not moved else Urgency.OWN_CARDS
