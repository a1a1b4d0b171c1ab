"""Turns what a person did on the page into a command."""

from typing import Protocol

from bot.directory import NOT_STORED, Account, Directory
from bot.game.cards import PACK
from bot.locales import Words, supported
from bot.miniapp.coaching import Coaching
from bot.miniapp.pictures import REACTIONS, between_hands, position
from bot.miniapp.protocol import Act, Done, MakeMove
from bot.miniapp.subscribers import Subscribers, Viewer
from bot.rooms.lobbies import Lobbies, Opening
from bot.runtime.tables import Tables
from bot.table import conceding, invitations, lobby, play, reservations, seating, votes
from bot.table.events import Departure, Stake
from bot.table.model import Command, Outcome, Table
from bot.table.options import chosen_value
from bot.table.people import Actor, LeagueId, PersonId
from bot.table.refusal import Refused
from bot.table.view import own_cards, table_view

BEATS_BETWEEN_REACTIONS = 2


class RoomChats(Protocol):
    """What only the table's own chat can say, since a launch does not name it."""

    def link_to_share(self, invitation: str, words: Words) -> str: ...

    async def includes(self, league: LeagueId, account: Account) -> bool: ...

    async def opening_after(self, old: Table, account: Account) -> Opening: ...


class Requests:
    def __init__(
        self,
        tables: Tables,
        directory: Directory,
        lobbies: Lobbies,
        subscribers: Subscribers,
        home: RoomChats,
        coaching: Coaching,
        beat: float,
    ) -> None:
        self._tables = tables
        self._directory = directory
        self._lobbies = lobbies
        self._subscribers = subscribers
        self._home = home
        self._coaching = coaching
        self._beat = beat
        self._now = tables.clock.now

    async def move(self, viewer: Viewer, asked: MakeMove) -> Done:
        person, now = viewer.person or NOT_STORED, self._now()

        def make(table: Table) -> Outcome:
            table.require_open()
            table.own_seat(person)
            own = own_cards(table, person)
            if own is None or asked.at != position(table.code, table.move_number):
                raise Refused("moved-on")
            if asked.move not in PACK:
                return play.choose(table, person, table.move_number, asked.move, now, self._beat)
            assert table.match
            choice = play.CardChoice(
                asked.move,
                table.match.deals,
                own.seat,
                spent=len(own.received) - len(own.held),
                discard=own.discards_owed > 0,
                revoke_confirmed=asked.confirmed,
            )
            return play.play_card(table, person, choice, now, self._beat)

        if (await self._tables.change(viewer.table.id, make)).picked is None:
            viewer.connection.socket.refund()
        return Done(asked.id)

    async def act(self, viewer: Viewer, asked: Act) -> Done:
        table, words = viewer.table, asked.do.split(":")
        match words:
            case ["hint"]:
                return await self._coaching.hint(viewer, asked.id)
            case ["review", number] if number.isdecimal() and len(number) <= 3:
                self._coaching.review(viewer, int(number))
                return Done(asked.id)
            case ["react", reaction] if reaction in REACTIONS:
                self._react(viewer, reaction)
                return Done(asked.id)
            case ["sit"] | ["sit", "0" | "1"]:
                side = int(words[1]) if words[1:] else None
                table = await self._lobbies.sit(table, (await self._member(viewer)).person, side)
            case ["sit-with", whom] if whom in map(str, table.seated):
                member = (await self._member(viewer)).person
                table = await self._lobbies.sit_as_partner(table, member, PersonId(int(whom)))
            case ["queue", "0" | "1"] | ["pair", _] | ["leave-queue"] if table.host is None:
                return Done(asked.id, await self._queue(viewer, words))
            case ["invite"]:
                host, now = viewer.person or NOT_STORED, self._now()
                table = await self._tables.change(
                    table.id, lambda t: invitations.invite(t, host, now)
                )
                assert table.invitation
                return Done(asked.id, link=self._home.link_to_share(table.invitation, viewer.words))
            case ["start"]:
                table = await self._lobbies.start(table, (await self._member(viewer)).person)
            case ["rematch"]:
                opening = await self._home.opening_after(table, await self._member(viewer))
                table = await self._lobbies.rematch(opening, table)
            case _:
                person = viewer.person or NOT_STORED
                table = await self._tables.change(table.id, self._of_a_player(words, person))
        await self._subscribers.bring(viewer, table)
        return Done(asked.id)

    async def _queue(self, viewer: Viewer, words: list[str]) -> str:
        table, queues = viewer.table, self._lobbies.queues
        person, wants_partner = (await self._member(viewer)).person, words == ["queue", "1"]
        match words:
            case ["leave-queue"]:
                await queues.leave(person.id, table.league)
                return viewer.words("you-left-queue")
            case ["queue", _]:
                place = await queues.join(table.league, table.room, person, wants_partner)
            case ["pair", whom] if whom in map(str, table.people):
                place = await queues.pair(table.league, table.room, person, PersonId(int(whom)))
            case _:
                raise Refused("has-partner")
        if not place:
            return viewer.words("refused-seat-waiting")
        return viewer.words("queued-for-two" if wants_partner else "app-queued", place=place)

    def _of_a_player(self, words: list[str], person: PersonId) -> Command:
        now, actor, since = self._now(), Actor(person), self._lobbies.in_touch_since

        def command(table: Table) -> Outcome:
            table.own_seat(person)
            match words:
                case ["add-computer"]:
                    return lobby.add_computer(table, person, now)
                case ["remove-computer"]:
                    return lobby.remove_computer(table, person, now)
                case ["option", key, word]:
                    value = chosen_value(key, word, lobby.OPTIONS)
                    return lobby.choose(table, person, key, value, now)
                case ["leave"]:
                    return seating.leave(table, person, Departure.LEFT, now)
                case ["come-back"]:
                    return seating.come_back(table, person, now)
                case ["put-back"]:
                    return play.put_back(table, person)
                case ["hold-seat"] if table.host is None:
                    return reservations.hold_for_partner(table, person, now)
                case ["withdraw"]:
                    return invitations.withdraw(table, person, now)
                case ["concede", "hand" | "match" as stake, deal] if table.match and deal == str(
                    table.match.deals
                ):
                    return conceding.agree(table, person, Stake(stake), int(deal), now)
                case ["play-on"]:
                    return conceding.play_on(table, person)
                case ["pause"]:
                    return votes.pause(table, actor, now)
                case ["resume"]:
                    return votes.resume(table, actor, now)
                case ["agree-end"]:
                    return votes.end(table, actor, now, since)
                case ["agree-replace", whom] if whom in map(str, table.seated):
                    return votes.unseat(table, actor, PersonId(int(whom)), now, since)
            raise Refused("moved-on")

        return command

    async def _member(self, viewer: Viewer) -> Account:
        """A link can be passed on, so it lets its holder watch but not sit."""
        launch, directory = viewer.connection.launch, self._directory
        newcomer = Account(NOT_STORED, launch.user, launch.name, supported(launch.language))
        account = await directory.find_account(launch.user) or newcomer
        table = viewer.table
        # A group's player may have left it since the match ended. A guest was never in a chat.
        known = account.id in table.seated and (table.is_open or table.host is not None)
        if not (known or await self._home.includes(table.league, account)):
            raise Refused("only-watching")
        return await directory.save_account(account) if account.id == NOT_STORED else account

    def _react(self, viewer: Viewer, reaction: str) -> None:
        table, person, now = viewer.table, viewer.person or NOT_STORED, self._now()
        table.own_seat(person)
        if not between_hands(table_view(table, None)):
            raise Refused("no-signals")
        if now < viewer.may_react_at:
            raise Refused("slow-down")
        viewer.may_react_at = now + BEATS_BETWEEN_REACTIONS * self._beat
        self._subscribers.react((table.id, person), reaction)
