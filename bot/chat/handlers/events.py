"""Things that happen to a chat: people and the bot come and go, and groups are upgraded."""

import logging

from bot.chat.handlers.request import Request, Services
from bot.chat.screens.guides import offer_a_table
from bot.chat.telegram.updates import MemberChange, Message, Update, User
from bot.directory import TelegramId
from bot.storage import daily, reminders
from bot.table import lifecycle, seating, votes
from bot.table.events import Departure
from bot.table.model import Outcome, Table
from bot.table.people import Actor

log = logging.getLogger(__name__)


async def take_note(services: Services, update: Update) -> None:
    """Safe to repeat, as it is until the database has taken it."""
    if change := update.member_change:
        await _member_changed(services, change)
    elif update.message:
        await _notice(services, update.message)


async def _notice(services: Services, message: Message) -> None:
    chat = message.chat.id
    if message.left_chat_member:
        await _left(services, chat, message.left_chat_member, by=message.sender)
    elif message.write_access_allowed is not None:
        await _blocked_or_not(services, chat, blocked=False)
    else:
        old, new = message.migrate_from_chat_id or chat, message.migrate_to_chat_id or chat
        await services.directory.group_upgraded(old, new)


async def _member_changed(services: Services, change: MemberChange) -> None:
    chat, member = change.chat, change.new_chat_member
    if chat.private:
        await _blocked_or_not(services, chat.id, blocked=not member.is_in)
        return
    group = services.delivery.sender.groups.get(chat.id)
    if group and member.user.id == services.api.user_id:
        group.set_admin(member.status == "administrator")
    if not member.is_in:
        await _left(services, chat.id, member.user, by=change.sender)
    elif member.user.id != services.api.user_id:
        return
    elif not member.can_send_messages:
        now = services.tables.clock.now()
        await services.directory.change_tables(chat.id, lambda t: lifecycle.out_of_reach(t, now))
    elif not change.old_chat_member.is_in:
        request = await Request.read(services, Message(chat), change.sender)
        request.reply("welcome", offer_a_table("welcome-group", request.words))


async def _blocked_or_not(services: Services, user: TelegramId, blocked: bool) -> None:
    """Edits can go on succeeding after a block, so this may be all that we hear of it."""
    account = await services.directory.find_account(user)
    if account is None:
        return
    person, tables = account.id, services.tables
    for table in await tables.of_person(person):
        if blocked:
            log.info("A player at table %d has blocked the bot", table.id)
        if table.host != person or len(table.players) > 1 or not blocked:
            await services.delivery.arrange(
                table.id, lambda display: display.with_private_chat(person, usable=not blocked)
            )
        else:
            await tables.change(table.id, lambda t: lifecycle.out_of_reach(t, tables.clock.now()))


async def _left(services: Services, chat: TelegramId, user: User, by: User | None) -> None:
    if user.id == services.api.user_id:
        if group := await services.directory.find_chat(chat):
            await services.organiser.cups.call_off(group.id)
        await services.directory.chat_gone(chat)
        return
    group = await services.directory.find_chat(chat)
    if group and (cup := services.organiser.cups.open_in(group.id)):
        services.cup_sync.vouched(cup).discard(user.id)
    account = await services.directory.find_account(user.id)
    if account is None:
        return
    referee, directory, now = None, services.directory, services.tables.clock.now
    # A bot may remove people at their own wish, which must not be a way out of a loss.
    if by and by.id != user.id and not by.is_bot and await services.tables.of_person(account.id):
        referee = await directory.enrol(await directory.account(by.id, by.name, None))

    def leave(table: Table) -> Outcome:
        if not table.is_open or account.id not in table.seated:
            return Outcome(table)
        if referee:
            return votes.put_out(table, Actor(referee.person), account.id, now())
        return seating.leave(table, account.id, Departure.LEFT, now())

    await directory.change_tables(chat, leave)
    if group:
        await services.lobbies.queues.leave_all(account.id, group.id)
        await services.organiser.cups.withdraw(account.id, group.id)
        await reminders.remove(services.tables.database, group.id, account.id)
        await daily.leave(services.tables.database, group.id, account.id)
