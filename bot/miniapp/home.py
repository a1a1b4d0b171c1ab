"""The screens that are words and links. Each is made for the person who asks, and nobody else."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC

from bot.coach import Coach
from bot.cups.origin import Organiser
from bot.daily.origin import Daily
from bot.directory import Account, Chat, Directory
from bot.locales import Words
from bot.miniapp import pages, protocol
from bot.miniapp.connection import Connection
from bot.miniapp.text import PageText
from bot.pool.origin import Pool
from bot.ratings.calendar import Period
from bot.ratings.rankings import Listing
from bot.ratings.records import Records
from bot.rooms.lobbies import Lobbies
from bot.rooms.origins import Chats
from bot.rooms.space import RoomTaken
from bot.runtime.actions import Actions
from bot.table.invitations import Invite
from bot.table.model import Table
from bot.table.people import Actor, LeagueId, Role
from bot.table.refusal import Refused
from bot.table.viewing import table_view
from bot.wording import links, names
from bot.wording.cups.text import CupText
from bot.wording.daily import to_share
from bot.wording.refusals import explain

MATCHES_A_PAGE = 8
MOST_LEAGUES = 30

Maker = Callable[[Account, str, Words], Awaitable[protocol.Page]]


@dataclass(frozen=True, slots=True)
class Home:
    directory: Directory
    records: Records
    lobbies: Lobbies
    chats: Chats
    actions: Actions
    coach: Coach
    daily: Daily
    organiser: Organiser
    pool: Pool
    bot: str

    def screens(self) -> dict[str, "PageScreen"]:
        makers: dict[str, Maker] = {
            "home": self._home,
            "daily": self._daily,
            "lessons": self._lessons,
            "record": self._record,
            "history": self._history,
            "leagues": self._leagues,
            "league": self._league,
            "rules": self._rules,
        }
        return {route: PageScreen(self, make) for route, make in makers.items()}

    async def introduced(self, connection: Connection, account: Account) -> Actor:
        first_name = names.for_strangers(connection.launch.first_name)
        return _actor(await self.directory.introduce(account, first_name, self.pool))

    async def do(
        self, connection: Connection, account: Account, request: protocol.Act
    ) -> protocol.Done:
        standings, words = self.daily.standings, connection.words
        if request.do == pages.PLAY_NOW:
            found = await self.pool.join(await self.introduced(connection, account))
            return protocol.Done(request.id, go=f"table/{found.code}")
        if request.do == pages.FEEDBACK:
            return protocol.Done(request.id, link=links.private_link(self.bot, links.FEEDBACK))
        if request.do == pages.SHARE:
            day = await standings.own(_actor(account))
            return protocol.Done(
                request.id, link=to_share(day, standings.days.zone, self.bot, words)
            )
        if request.do not in (*pages.WAYS_TO_PLAY, pages.PLAY_DAILY, pages.REMIND, pages.QUIET):
            raise Refused("moved-on")
        actor, table = _actor(await self.directory.enrol(account)), None
        if request.do in pages.WAYS_TO_PLAY:
            table = await self._open_a_table(actor, request.do == "friends")
        elif request.do == pages.PLAY_DAILY:
            table = await self.daily.deals.play(actor)
        else:
            await standings.set_reminder(actor.named.id, request.do == pages.REMIND)
        return protocol.Done(request.id, go=f"table/{table.code}" if table else "daily")

    async def _open_a_table(self, actor: Actor, with_friends: bool) -> Table:
        """Or find the lobby that they have open."""
        opening = await self.chats.opening_alone(actor)
        chat = await self.directory.chat_of_league(opening.league.id)
        assert chat
        chosen = {} if with_friends else chat.preferences.for_computers
        try:
            table = await self.lobbies.open(opening, opening.league.defaults.with_values(chosen))
        except RoomTaken as taken:
            if (table := taken.table).match:
                raise Refused("own-table-open") from None
        if with_friends:
            return await self.actions.perform(table.id, actor, Invite())
        return table

    async def _home(self, account: Account, _: str, words: Words) -> protocol.Page:
        tables = await self.lobbies.tables.of_person(account.id)
        listed = [await self._listed(table, account, words) for table in tables]
        cups = self.organiser.cups
        own = [CupText(await cups.view(cup), words, UTC) for cup in cups.of_person(account.id)]
        streak, notice = await self.daily.standings.streak(account.id), self.pool.tables.door.notice
        return pages.home(listed, own, self.pool.is_on, streak, notice, words)

    async def _daily(self, account: Account, league: str, words: Words) -> protocol.Page:
        standings = self.daily.standings
        groups = await self._groups(await standings.groups_of(account.id))
        if league:
            chat = await self._one_of(groups, league, account)
            return pages.day_in(chat, await standings.of_group(chat.id), account.person, words)
        day = await standings.own(_actor(account))
        tables = await self.lobbies.tables.readable([each.table_id for each in day.tries])
        codes = {table.id: table.code for table in tables}
        return pages.own_day(day, codes, groups, standings.days.zone, words)

    async def _lessons(self, account: Account, _: str, words: Words) -> protocol.Page:
        return pages.lessons(words)

    async def _record(self, account: Account, _: str, words: Words) -> protocol.Page:
        standing, partner = await self.records.standing(None, account.id)
        trend = await self.coach.trend(account.id, None)
        rivals = await self.records.rankings.rivals(account.id, 1)
        won = await self.organiser.cups.won_by(account.id, None)
        page = pages.record(standing, partner, trend, won, rivals, words)
        return pages.with_the_ladder(page, words) if self.pool.is_on else page

    async def _history(self, account: Account, before: str, words: Words) -> protocol.Page:
        latest = await self.records.history(account.id, MATCHES_A_PAGE, _number(before))
        matches = [await self._listed(table, account, words) for table in latest.tables]
        more = latest.total == MATCHES_A_PAGE and bool(matches)
        past = [] if before else await self.organiser.cups.past(None, account.id)
        cups = [CupText(view, words, UTC) for view in past]
        return pages.history(matches, cups, account.id, latest.void, more, words)

    async def _leagues(self, account: Account, _: str, words: Words) -> protocol.Page:
        return pages.leagues(await self._groups_of(account), words)

    async def _league(self, account: Account, route: str, words: Words) -> protocol.Page:
        league, pairs, number = [*route.split("/"), "", ""][:3]
        chat = await self._one_of(await self._groups_of(account), league, account)
        # Only the leader may make a week's or an evening's list, and any worker may be here.
        listing = Listing(Period.ALL, pairs == "1", _number(number) or 1)
        page = await self.records.rankings.page(chat.id, listing, None, account.id)
        return pages.league(chat, listing, page, words)

    async def _rules(self, account: Account, _: str, words: Words) -> protocol.Page:
        return pages.rules(words)

    async def _groups_of(self, account: Account) -> list[Chat]:
        return await self._groups(await self.records.leagues_of(account.id))

    async def _groups(self, leagues: list[LeagueId]) -> list[Chat]:
        chats = await self.directory.chats_of(leagues[:MOST_LEAGUES])
        return [chat for chat in chats if chat.telegram_id and not chat.private]

    async def _one_of(self, own: list[Chat], league: str, account: Account) -> Chat:
        """Unless Telegram says that they have left the group."""
        chat = next((each for each in own if str(each.id) == league), None)
        role = chat and await self.chats.role(chat.id, account.telegram_id, Role.MEMBER)
        if chat is None or role is Role.WATCHER:
            raise Refused("not-your-league")
        return chat

    async def _listed(self, table: Table, account: Account, words: Words) -> pages.Listed:
        chat = await self.directory.chat_of_league(table.league)
        return pages.Listed(PageText(table_view(table, account.id), words), chat)


class PageScreen:
    def __init__(self, home: Home, make: Maker) -> None:
        self._home = home
        self._make = make

    @asynccontextmanager
    async def open(self, connection: Connection, route: str) -> AsyncIterator[None]:
        account = await self._admit(connection)
        connection.greet(account)
        connection.socket.send(await self._make(account, route, connection.words))
        yield

    async def act(
        self, connection: Connection, request: protocol.Act | protocol.MakeMove
    ) -> protocol.Done | protocol.Refusal:
        try:
            if not isinstance(request, protocol.Act):
                raise Refused("moved-on")
            return await self.do(connection, await self._admit(connection), request)
        except Exception as error:
            return protocol.Refusal(request.id, explain(error, connection.words))

    async def do(
        self, connection: Connection, account: Account, request: protocol.Act
    ) -> protocol.Done:
        return await self._home.do(connection, account, request)

    async def _admit(self, connection: Connection) -> Account:
        if not self._home.actions.throttle.charge(connection.launch.user):
            raise Refused("slow-down")
        return await connection.launch.account(self._home.directory)


def _actor(account: Account) -> Actor:
    return Actor(account.person, user=account.telegram_id)


def _number(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdecimal() and len(word) < 10 else None
