"""One command or tap: who sent it, where, and the services that its handler may use."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass

from msgspec.structs import replace

from bot.chat.admins import Admins
from bot.chat.handlers.prompts import Prompts
from bot.chat.outbox.replies import Asker
from bot.chat.outbox.sender import Posted
from bot.chat.screens.scene import Scene, hand_words, own_words
from bot.chat.screens.screen import Keyboard, Screen
from bot.chat.sync.cup_sync import CupSync
from bot.chat.sync.delivery import Delivery
from bot.chat.sync.display import Display
from bot.chat.sync.inline_sync import InlineSync
from bot.chat.sync.keys import MenuKey
from bot.chat.sync.watchers import Watchers
from bot.chat.telegram.api import Api
from bot.chat.telegram.updates import Message, User, storable
from bot.coach import Coach
from bot.concurrency import Tasks
from bot.cups.origin import Organiser
from bot.daily.origin import Daily
from bot.desk import Desk
from bot.directory import Account, Chat, Directory
from bot.locales import DEFAULT, Words, supported, words_for
from bot.pool.origin import Pool
from bot.ratings.records import Records
from bot.rooms.league import League
from bot.rooms.lobbies import Lobbies
from bot.runtime.actions import Actions
from bot.runtime.tables import Tables
from bot.storage.tables import lately_seen
from bot.table.action import Action
from bot.table.model import Table
from bot.table.options import Options
from bot.table.people import NOT_STORED, Actor, LeagueId, Person, PersonId, Role
from bot.table.policy import Seating
from bot.table.refusal import Refused
from bot.table.status import Reason
from bot.table.view import without_cards
from bot.table.waiting import people_in

OPENING_SECONDS = 5
TABLES_SEARCHED = 30  # For people who have been here lately.

CommandHandler = Callable[["Request", str], Awaitable[None]]


class WhichTable(Exception):
    """A command could be about any of these."""

    def __init__(self, tables: list[Table]) -> None:
        self.tables = tables


@dataclass(frozen=True, slots=True)
class Services:
    api: Api
    tables: Tables
    actions: Actions
    lobbies: Lobbies
    directory: Directory
    records: Records
    delivery: Delivery
    admins: Admins
    coach: Coach
    daily: Daily
    organiser: Organiser
    pool: Pool
    desk: Desk
    cup_sync: CupSync
    inline_sync: InlineSync
    prompts: Prompts[CommandHandler]
    watchers: Watchers
    tasks: Tasks  # For what must not hold up a chat's next update.
    standard: Options  # The operator's defaults.


@dataclass(slots=True)
class Request:
    services: Services
    message: Message
    chat: Chat
    account: Account | None  # None for an anonymous admin or a channel.
    words: Words
    first_name: str = ""
    tapped: str | None = None  # The button's code. None for a command.
    chosen: Table | None = None  # By its number, or in answer to `WhichTable`.
    unclear: bool = False  # Something other than a number followed a table's command.
    from_an_admin: bool = False  # As far as we have had reason to find out.

    @classmethod
    async def read(cls, services: Services, message: Message, user: User | None) -> "Request":
        directory, source = services.directory, message.chat
        account, language = None, DEFAULT
        if user:
            account = await directory.account(user.id, user.name, supported(user.language_code))
            language = own_words(account, DEFAULT).language
        title, forum = (
            storable(source.title),
            not source.private and bool(source.is_forum or message.thread.topic),
        )
        chat = await directory.chat(source.id, source.private, title, language, forum)
        words = words_for(chat.preferences.language)
        if account and message.seen_by_one:
            words = hand_words(account, words.language)
        return cls(
            services, message, chat, account, words, storable(user.first_name) if user else ""
        )

    async def read_again(self) -> None:
        """After the sender has changed their own settings."""
        account = self.sender
        assert account.telegram_id
        user = User(
            account.telegram_id, first_name=account.name, language_code=account.app_language
        )
        fresh = await self.read(self.services, self.message, user)
        self.chat, self.account, self.words = fresh.chat, fresh.account, fresh.words

    @property
    def chat_words(self) -> Words:
        return words_for(self.chat.preferences.language)

    @property
    def own_words(self) -> Words:
        return hand_words(self.sender, self.chat.preferences.language)

    @property
    def calendar_now(self) -> float:
        return self.services.tables.clock.calendar_now()

    @property
    def room(self) -> int:
        """A forum's topics are its rooms. A private chat has one, whatever topics it has."""
        return 0 if self.chat.private else self.message.thread.topic

    @property
    def sender(self) -> Account:
        if self.account is None:
            raise Refused("anonymous")
        return self.account

    @property
    def chat_owner(self) -> PersonId | None:
        return self.sender.id if self.chat.private else None

    @property
    def league(self) -> League:
        return self.chat.league(self.services.standard)

    @property
    def from_an_owner(self) -> bool:
        return self.chat.private and self.message.chat.id in self.services.desk.switches.owners

    def require_private(self) -> None:
        if not self.chat.private:
            raise Refused("private-only")

    def refuse_if_blocked(self) -> None:
        if self.chat.id in self.services.tables.door.blocked:
            raise Refused("group-blocked")
        if self.account and self.services.desk.switches.blocks(self.account.telegram_id):
            raise Refused("blocked")

    def give_way_to_groups(self) -> None:
        """Before a seat among strangers, whose messages would come out of the same budget."""
        if (delivery := self.services.delivery).queues.global_limit.nearly_spent:
            raise Refused("groups-first-app") if delivery.app else Refused("groups-first")

    def ask_for_text(self, taker: CommandHandler, question: Screen) -> None:
        self.services.prompts.put(self.message.chat.id, taker)
        self.reply("question", question)

    async def enrol(self) -> Person:
        self.account = await self.services.directory.enrol(self.sender)
        return self.account.person

    async def perform(self, table: Table, action: Action) -> Table:
        if action.joins:
            await self.enrol()
        actions, actor = self.services.actions, await self.actor(table)
        if action.needs(table, actor) is Role.REFEREE:
            actor = await actions.origin_of(table).vouch_for(actor, table, Role.REFEREE)
            self.from_an_admin = actor.role is Role.REFEREE
            if self.from_an_admin and actor.id == NOT_STORED:  # The table is to name them.
                actor = replace(actor, person=await self.enrol())
        return await actions.perform(table.id, actor, action)

    async def actor(self, table: Table | None = None) -> Actor:
        """The sender, with the role that their being here shows: at this table, or in this chat."""
        chat, account, sent_as = self.chat, self.account, self.message.sender_chat
        if account is None or account.telegram_id is None:
            as_the_group = sent_as is not None and sent_as.id == chat.telegram_id
            return Actor(
                None, Role.REFEREE if as_the_group else Role.WATCHER, sent_as and sent_as.id
            )
        user, role, tapped = account.telegram_id, Role.MEMBER, self.tapped
        if chat.private:
            role = Role.WATCHER if table else Role.REFEREE
        elif tapped and await self.services.admins.owns_menu(self.message.chat.id, user, tapped):
            return Actor(None, Role.REFEREE, user)  # They stay anonymous.
        # A message that we may no longer read names no thread.
        in_place = self.message.date and (table is None or self.is_home_to(table))
        where = self.message.thread if in_place else None
        # An anonymous admin taps as a person whom Telegram may not find.
        return Actor(account.person, role, user, where, bool(tapped) and not chat.private)

    async def actor_in_chat(self) -> Actor:
        """With Telegram's word on whether they are an admin here."""
        actor, user = await self.actor(), self.account.telegram_id if self.account else None
        if user is None or actor.role is Role.REFEREE:
            return actor
        admins, chat = self.services.admins, self.message.chat.id
        return actor.found_to_be(await admins.role(chat, user, Role.REFEREE))

    async def require_admin(self) -> Actor:
        actor = await self.actor_in_chat()
        if actor.role is not Role.REFEREE:
            raise actor.not_admin("admins")
        self.from_an_admin = True
        return actor

    def is_home_to(self, table: Table) -> bool:
        """Its league's chat is, and among invited friends or strangers so is each one's own."""
        return table.league == self.chat.id or (
            self.chat.private and table.seating in (Seating.INVITED, Seating.DRAWN)
        )

    async def speak_as(self, table: Table) -> None:
        """In private, a group's table is in the language of the person's hand there."""
        if not self.is_home_to(table):
            await self.speak_as_in(table.league)

    async def speak_as_in(self, league: LeagueId) -> None:
        if chat := await self.services.directory.chat_of_league(league):
            self.words = hand_words(self.sender, chat.preferences.language)

    def expect_taps(self, buttons: str) -> None:
        """For a reply with admins' buttons, since a tap may not identify an anonymous one."""
        sent_as = self.message.sender_chat
        if sent_as and sent_as.id == self.message.chat.id:
            self.services.admins.opened_anonymously(sent_as.id, buttons)

    def expect_taps_in_a_closed_group(self, buttons: str) -> None:
        """For buttons that do harm, so not where a passer-by could tap them first."""
        if not (self.message.chat.username or self.message.thread.post):
            self.expect_taps(buttons)

    async def seated_at(self) -> list[Table]:
        """The open tables where the sender sits, the newest first."""
        return await self.services.tables.of_person(self.sender.id)

    async def seated_for_a_match(self) -> list[Table]:
        """Commands are about these. A daily deal may wait all day, and must not be in their way."""
        return [table for table in await self.seated_at() if not table.policy.solitaire]

    async def tables_here(self) -> list[Table]:
        """The tables of this room, then any that have come here from their own."""
        tables, delivery = self.services.tables, self.services.delivery
        here = await tables.in_room(self.chat.id, self.room)
        for table in await self._rooms_tables():
            if table.room != self.room and (
                not self.chat.forum or (await delivery.thread_of(table)).topic == self.room
            ):
                here.append(table)
        return here

    async def _rooms_tables(self) -> list[Table]:
        """A cup's are in no room."""
        return [
            t for t in await self.services.tables.of_league(self.chat.id) if not t.policy.part_of
        ]

    async def tables_meant(self) -> list[Table]:
        """The sender's own, or else all that a command sent here could be about."""
        if self.chosen:
            return [self.chosen]
        here = await self.tables_here()
        if self.chat.private:
            seated = await self.seated_for_a_match()
            deserted = [table for table in here if not table.seated]
            return [*filter(self.is_home_to, seated)] or seated or deserted
        for table in await self.services.tables.of_league(self.chat.id):
            if table.policy.part_of and self.services.delivery.table_message(
                table.id, self.message.chat.id
            ):
                here.append(table)
        if not here:  # One that is shut out may have lost its topic.
            others = await self._rooms_tables()
            here = [t for t in others if self.sits_at(t) or t.reason is Reason.UNREACHABLE]
        if self.unclear:
            return here
        opened = [t for t in here if self.account and t.opener == self.account.id and not t.match]
        return [table for table in here if self.sits_at(table)][:1] or opened or here

    async def choose_table(self, number: int) -> None:
        here = await (self.seated_for_a_match() if self.chat.private else self.tables_here())
        numbered = [table for table in here if table.source.number == number]
        if len(numbered) > 1:
            raise WhichTable(numbered)
        if here and not numbered:
            raise Refused("no-such-table", number=number)
        self.chosen = next(iter(numbered), None)

    async def table_surely_meant(self) -> Table:
        """For what does harm. The table that its sender had in mind may have just closed."""
        self.unclear |= self.message.answers is not None  # A reply may point at another table.
        table = await self.table()
        if self.chosen or table.policy.part_of:  # A cup's table refuses all such things.
            return table
        if self.chat.private:
            here = self.is_home_to(table)
        else:
            here = any(each.id == table.id for each in await self.tables_here())
        own = self.sits_at(table) or (self.account and self.account.id == table.opener)
        if not here or (table.source.has_company and (self.unclear or not own)):
            raise WhichTable([table])
        return table

    async def find_table(self) -> Table | None:
        meant = await self.tables_meant()
        if len(meant) > 1:
            raise WhichTable(meant)
        return meant[0] if meant else None

    async def table(self) -> Table:
        table = await self.find_table()
        if table is None:
            only_a_deal = self.chat.private and await self.seated_at()
            raise Refused("deal-waits") if only_a_deal else Refused("no-table")
        return table

    async def own_table(self) -> Table:
        """For what only a player can do, so that anyone else is not asked which table."""
        meant = await self.tables_meant()
        if meant and not any(self.sender.id in table.seated for table in meant):
            raise Refused("not-seated")
        return await self.table()

    async def tapped_table(self, table_id: int) -> Table:
        """A table's buttons work in its own chat, and in the private chats of its players."""
        table = await self.services.tables.get(table_id)
        if table.league != self.chat.id:
            if not self.chat.private:
                raise Refused("unknown-button")
            if self.sender.id not in table.expected:
                table.own_seat(self.sender.id)
            await self.speak_as(table)
        elif table.policy.series:  # No group is shown one.
            raise Refused("unknown-button")
        return table

    async def lately_here(self) -> list[Person]:
        """Those who are or have been at this chat's newest tables."""
        tables, ids = self.services.tables, []
        for table in await tables.of_league(self.chat.id):
            queueing = people_in(self.services.actions.queue_at(table))
            ids += [*table.seated, *table.expected, *(person.id for person in queueing)]
        if cup := self.services.organiser.cups.open_in(self.chat.id):
            ids += cup.people
        ids += map(PersonId, await lately_seen(tables.database, self.chat.id, TABLES_SEARCHED))
        known = {each.id: each.person for each in await self.services.directory.accounts_of(ids)}
        return [known[each] for each in dict.fromkeys(ids) if not known[each].forgotten]

    async def table_on_record(self, table_id: int) -> Table:
        """A match that this chat may look back on: its own, or one where its owner was a guest.

        An operator may look back on one among strangers once it is over, as a report asks them to.
        """
        table = await self.services.tables.get(table_id)
        in_private = self.chat.private and table.seating is not Seating.OPEN
        as_a_guest = in_private and self.chat_owner in table.players
        as_a_guest &= table.may_be_seen_by(self.chat_owner)
        as_a_guest |= self.from_an_owner and table.among_strangers and not table.is_open
        its_own = table.league == self.chat.id and not table.policy.series
        if table.match is None or not (its_own or as_a_guest):
            raise Refused("unknown-button")
        return table

    def sits_at(self, table: Table) -> bool:
        return self.account is not None and self.account.id in table.seated

    def scene(self, table: Table, words: Words | None = None) -> Scene:
        """With no cards, since a reply is for the whole chat."""
        view = without_cards(self.services.actions.views_of(table)(self.chat_owner))
        return Scene(view, words or self.words, zone=self.chat.preferences.calendar.zone)

    async def arrange(self, table: Table, change: Callable[[Display], Display]) -> None:
        await self.services.delivery.arrange(table.id, change)

    def reply(self, subject: Hashable, screen: Screen, to: int | None = None) -> None:
        if self.chosen and self.tapped:
            self.change_menu(screen)
        else:
            self.services.delivery.replies.reply(self.message, self._asker(), subject, screen, to)

    def reply_to_all(self, subject: Hashable, screen: Screen) -> None:
        self.services.delivery.replies.aloud(self.message, self._asker(), subject, screen)

    def proclaim(self, screen: Screen) -> None:
        self.services.delivery.replies.proclaim(self.message.chat.id, self.message.thread, screen)

    @property
    def tapped_message(self) -> Posted:
        message = self.message
        if message.ephemeral_message_id is None:
            return Posted(message.chat.id, message.message_id)
        return Posted(message.chat.id, message.ephemeral_message_id, self.sender.telegram_id)

    def change_menu(self, screen: Screen) -> None:
        """Change the message that was tapped, unless it is a table's: data can be forged."""
        if self._tapped_a_menu:
            self.services.delivery.replies.change_menu(self.tapped_message, self._asker(), screen)

    def watch(self, table: Table, keyboard: Keyboard) -> None:
        if self._tapped_a_menu:
            self.services.watchers.watch(table, self.tapped_message, self.words, keyboard)

    @property
    def _tapped_a_menu(self) -> bool:
        services, message = self.services, self.tapped_message
        kept_up = services.delivery.is_game_message(message) or services.cup_sync.is_a_board(
            message
        )
        return bool(message.message_id) and not kept_up

    async def open_menu(self, screen: Screen, lobby: Table | None = None) -> None:
        """Returns once it is there, or after a few seconds."""
        services = self.services
        is_open = services.delivery.open_menu(
            lobby.id if lobby else None, self.message, self._asker(), screen
        )
        await services.tables.clock.wait(is_open, OPENING_SECONDS)

    async def close_menu(self, lobby: Table) -> None:
        own = MenuKey(self.message.chat.id, self._asker().user)
        await self.arrange(lobby, lambda shown: shown.discarding(own))

    def _asker(self) -> Asker:
        account, chat, sent_as = self.account, self.message.chat.id, self.message.sender_chat
        if account is None or account.telegram_id is None:
            user = sent_as.id if sent_as else chat
            return Asker(user, goes_first=user == chat)
        tables = self.services.tables.active.values()
        plays = any(t.league == self.chat.id and t.is_open and self.sits_at(t) for t in tables)
        return Asker(account.telegram_id, plays or self.from_an_admin)
