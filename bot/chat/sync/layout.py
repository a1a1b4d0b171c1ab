"""Where a table and each player's hand are shown, and who is looking elsewhere."""

from collections.abc import Callable, Collection, Mapping

from msgspec import Struct

from bot.chat.screens.app import App
from bot.chat.screens.scene import hand_words
from bot.chat.sync import destinations
from bot.chat.sync.display import Display, HandPlace
from bot.directory import Account, Chat, TelegramId
from bot.locales import Words
from bot.table.people import LeagueId, PersonId
from bot.table.policy import Seating
from bot.table.status import Status
from bot.table.view import TableView, without_cards

Views = Callable[[PersonId | None], TableView]


class Surroundings(Struct, frozen=True):
    """All that a plan depends on besides the table and its display."""

    bot: str
    accounts: Mapping[PersonId, Account]
    chats: Mapping[LeagueId, Chat]
    stalled: Collection[TelegramId] = ()  # Chats that Telegram will not let us write to for now.
    pictures: bool = True  # False once one has failed at this table.
    ephemeral: bool = True  # Hands may be tried in a group.
    bot_is_admin: bool = False  # In the table's group.
    renewing: Collection[PersonId] = ()
    app: App | None = None
    in_app: Collection[PersonId] = ()
    left_app: Mapping[PersonId, float] = {}  # When each closed it, if not seen here since.
    crowded: bool = False  # Telegram's overall limit is nearly spent.
    out_of_sight: bool = False  # The hand of the player to move is known to be buried.


class Layout:
    def __init__(self, views: Views, display: Display, around: Surroundings) -> None:
        self.views, self.display, self.around = views, display, around
        table = views(None)
        # In private chats, a table is its opener's.
        host = None if table.seating is Seating.OPEN else table.opener
        if table.match is None and any(table.starters):  # It is sealed, and shown only to players.
            table = without_cards(views(next(filter(None, table.starters))))
        self.table = table
        self.players = {
            number: around.accounts[seat.person.id]
            for number, seat in enumerate(table.seats)
            if seat.person
        }
        players = self.players.values()
        self.destinations = destinations.of_places(display, around.chats, players)
        self.home = self.destinations[0] if self.destinations else None
        if any(place.silent for place in display.places):
            self.destinations = []
        # A host who has only ever opened the Mini App cannot be written to, like some guests.
        self.among_friends = table.among_strangers or (
            host is not None
            and (
                any(each.id != host for each in players)
                or HandPlace.PRIVATE not in display.hand_of(host).spots
            )
        )
        if self.among_friends and self.home is None and display.places:
            self.home = destinations.NOWHERE
        if self.home and self.among_friends:
            self.destinations = destinations.among_friends(display, self.home, players)
        self.group = next(
            (destination for destination in self.destinations if not destination.private), None
        )
        # With half their time gone, a player may not be looking at the app that they have open.
        self.in_app = {p for p in around.in_app if not (table.nudged and p == table.awaited)}
        if table.status is Status.PAUSED:  # It may leave our memory before they close the app.
            self.in_app.clear()
        present = [s.person.id for s in table.seats if s.person and not s.away]
        self.all_in_app = bool(self.in_app) and self.in_app.issuperset(present)
        # Whoever has the table in their own chat has their hand in the same message.
        owners = {destination.owner for destination in self.destinations}
        self.spots = {
            account.id: self._usable_spot(account)
            for account in self.players.values()
            if account.id not in owners
        }
        if table.among_strangers:
            self.destinations = list(filter(self._is_needed, self.destinations))

    @property
    def aiming(self) -> bool:
        """A thumb may be over a hand in the group, which anything that we post there would lift."""
        awaited = self.table.awaited
        in_use = (
            awaited and self.spots.get(awaited) is HandPlace.GROUP and awaited not in self.in_app
        )
        return bool(in_use) and not (self.table.nudged or self.around.out_of_sight)

    def words_of(self, account: Account) -> Words:
        assert self.home
        return hand_words(account, self.home.preferences.language)

    def _is_needed(self, destination: destinations.Destination) -> bool:
        """Whoever plays with strangers in the Mini App costs the budget nothing."""
        in_app = self.in_app if self.table.status.is_open else {*self.in_app, *self.around.left_app}
        in_use = any(key.chat == destination.chat for key, _ in self.display.messages)
        return in_use or destination.owner not in in_app

    def _usable_spot(self, account: Account) -> HandPlace | None:
        usable = {
            HandPlace.PRIVATE: account.telegram_id not in self.around.stalled,
            HandPlace.GROUP: self.group is not None and self.around.ephemeral,
        }
        return next((s for s in self.display.hand_of(account.id).spots if usable[s]), None)
