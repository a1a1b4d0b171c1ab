"""Which messages a table should have, and what each should show."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.chat.delivery.lane import Urgency
from bot.chat.screens import hand, lobby
from bot.chat.screens import table as public
from bot.chat.screens.scene import Scene, group_words, own_words
from bot.chat.screens.screen import Screen
from bot.game.hand import Phase
from bot.tables import lifecycle
from bot.tables.model import Place, Showing, Status, Table


class Kind(StrEnum):
    LOBBY = "lobby"
    TABLE = "table"
    ENDING = "ending"
    HAND = "hand"
    NUDGE = "nudge"
    STRAY = "stray"  # Not a screen: a send whose outcome is unknown.


@dataclass(frozen=True, slots=True)
class Wanted:
    kind: Kind
    chat: int
    screen: Screen
    urgency: Urgency
    topic: int = 0
    receiver: int | None = None
    placeholder: Screen | None = None
    holder: tuple[int, Showing] | None = None  # For a hand: whose, and how it was asked for.
    last_word: bool = False  # Edited if it is there, never posted, and then left alone.
    tells_turn: bool = False  # The turn clock waits until this is shown.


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


def _public(
    table: Table, chat: int, posted: Collection[str], bot: str, pictures: bool
) -> dict[str, Wanted]:
    scene = Scene(table, group_words(table))
    wanted: dict[str, Wanted] = {}

    def want(kind: Kind, parts: tuple[object, ...], screen: Screen, **flags: bool) -> None:
        key = key_of(kind, chat, *parts)
        steady = kind is Kind.TABLE and key in posted and not (solo and flags.get("tells_turn"))
        urgency = Urgency.TABLE if steady else Urgency.NEWS
        wanted[key] = Wanted(kind, chat, screen, urgency, table.topic, **flags)  # type: ignore[arg-type]

    solo = table.chat.private
    if not scene.started:
        want(Kind.LOBBY, (table.edition,), lobby.lobby(scene, bot), last_word=not table.is_open)
        return wanted

    current = scene.view.number
    for key in posted:
        kind, at, *parts = key.split(":")
        if (
            kind == Kind.TABLE
            and int(at) == chat
            and (int(parts[0]) < current or not table.is_open)
        ):
            screen = public.result(scene, int(parts[0]), as_picture=parts[2] == "picture")
            want(Kind.TABLE, tuple(parts), screen, last_word=True)
    if not table.is_open:
        sheet = pictures and table.status is Status.FINISHED
        want(Kind.ENDING, (), public.ending(scene, sheet))
        return wanted

    drawn = pictures and table.chat.preferences.pictures
    mover = None if table.turn is None else table.seats[table.turn]
    if scene.view.phase is Phase.OVER and table.status is Status.PLAYING:
        screen = public.result(scene, current, drawn)
    else:
        screen = public.table(scene, bot, drawn)
        if solo:
            seat = table.own_seat(table.seated[0])
            screen = hand.with_table(screen, Scene(table, scene.words, seat), seat)
    only_here = bool(mover and mover.present and (solo or not mover.showing.places))
    form = "picture" if drawn else "text"
    want(Kind.TABLE, (current, table.edition, form), screen, tells_turn=only_here)

    if mover and mover.present and scene.nudged and table.turn is not None:
        in_private = solo or mover.showing.places[:1] == (Place.PRIVATE,)
        person = table.people[mover.person or 0]
        if in_private:
            scene = Scene(table, own_words(person, table.chat.preferences.language))
        to = (person.telegram_id or chat) if in_private else chat
        wanted[key_of(Kind.NUDGE, to, table.moment)] = Wanted(
            Kind.NUDGE,
            to,
            public.nudge(scene, table.turn, in_group=not in_private),
            Urgency.NEWS,
            topic=0 if in_private else table.topic,
            tells_turn=True,
        )
    return wanted


def _hands(table: Table, group: int) -> dict[str, Wanted]:
    wanted = {}
    for number, seat in enumerate(table.seats):
        if seat.person is None or not seat.showing.places:
            continue
        person, place = table.people[seat.person], seat.showing.places[0]
        if person.telegram_id is None or (place is Place.GROUP and not table.is_open):
            continue
        words = own_words(person, table.chat.preferences.language)
        to_move = table.turn == number and seat.present
        moved = table.last_move is not None and table.last_move.seat == number
        shown = Wanted(
            Kind.HAND,
            person.telegram_id,
            hand.hand(Scene(table, words, number), number, in_private=place is Place.PRIVATE),
            Urgency.TURN if to_move else Urgency.OWN_MOVE if moved else Urgency.WAITING,
            holder=(person.id, seat.showing),
            last_word=not table.is_open,
            tells_turn=to_move,
        )
        if place is Place.GROUP:
            shown = replace(
                shown,
                chat=group,
                topic=table.topic,
                receiver=person.telegram_id,
                placeholder=hand.placeholder(words),
            )
        wanted[key_of(Kind.HAND, shown.chat, person.id, seat.showing.edition)] = shown
    return wanted
