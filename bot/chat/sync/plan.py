"""Which messages a table should have, and what each should show. Nothing here makes a call."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from bot.chat.callbacks import Code
from bot.chat.outbox.urgency import Urgency
from bot.chat.screens import guides, hand, lobby, pictures, queue, results
from bot.chat.screens import table as public
from bot.chat.screens.scene import Scene, own_words
from bot.chat.screens.screen import Button, Screen
from bot.chat.sync.destinations import Destination
from bot.chat.sync.display import Display, HandPlace
from bot.chat.sync.keys import (
    EndingKey,
    HandKey,
    Key,
    LobbyKey,
    OfferKey,
    TableKey,
)
from bot.chat.sync.layout import Layout, Surroundings, Views
from bot.chat.sync.leftovers import left_behind
from bot.chat.sync.reminders import reminder
from bot.chat.sync.wanted import Wanted
from bot.chat.telegram.threads import Thread
from bot.directory import Account
from bot.game.hand import Phase
from bot.locales import Words
from bot.table.people import Person
from bot.table.status import Reason, Status
from bot.table.view import MatchView, without_cards
from bot.table.waiting import HeldFor, people_in


def plan(views: Views, display: Display, around: Surroundings) -> dict[Key, Wanted]:
    return _Planner(views, display, around).wanted()


class _Planner(Layout):
    def wanted(self) -> dict[Key, Wanted]:
        table = self.table
        wanted: dict[Key, Wanted] = {}
        if self.home is None:
            return wanted
        if table.reason is not Reason.GONE:
            for destination in self.destinations:
                wanted.update(
                    self._match(destination, table.match)
                    if table.match
                    else self._lobby(destination)
                )
            if table.match is None:
                wanted.update(self._offers(self.home))
            elif table.queue:
                wanted.update(self._free_seat(self.home, table.match))
            wanted.update(left_behind(self, self.home))
        for seat, account in self.players.items():
            if account.id in self.spots:
                wanted.update(self._hands(seat, account))
        if table.turn is not None and table.awaited is not None:
            wanted.update(reminder(self, table.turn, table.awaited, wanted))
        return wanted

    def _scene(self, destination: Destination) -> Scene:
        """With no cards. A host sees more of their own table than its guests do."""
        unreached = [p for p, spot in self.spots.items() if spot is None and p not in self.in_app]
        table = self.table
        if destination.owner is not None:
            table = without_cards(self.views(destination.owner))
        return Scene(table, destination.words, unreached, destination.preferences.calendar.zone)

    def _lobby(self, destination: Destination) -> Iterator[tuple[Key, Wanted]]:
        table = self.table
        draw = partial(
            lobby.lobby,
            self._scene(destination),
            self.around.bot,
            self.around.accounts[destination.owner].person if destination.owner else None,
            destination.preferences.defaults,
            self._app_button(destination.private, destination.words),
        )
        yield (
            LobbyKey(destination.chat, destination.edition),
            self._on(destination, draw, final=not table.status.is_open),
        )

    def _offers(self, home: Destination) -> Iterator[tuple[Key, Wanted]]:
        """Those whose seats are held may not be looking, so they get a message that notifies."""
        table = self.table
        called: dict[OfferKey, list[Person]] = {}
        others_wait = table.queue or any(hold.why is HeldFor.NEXT for hold in table.holds)
        for hold in table.holds:
            account = self.around.accounts.get(hold.person.id)
            rematch = hold.why is HeldFor.REMATCH
            if hold.why is HeldFor.NEXT or (rematch and others_wait):
                called.setdefault(OfferKey(home.chat, hold.until, rematch), []).append(hold.person)
            elif table.host and account and account.telegram_id:
                scene = Scene(table, own_words(account, home.preferences.language))
                asked = Wanted(partial(queue.rematch_asked, scene, table.host), Urgency.NEWS)
                yield OfferKey(account.telegram_id, hold.until), asked
        for key, people in called.items():
            yield key, self._call(home, "seat-kept" if key.rematch else "seat-offered", people)

    def _free_seat(self, home: Destination, match: MatchView) -> Iterator[tuple[Key, Wanted]]:
        """A player has left. Those in line are called once a hand, whoever comes and goes."""
        table, now = self.table, OfferKey(home.chat, 0, hand=match.hand_number)
        posted = [k for k, _ in self.display.messages if isinstance(k, OfferKey) and not k.until]
        if any(seat.computer and seat.starter for seat in table.seats):
            if posted or not self.aiming:
                call = self._call(home, "seat-free", people_in(table.queue))
                edited = replace(call, urgency=Urgency.WAITING, frozen=False)
                yield (posted[0], edited) if posted else (now, call)
        elif now in posted:
            yield (
                now,
                self._on(home, partial(guides.say, "seat-taken", home.words), Urgency.WAITING),
            )

    def _call(self, home: Destination, sentence: str, people: Collection[Person]) -> Wanted:
        accounts = self.around.accounts
        users = {p: accounts[p.id].telegram_id if p.id in accounts else None for p in people}
        return self._on(home, partial(queue.call, self._scene(home), sentence, users), frozen=True)

    def _on(
        self,
        destination: Destination,
        draw: Callable[[], Screen],
        urgency: Urgency = Urgency.NEWS,
        **more: Any,
    ) -> Wanted:
        """A private chat that refuses the table is treated as one that refuses a hand."""
        request = self.display.hand_of(destination.owner) if destination.owner else None
        return Wanted(draw, urgency, destination.thread, request, **more)

    def _match(self, destination: Destination, match: MatchView) -> Iterator[tuple[Key, Wanted]]:
        table, around, scene = self.table, self.around, self._scene(destination)
        posted = [
            k
            for k, _ in self.display.messages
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
        stays = drawn and HandPlace.GROUP in self.spots.values()
        key = TableKey(
            destination.chat, 0 if stays else match.hand_number, destination.edition, drawn
        )
        draw = partial(self._table_screen, scene, destination, drawn)
        # Only the first table, and one that somebody has asked for, come promptly.
        has_come = any(each.edition == key.edition for each in posted)
        frozen = destination.owner in self.in_app
        if has_come and (frozen or self.all_in_app):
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
        computers_turn = table.turn is not None and table.awaited is None
        if urgency is Urgency.TABLE and destination.owner and computers_turn:
            urgency = Urgency.ONLOOKING
        only_here = destination is self.group and table.awaited in scene.out_of_reach
        yield key, self._on(destination, draw, urgency, tells_turn=own_turn or only_here)

    @property
    def _table_urgency(self) -> Urgency:
        return Urgency.UNWATCHED if self.all_in_app else Urgency.TABLE

    def _app_button(self, private: bool, words: Words) -> Button | None:
        app = self.around.app
        return app.button(self.table.code, private, words) if app else None

    def _table_screen(self, scene: Scene, destination: Destination, drawn: bool) -> Screen:
        """In a player's own chat, their hand is the table."""
        if scene.match.phase is Phase.OVER and scene.table.status is Status.PLAYING:
            return results.result(scene, scene.match.hand_number, drawn)
        app = self._app_button(destination.private, destination.words)
        if destination.owner is None:
            return public.table(scene, self.around.bot, drawn, app)
        own = Scene(self.views(destination.owner), scene.words, scene.out_of_reach)
        own.gives_way = self.around.crowded and self.table.among_strangers
        confirming = self.around.accounts[destination.owner].confirms_cards
        screen = hand.hand(own, [], app, confirming=confirming)
        return screen._replace(picture=pictures.table(scene)) if drawn else screen

    def _hands(self, seat: int, account: Account) -> Iterator[tuple[Key, Wanted]]:
        user, home, group = account.telegram_id, self.home, self.group
        if user is None or home is None:
            return
        request, spot = self.display.hand_of(account.id), self.spots[account.id]
        words, urgency = self.words_of(account), self._hand_urgency(seat)
        frozen = account.id in self.in_app

        def wanted(at: HandPlace) -> partial[Wanted]:
            def draw() -> Screen:
                scene, beside = Scene(self.views(account.id), words), at is HandPlace.GROUP
                top = [] if beside else [hand.heading(home.title, words)]
                app = None if beside else self._app_button(True, words)  # The table has it.
                screen = hand.hand(
                    scene, top, app, beside_the_table=beside, confirming=account.confirms_cards
                )
                has_a_tap = any(button.data for row in screen.keyboard for button in row)
                if self.around.app and self.table.status.is_open and not has_a_tap:
                    # It may be frozen before it has a card to tap.
                    wake = scene.button("button-my-cards", Code.MY_CARDS)
                    return screen._replace(keyboard=[[wake, app] if app else [wake]])
                return screen

            return partial(
                Wanted,
                draw,
                urgency,
                request=request,
                move_number=self.table.match.move_number if self.table.match else 0,
                final=not self.table.status.is_open,
                tells_turn=urgency is Urgency.TURN and at is spot and not frozen,
                frozen=frozen,
            )

        # A stalled private chat keeps its hand, so that it is up to date when the stall ends.
        if request.spots[:1] == (HandPlace.PRIVATE,) or spot is HandPlace.PRIVATE:
            key = HandKey(user, account.id, request.edition)
            yield key, wanted(HandPlace.PRIVATE)(thread=Thread(request.topic))
        if group and spot is HandPlace.GROUP and self.table.status.is_open:
            key = HandKey(group.chat, account.id, request.edition)
            blank = hand.placeholder(words, dealt=self.table.match is not None)
            yield (
                key,
                wanted(HandPlace.GROUP)(
                    thread=group.thread,
                    receiver=user,
                    placeholder=blank,
                    aimed_at=account.id == self.table.awaited and self.aiming,
                    renew=account.id in self.around.renewing and not frozen,
                ),
            )

    def _hand_urgency(self, seat: int) -> Urgency:
        table, match = self.table, self.table.match
        if table.turn == seat and table.awaited is not None:
            return Urgency.TURN
        if match and match.phase is Phase.OVER:
            return Urgency.RESULT
        under_way = table.turn is not None and match and (match.trick.plays or match.last_trick)
        if under_way and match and match.last_mover != seat:
            return Urgency.WAITING
        return Urgency.OWN_CARDS
