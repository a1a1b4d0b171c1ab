"""Which messages a table should have, and what each should show. Nothing here makes a call."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from msgspec import Struct

from bot.chat.callbacks import Code
from bot.chat.outbox.urgency import Urgency
from bot.chat.screens import hand, lobby, pictures, queue, results
from bot.chat.screens import table as public
from bot.chat.screens.app import App
from bot.chat.screens.scene import Scene, hand_words, own_words
from bot.chat.screens.screen import Button, Screen
from bot.chat.sync import destinations
from bot.chat.sync.destinations import Destination
from bot.chat.sync.display import Display, HandPlace, HandRequest
from bot.chat.sync.keys import (
    EndingKey,
    HandKey,
    Key,
    LobbyKey,
    MenuKey,
    NudgeKey,
    OfferKey,
    SummonsKey,
    TableKey,
)
from bot.chat.telegram.threads import MAIN, Thread
from bot.directory import Account, Chat, TelegramId
from bot.game.hand import Phase
from bot.locales import Words
from bot.table.people import LeagueId, Person, PersonId
from bot.table.seating import SILENT_SECONDS
from bot.table.status import Reason, Status
from bot.table.view import MatchView, TableView, without_cards
from bot.table.waiting import HeldFor, people_in

SUMMONS_SECONDS = 6  # For a player who has not moved by now, and has no hand in sight.
# Someone who has closed the Mini App and not moved by now is not watching the chat either.
RECALL_SECONDS = 5

Views = Callable[[PersonId | None], TableView]


@dataclass
class Wanted:
    draw: Callable[[], Screen]
    urgency: Urgency
    thread: Thread = MAIN
    request: HandRequest | None = None  # Set for a hand, as is the move number.
    move_number: int = 0
    receiver: TelegramId | None = None  # Set for a hand in the group, as is the placeholder.
    placeholder: Screen | None = None
    final: bool = False  # Edited if it is there, never posted, and then left alone.
    after_turn: float | None = None  # Posted only once the turn has been showing this long.
    not_before: float = -math.inf  # Nor before this.
    renew: bool = False  # A hand in the group that should be sent afresh.
    tells_turn: bool = False  # The turn clock waits until this is shown.
    aimed_at: bool = False  # A hand in the group, in sight, whose player is to move.
    becomes: Key | None = None  # A nudge that, once posted, takes this message's place.
    frozen: bool = False  # Posted if it is missing, but not kept up to date.

    @cached_property
    def screen(self) -> Screen:
        """Drawn on demand, since a waiting hand is often outdated before it is sent."""
        return self.draw()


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
    out_of_sight: bool = False  # The hand of the player to move is known to be buried.


def plan(views: Views, display: Display, around: Surroundings) -> dict[Key, Wanted]:
    return _Planner(views, display, around).wanted()


class _Planner:
    def __init__(self, views: Views, display: Display, around: Surroundings) -> None:
        self._views, self._display, self._around = views, display, around
        self._table = table = views(None)
        self._players = {
            number: around.accounts[seat.person.id]
            for number, seat in enumerate(table.seats)
            if seat.person
        }
        players = self._players.values()
        self._destinations = destinations.of_places(display, around.chats, players)
        self._home = self._destinations[0] if self._destinations else None
        host = table.host
        self._among_friends = host is not None and any(each.id != host.id for each in players)
        if self._among_friends and self._home is None and display.places:
            self._home = destinations.NOWHERE
        if self._home and self._among_friends:
            self._destinations = destinations.among_friends(display, self._home, players)
        self._group = next(
            (destination for destination in self._destinations if not destination.private), None
        )
        # With half their time gone, a player may not be looking at the app that they have open.
        self._in_app = {p for p in around.in_app if not (table.nudged and p == table.awaited)}
        if table.status is Status.PAUSED:  # It may leave our memory before they close the app.
            self._in_app.clear()
        present = [s.person.id for s in table.seats if s.person and not s.away]
        self._all_in_app = bool(self._in_app) and self._in_app.issuperset(present)
        # Whoever has the table in their own chat has their hand in the same message.
        owners = {destination.owner for destination in self._destinations}
        self._spots = {
            account.id: self._usable_spot(account)
            for account in self._players.values()
            if account.id not in owners
        }

    def wanted(self) -> dict[Key, Wanted]:
        table = self._table
        wanted: dict[Key, Wanted] = {}
        if self._home is None:
            return wanted
        if table.reason is not Reason.GONE:
            for destination in self._destinations:
                wanted.update(
                    self._match(destination, table.match)
                    if table.match
                    else self._lobby(destination)
                )
            if table.match is None:
                wanted.update(self._offers(self._home))
            elif table.queue and any(seat.computer and seat.starter for seat in table.seats):
                # A player has left the match. Their seat is not held.
                key = OfferKey(self._home.chat, 0)
                if not self._aiming or key in dict(self._display.messages):
                    wanted[key] = self._call(self._home, "seat-free", people_in(table.queue))
            wanted.update(self._left_behind(self._home))
        for seat, account in self._players.items():
            if account.id in self._spots:
                wanted.update(self._hands(seat, account))
        if table.turn is not None and table.awaited is not None:
            wanted.update(self._reminder(table.turn, table.awaited, wanted))
        return wanted

    @property
    def _aiming(self) -> bool:
        """A thumb may be over a hand in the group, which anything that we post there would lift."""
        awaited = self._table.awaited
        in_use = (
            awaited and self._spots.get(awaited) is HandPlace.GROUP and awaited not in self._in_app
        )
        return bool(in_use) and not (self._table.nudged or self._around.out_of_sight)

    def _reminder(
        self, seat: int, person: PersonId, others: Mapping[Key, Wanted]
    ) -> dict[Key, Wanted]:
        if self._table.nudged:
            return self._nudge(seat, others)
        found: dict[Key, Wanted] = {}
        if person in self._around.left_app:
            due = self._around.left_app[person] + RECALL_SECONDS  # Links flicker.
            found = {
                key: replace(nudge, after_turn=RECALL_SECONDS, not_before=due, tells_turn=False)
                for key, nudge in self._nudge(seat, others).items()
            }
        elif person not in self._in_app:
            found = dict(self._summons(seat))
        if not self._aiming:
            return found
        half = (self._table.options.turn_seconds or SILENT_SECONDS) / 2
        posted = dict(self._display.messages)
        # With a clock, the nudge comes at that moment.
        kept = {k: w for k, w in found.items() if k in posted or not self._table.clock}
        return {key: replace(want, after_turn=half) for key, want in kept.items()}

    def _left_behind(self, home: Destination) -> Iterator[tuple[Key, Wanted]]:
        """A lobby's menus stay while it does, and whoever has lost their seat is told so."""
        table, shown_in = self._table, {each.chat for each in self._destinations}
        for key, _ in self._display.messages:
            if isinstance(key, MenuKey) and table.status is Status.LOBBY:
                yield key, Wanted(lambda: Screen(""), Urgency.FREE, frozen=True)
            was_a_hand = isinstance(key, HandKey) and key.person not in table.seated
            if was_a_hand or (isinstance(key, LobbyKey | TableKey) and key.chat not in shown_in):
                yield from self._farewell(key, home)

    def _farewell(self, key: Key, home: Destination) -> Iterator[tuple[Key, Wanted]]:
        user = dict(self._display.messages)[key].receiver or key.chat
        known = (self._around.accounts.get(each.id) for each in self._table.roster if each)
        account = next((each for each in known if each and each.telegram_id == user), None)
        if user < 0 or (account and account.id in self._table.seated):
            return  # The table has moved, or that chat no longer takes it.
        scene = Scene(self._table, self._words_of(account) if account else home.words)
        screen = hand.farewell(scene, account.id if account else None)
        if isinstance(key, TableKey) and key.picture:
            screen = screen._replace(picture=pictures.table(scene))
        yield key, Wanted(lambda: screen, Urgency.NEWS, final=True)

    def _usable_spot(self, account: Account) -> HandPlace | None:
        usable = {
            HandPlace.PRIVATE: account.telegram_id not in self._around.stalled,
            HandPlace.GROUP: self._group is not None and self._around.ephemeral,
        }
        return next((s for s in self._display.hand_of(account.id).spots if usable[s]), None)

    def _scene(self, destination: Destination) -> Scene:
        """With no cards. A host sees more of their own table than its guests do."""
        unreached = [p for p, spot in self._spots.items() if spot is None and p not in self._in_app]
        table = self._table
        if destination.owner is not None:
            table = without_cards(self._views(destination.owner))
        return Scene(table, destination.words, unreached, destination.preferences.calendar.zone)

    def _lobby(self, destination: Destination) -> Iterator[tuple[Key, Wanted]]:
        table = self._table
        draw = partial(
            lobby.lobby,
            self._scene(destination),
            self._around.bot,
            self._around.accounts[destination.owner].person if destination.owner else None,
            destination.preferences.defaults,
            self._app_button(destination.private, destination.words),
        )
        yield (
            LobbyKey(destination.chat, destination.edition),
            self._on(destination, draw, final=not table.status.is_open),
        )

    def _offers(self, home: Destination) -> Iterator[tuple[Key, Wanted]]:
        """Those whose seats are held may not be looking, so they get a message that notifies."""
        table = self._table
        called: dict[OfferKey, list[Person]] = {}
        others_wait = table.queue or any(hold.why is HeldFor.NEXT for hold in table.holds)
        for hold in table.holds:
            account = self._around.accounts.get(hold.person.id)
            rematch = hold.why is HeldFor.REMATCH
            if hold.why is HeldFor.NEXT or (rematch and others_wait):
                called.setdefault(OfferKey(home.chat, hold.until, rematch), []).append(hold.person)
            elif table.host and account and account.telegram_id:
                scene = Scene(table, own_words(account, home.preferences.language))
                asked = Wanted(partial(queue.rematch_asked, scene, table.host), Urgency.NEWS)
                yield OfferKey(account.telegram_id, hold.until), asked
        for key, people in called.items():
            yield key, self._call(home, "seat-kept" if key.rematch else "seat-offered", people)

    def _call(self, home: Destination, sentence: str, people: Collection[Person]) -> Wanted:
        accounts = self._around.accounts
        users = {p: accounts[p.id].telegram_id if p.id in accounts else None for p in people}
        return self._on(home, partial(queue.call, self._scene(home), sentence, users), frozen=True)

    def _on(
        self,
        destination: Destination,
        draw: Callable[[], Screen],
        urgency: Urgency = Urgency.NEWS,
        **more: Any,
    ) -> Wanted:
        """Among friends, a chat that refuses the table is treated as one that refuses a hand."""
        request = (
            self._display.hand_of(destination.owner)
            if self._among_friends and destination.owner
            else None
        )
        return Wanted(draw, urgency, destination.thread, request, **more)

    def _match(self, destination: Destination, match: MatchView) -> Iterator[tuple[Key, Wanted]]:
        table, around, scene = self._table, self._around, self._scene(destination)
        posted = [
            k
            for k, _ in self._display.messages
            if isinstance(k, TableKey) and k.chat == destination.chat
        ]
        for key in posted:
            if 0 < key.hand < match.hand_number or not table.status.is_open:
                draw: Callable[[], Screen] = partial(
                    results.result, scene, key.hand or match.hand_number, key.picture
                )
                yield key, Wanted(draw, self._table_urgency, final=True)
        if table.result:
            if table.result.booked:  # Otherwise it is about to get its number.
                sheet = around.pictures and table.status is Status.FINISHED
                yield (
                    EndingKey(destination.chat),
                    self._on(destination, partial(results.ending, scene, sheet)),
                )
            return

        drawn = around.pictures and destination.preferences.pictures
        # A new picture for each deal would push the hands in the group off their screens.
        stays = drawn and HandPlace.GROUP in self._spots.values()
        key = TableKey(
            destination.chat, 0 if stays else match.hand_number, destination.edition, drawn
        )
        draw = partial(self._table_screen, scene, destination, drawn)
        # Only the first table, and one that somebody has asked for, come promptly.
        has_come = any(each.edition == key.edition for each in posted)
        frozen = destination.owner in self._in_app
        if has_come and (frozen or self._all_in_app):
            yield (
                key,
                self._on(
                    destination,
                    draw,
                    Urgency.UNWATCHED,
                    move_number=match.move_number,
                    frozen=frozen,
                ),
            )
            return
        own_turn = destination.owner is not None and destination.owner == table.awaited
        urgency = Urgency.TABLE if key in posted and not own_turn else Urgency.NEWS
        only_here = destination is self._group and table.awaited in scene.out_of_reach
        yield key, self._on(destination, draw, urgency, tells_turn=own_turn or only_here)

    @property
    def _table_urgency(self) -> Urgency:
        return Urgency.UNWATCHED if self._all_in_app else Urgency.TABLE

    def _app_button(self, private: bool, words: Words) -> Button | None:
        app = self._around.app
        return app.button(self._table.code, private, words) if app else None

    def _table_screen(self, scene: Scene, destination: Destination, drawn: bool) -> Screen:
        """In a player's own chat, their hand is the table."""
        if scene.match.phase is Phase.OVER and scene.table.status is Status.PLAYING:
            return results.result(scene, scene.match.hand_number, drawn)
        app = self._app_button(destination.private, destination.words)
        if destination.owner is None:
            return public.table(scene, self._around.bot, drawn, app)
        own = Scene(self._views(destination.owner), scene.words, scene.out_of_reach)
        confirming = self._around.accounts[destination.owner].confirms_cards
        screen = hand.hand(own, [], False, confirming, app)
        return screen._replace(picture=pictures.table(scene)) if drawn else screen

    def _hands(self, seat: int, account: Account) -> Iterator[tuple[Key, Wanted]]:
        user, home, group = account.telegram_id, self._home, self._group
        if user is None or home is None:
            return
        request, spot = self._display.hand_of(account.id), self._spots[account.id]
        words, urgency = self._words_of(account), self._hand_urgency(seat)
        frozen = account.id in self._in_app

        def wanted(at: HandPlace) -> partial[Wanted]:
            def draw() -> Screen:
                scene, beside = Scene(self._views(account.id), words), at is HandPlace.GROUP
                top = [] if beside else [hand.heading(home.title, words)]
                app = None if beside else self._app_button(True, words)  # The table has it.
                screen = hand.hand(scene, top, beside, account.confirms_cards, app)
                has_a_tap = any(button.data for row in screen.keyboard for button in row)
                if self._around.app and self._table.status.is_open and not has_a_tap:
                    # It may be frozen before it has a card to tap.
                    wake = scene.button("button-my-cards", Code.MY_CARDS)
                    return screen._replace(keyboard=[[wake, app] if app else [wake]])
                return screen

            return partial(
                Wanted,
                draw,
                urgency,
                request=request,
                move_number=self._table.match.move_number if self._table.match else 0,
                final=not self._table.status.is_open,
                tells_turn=urgency is Urgency.TURN and at is spot and not frozen,
                frozen=frozen,
            )

        # A stalled private chat keeps its hand, so that it is up to date when the stall ends.
        if request.spots[:1] == (HandPlace.PRIVATE,) or spot is HandPlace.PRIVATE:
            key = HandKey(user, account.id, request.edition)
            yield key, wanted(HandPlace.PRIVATE)(thread=Thread(request.topic))
        if group and spot is HandPlace.GROUP and self._table.status.is_open:
            key = HandKey(group.chat, account.id, request.edition)
            blank = hand.placeholder(words, dealt=self._table.match is not None)
            yield (
                key,
                wanted(HandPlace.GROUP)(
                    thread=group.thread,
                    receiver=user,
                    placeholder=blank,
                    aimed_at=account.id == self._table.awaited and self._aiming,
                    renew=account.id in self._around.renewing and not frozen,
                ),
            )

    def _hand_urgency(self, seat: int) -> Urgency:
        table, match = self._table, self._table.match
        if table.turn == seat and table.awaited is not None:
            return Urgency.TURN
        if match and match.phase is Phase.OVER:
            return Urgency.RESULT
        under_way = table.turn is not None and match and (match.trick.plays or match.last_trick)
        if under_way and match and match.last_mover != seat:
            return Urgency.WAITING
        return Urgency.OWN_CARDS

    def _nudge(self, seat: int, others: Mapping[Key, Wanted]) -> dict[Key, Wanted]:
        """In a private chat it is the hand itself, sent afresh: the old one may have been cleared.

        In the group it is a mention, with a button for the cards.
        """
        account, match, group = self._players[seat], self._table.match, self._group
        user = account.telegram_id
        assert match
        if user is None or self._display.nudged_for == match.move_number:
            return {}
        private = NudgeKey(user, match.move_number)
        if private in dict(self._display.messages):  # Schema 0001's was a message of its own.
            draw = partial(public.nudge, Scene(self._table, self._words_of(account)), seat, None)
            return {private: Wanted(draw, Urgency.NEWS)}
        for key, hand_there in others.items():
            if key.chat == user and hand_there.tells_turn:
                fresh = replace(hand_there, urgency=Urgency.NEWS, move_number=match.move_number)
                return {private: replace(fresh, becomes=key)}
        if group is None:
            return {}
        draw = partial(public.nudge, Scene(self._table, group.words), seat, user)
        mention = Wanted(draw, Urgency.NEWS, group.thread, tells_turn=True)
        return {NudgeKey(group.chat, match.move_number): mention}

    def _summons(self, seat: int) -> Iterator[tuple[Key, Wanted]]:
        """As an admin we hear the talk and bring the hand down ourselves, so need no button.

        Nor does the first move at a text table, which has only just come with one.
        """
        group, match = self._group, self._table.match
        spot = self._spots.get(self._players[seat].id, HandPlace.PRIVATE)
        may_be_lost = spot is None or (spot is HandPlace.GROUP and not self._around.bot_is_admin)
        if not (group and match and may_be_lost):
            return
        if match.move_number or group.preferences.pictures:
            draw = partial(public.summons, Scene(self._table, group.words), seat)
            wanted = Wanted(draw, Urgency.NEWS, group.thread, after_turn=SUMMONS_SECONDS)
            yield SummonsKey(group.chat, match.move_number), wanted

    def _words_of(self, account: Account) -> Words:
        assert self._home
        return hand_words(account, self._home.preferences.language)
