"""Invitations for any chat: offering one, sharing a table's, and seating whoever taps."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bot.chat.callbacks import Callback, Code
from bot.chat.handlers.opening import open_table, read_arguments, read_rules
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.outbox.sender import content
from bot.chat.screens import inline
from bot.chat.screens.scene import Scene, own_words
from bot.chat.screens.screen import Screen
from bot.chat.telegram.api import Api, ApiError
from bot.chat.telegram.updates import InlineQuery
from bot.directory import Directory, TelegramId
from bot.locales import DEFAULT, Words, supported, words_for
from bot.rooms.space import RoomTaken
from bot.storage import inline as rows
from bot.storage.database import StorageError
from bot.table.invitations import AcceptInvitation, Invite
from bot.table.model import Table
from bot.table.options import Options, Value
from bot.table.refusal import Refused
from bot.table.viewing import table_view
from bot.wording.links import private_link

_ANY_CHAT = dict.fromkeys(("allow_user_chats", "allow_group_chats", "allow_channel_chats"), True)


async def answer(api: Api, directory: Directory, asked: InlineQuery) -> None:
    """It opens no table. If it fails, their next keystroke asks again."""
    with suppress(ApiError, StorageError):
        user = asked.sender
        account = await directory.account(user.id, user.name, supported(user.language_code))
        words = own_words(account, DEFAULT)
        rules = Options().with_values(read_arguments(asked.query) or {}).rules
        result = _article(inline.unopened(rules, words), words)
        result["description"] = words("app-lobby-title", players=rules.players, points=rules.points)
        await api.call(
            "answerInlineQuery", inline_query_id=asked.id, results=[result], is_personal=True
        )


async def prepare(api: Api, user: TelegramId, table: Table, language: str) -> str | None:
    """The id of a message for Telegram's share sheet, unless it will not have one."""
    words = words_for(language)
    screen = inline.of_a_table(
        Scene(table_view(table, None), words), table.invitation, api.username
    )
    with suppress(ApiError):
        result = _article(screen, words)
        saved = await api.call(
            "savePreparedInlineMessage", user_id=user, result=result, **_ANY_CHAT
        )
        return str(saved["id"])
    return None


async def tap(request: Request, callback: Callback, message_id: str) -> Toast:
    """The first to tap opens the table. The answer takes each to the chat where their cards are."""
    if callback.code != Code.INLINE:
        raise Refused("unknown-button")
    services, what = request.services, callback.arguments[1:]
    database, language = services.tables.database, words_for(callback.word(0)).language
    if known := await rows.find(database, message_id):
        invitation = known["invitation"]
    else:
        invitation = what[0] if len(what) == 1 else await _open(request, read_rules(what))
    table = await services.lobbies.invited_to(invitation)
    row = {"table_id": table.id, "invitation": invitation, "language": language}
    services.inline_sync.follow(
        known or await rows.add(database, message_id=message_id, **row), table
    )
    if not request.sits_at(table):
        await request.perform(table, AcceptInvitation(invitation))
    return Toast(url=private_link(services.api.username, table.code))


async def _open(request: Request, chosen: Mapping[str, Value]) -> str:
    try:
        table = await open_table(request, chosen)
    except RoomTaken:
        raise Refused("own-table-open") from None
    invitation = (await request.perform(table, Invite())).invitation
    assert invitation
    return invitation


def _article(screen: Screen, words: Words) -> dict[str, Any]:
    message = content(screen)
    return {
        "type": "article",
        "id": "invitation",
        "title": words("inline-offer"),
        "reply_markup": message.pop("reply_markup"),
        "input_message_content": {"message_text": message.pop("text"), **message},
    }
