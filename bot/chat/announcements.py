"""What the bot says unasked: a new lobby, a lost place in line, the champion, the daily deals."""

from functools import partial

from bot.chat.handlers.request import Services
from bot.chat.outbox.groups import link_to
from bot.chat.screens import daily, guides, league, queue
from bot.chat.screens.scene import hand_words, own_words
from bot.chat.screens.screen import Screen
from bot.chat.sync.display import load
from bot.chat.telegram.threads import MAIN, Thread
from bot.directory import Account, Chat
from bot.locales import DEFAULT, words_for
from bot.ratings.calendar import Period
from bot.ratings.rankings import Listing
from bot.rooms.queues import Dropped
from bot.runtime.scheduler import Scheduler
from bot.runtime.tables import Change
from bot.storage import reminders
from bot.table.people import LeagueId, PersonId, Role
from bot.table.policy import Seating
from bot.table.status import Reason, Status


class Announcements:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._database = services.tables.database
        self._replies = services.delivery.replies
        self._now = services.tables.clock.calendar_now
        self._scheduler = Scheduler(services.tables.clock)
        self._announced: set[int] = set()  # Lobbies.

    def table_changed(self, change: Change) -> None:
        """A lobby whose seats are all held is no news until one comes free."""
        table = change.table
        if table.status is not Status.LOBBY:
            self._announced.discard(table.id)
        elif (
            table.id not in self._announced
            and table.seating is Seating.OPEN
            and table.has_room_for(None)
        ):
            self._announced.add(table.id)
            self._scheduler.plan(table.id, 0, partial(self._tell_of, table.league, table.id))

    def dropped(self, dropped: Dropped) -> None:
        if dropped.table.reason is not Reason.GONE:
            self._services.tasks.spawn(self._tell_those_dropped(dropped))

    async def announce_champions(self) -> None:
        for due in await reminders.champions_due(self._database, self._now()):
            chat = await self._services.directory.chat_of_league(LeagueId(due))
            if chat and chat.telegram_id:
                thread = Thread(chat.preferences.only_topic or 0)
                self._replies.announce(
                    chat.telegram_id, thread, "champion", partial(self._champion, chat)
                )

    async def remind_of_the_daily(self) -> None:
        standings = self._services.daily.standings

        async def reminder(account: Account) -> Screen | None:
            if not await standings.claim_reminder(account.id):
                return None
            return daily.reminder(await standings.streak(account.id), own_words(account, DEFAULT))

        for account in await self._services.directory.accounts_of(await standings.to_remind()):
            if account.telegram_id:
                self._replies.announce(
                    account.telegram_id, MAIN, "daily", partial(reminder, account)
                )

    async def stop(self, grace: float) -> None:
        await self._scheduler.stop(grace)

    async def _tell_those_dropped(self, dropped: Dropped) -> None:
        table, directory = dropped.table, self._services.directory
        chat = await directory.chat_of_league(table.league)
        if chat is None or chat.telegram_id is None:
            return
        display, _ = await load(self._database, table)
        accounts = await directory.accounts_of([person.id for person in dropped.people])
        screen = queue.dropped(accounts, table.is_open, words_for(chat.preferences.language))
        self._replies.proclaim(chat.telegram_id, display.last_thread(table), screen)

    async def _tell_of(self, group: LeagueId, table_id: int) -> None:
        directory = self._services.directory
        people = [PersonId(each) for each in await reminders.due(self._database, group, table_id)]
        for account in await directory.accounts_of(people):
            if account.telegram_id:
                word = partial(self._word_of_a_lobby, group, table_id, account)
                self._replies.announce(account.telegram_id, MAIN, ("lobby", table_id), word)

    async def _word_of_a_lobby(
        self, group: LeagueId, table_id: int, account: Account
    ) -> Screen | None:
        """If it comes too late, or Telegram does not vouch for them, they wait for the next."""
        services = self._services
        chat, table = (
            await services.directory.chat_of_league(group),
            await services.tables.get(table_id),
        )
        if account.id == table.opener or account.id in (*table.seated, *table.expected):
            await reminders.remove(self._database, group, account.id)
            return None
        user = account.telegram_id
        if not (chat and chat.telegram_id and user and table.has_room_for(account.id)):
            return None
        if await services.admins.role(chat.telegram_id, user, Role.MEMBER) in (None, Role.WATCHER):
            return None
        if not await reminders.remove(self._database, group, account.id):
            return None
        link = link_to(
            chat.telegram_id, services.delivery.table_message(table_id, chat.telegram_id)
        )
        return guides.lobby_opened(chat.title, link, hand_words(account, chat.preferences.language))

    async def _champion(self, chat: Chat) -> Screen | None:
        now, calendar, records = self._now(), chat.preferences.calendar, self._services.records
        this_week = calendar.week(now)
        last_week = calendar.week(this_week.start - 1)
        people = await records.rankings.page(chat.id, Listing(Period.WEEK), last_week)
        pairs = await records.rankings.page(chat.id, Listing(Period.WEEK, pairs=True), last_week)
        if await reminders.claim_champion(self._database, chat.id, now, this_week.end):
            return league.champion(people, pairs, words_for(chat.preferences.language))
        return None
