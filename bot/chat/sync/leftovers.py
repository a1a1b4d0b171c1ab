"""What becomes of messages that are no part of the table as it now stands."""

from collections.abc import Iterator

from bot.chat.outbox.urgency import Urgency
from bot.chat.screens import hand, pictures
from bot.chat.screens.scene import Scene
from bot.chat.screens.screen import Screen
from bot.chat.sync.destinations import Destination
from bot.chat.sync.keys import (
    HandKey,
    Key,
    LobbyKey,
    MenuKey,
    TableKey,
)
from bot.chat.sync.layout import Layout
from bot.chat.sync.wanted import Wanted
from bot.table.status import Status


def left_behind(layout: Layout, home: Destination) -> Iterator[tuple[Key, Wanted]]:
    """A lobby's menus stay while it does, and whoever has lost their seat is told so."""
    table, shown_in = layout.table, {each.chat for each in layout.destinations}
    for key, _ in layout.display.messages:
        if isinstance(key, MenuKey) and table.status is Status.LOBBY:
            yield key, Wanted(lambda: Screen(""), Urgency.FREE, frozen=True)
        was_a_hand = isinstance(key, HandKey) and key.person not in table.seated
        if was_a_hand or (isinstance(key, LobbyKey | TableKey) and key.chat not in shown_in):
            yield from _farewell(layout, key, home)


def _farewell(layout: Layout, key: Key, home: Destination) -> Iterator[tuple[Key, Wanted]]:
    user = dict(layout.display.messages)[key].receiver or key.chat
    known = (layout.around.accounts.get(each.id) for each in layout.table.roster if each)
    account = next((each for each in known if each and each.telegram_id == user), None)
    if user < 0 or (account and account.id in layout.table.seated):
        return  # The table has moved, or that chat no longer takes it.
    scene = Scene(layout.table, layout.words_of(account) if account else home.words)
    screen = hand.farewell(scene, account.id if account else None)
    if isinstance(key, TableKey) and key.picture:
        screen = screen._replace(picture=pictures.table(scene))
    yield key, Wanted(lambda: screen, Urgency.NEWS, final=True)
