"""Things that happen to a chat: people and the bot come and go, and groups are upgraded."""

from bot.chat.handlers.request import Request, Services, is_private
from bot.chat.screens.guides import say
from bot.chat.updates import Json
from bot.tables import lifecycle, seating
from bot.tables.model import Table

SERVICE_KEYS = ("migrate_to_chat_id", "migrate_from_chat_id", "left_chat_member")


def _is_in(member: Json) -> bool:
    return member["status"] not in ("left", "kicked") and member.get("is_member", True)


async def service_message(services: Services, message: Json) -> None:
    chat = message["chat"]["id"]
    if "left_chat_member" in message:
        await _left(services, chat, message["left_chat_member"]["id"])
    else:
        old, new = (
            message.get("migrate_from_chat_id", chat),
            message.get("migrate_to_chat_id", chat),
        )
        await services.directory.group_upgraded(old, new)


async def member_changed(services: Services, change: Json) -> None:
    chat, member = change["chat"], change["new_chat_member"]
    if is_private(chat):
        return  # Being blocked shows at the next message, which then finds another way.
    if not _is_in(member):
        await _left(services, chat["id"], member["user"]["id"])
    elif member["user"]["id"] != services.api.user_id:
        return
    elif member.get("can_send_messages") is False:
        now = services.tables.clock.now()
        await services.directory.change_tables(chat["id"], lambda t: lifecycle.cannot_post(t, now))
    elif not _is_in(change["old_chat_member"]):
        request = await Request.read(services, {"chat": chat}, change["from"])
        request.reply("welcome", say("welcome-group", request.words))


async def _left(services: Services, chat_id: int, user: int) -> None:
    if user == services.api.user_id:
        await services.directory.chat_gone(chat_id)
        return

    def leave(table: Table) -> Table:
        seat = table.seat_of_user(user)
        if seat is None or not table.is_open:
            return table
        return seating.leave(table, table.seats[seat].person or 0, services.tables.clock.now())

    await services.directory.change_tables(chat_id, leave)
