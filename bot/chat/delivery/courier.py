"""The calls that post, change and remove one message."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from msgspec import to_builtins
from telegram import InputFile, InputMediaPhoto

from bot.chat.api import Api, ApiError
from bot.chat.delivery.groups import TALL, Groups
from bot.chat.delivery.keys import Posted
from bot.chat.failures import Failure
from bot.chat.screens.screen import Screen
from bot.clock import Clock
from bot.directory import TelegramId
from bot.pictures.specs import Picture

log = logging.getLogger(__name__)

FILE_NAME = "hokm.jpg"
TICKET_SECONDS = 15
RETRY_EPHEMERAL_SECONDS = 6 * 3600


class PictureFailed(Exception):
    pass


class Courier:
    def __init__(self, api: Api, clock: Clock, ephemeral: bool) -> None:
        self._api = api
        self._clock = clock
        self.groups = Groups()
        self._ephemeral_from = 0.0 if ephemeral else float("inf")
        self._painter = ThreadPoolExecutor(1, thread_name_prefix="pictures")
        # By group and member: the id of their last tap there, and when it stops being of use.
        self._tickets: dict[tuple[TelegramId, TelegramId], tuple[str, float]] = {}

    @property
    def ephemeral(self) -> bool:
        """Whether a hand may be tried in the group."""
        return self._clock.now() >= self._ephemeral_from

    def note_tap(self, chat: TelegramId, user: TelegramId, tap_id: str) -> None:
        """A tap is the ticket that lets us send its maker an ephemeral message."""
        self._tickets[chat, user] = tap_id, self._clock.now() + TICKET_SECONDS

    def has_ticket(self, chat: TelegramId, user: TelegramId) -> bool:
        return self._clock.now() < self._tickets.get((chat, user), ("", 0))[1]

    async def is_admin(self, chat: TelegramId) -> bool:
        """False too if Telegram does not say, since nothing depends on being one."""
        try:
            member = await self._api.call("getChatMember", chat_id=chat, user_id=self._api.user_id)
        except ApiError:
            return False
        return bool(member["status"] == "administrator")

    def tidy(self) -> None:
        now = self._clock.now()
        self._tickets = {key: ticket for key, ticket in self._tickets.items() if ticket[1] > now}

    def close(self) -> None:
        self._painter.shutdown(wait=False, cancel_futures=True)

    async def send(
        self, chat: TelegramId, topic: int, screen: Screen, depth: int = TALL, **more: Any
    ) -> int:
        """`depth` is how far the message pushes older ones up, in lines of talk."""
        where = {"chat_id": chat, "message_thread_id": topic or None, **more}
        if screen.picture is None:
            sent = await self._api.call("sendMessage", **where, **_text(screen))
        else:
            sent = await self._api.call(
                "sendPhoto",
                **where,
                photo=InputFile(await self._paint(screen.picture), FILE_NAME),
                caption=screen.text,
                parse_mode="HTML",
                reply_markup=_markup(screen),
            )
        self.groups.note(chat, topic, sent["message_id"], depth)
        return int(sent["message_id"])

    async def open_ephemeral(
        self, chat: TelegramId, topic: int, receiver: TelegramId, placeholder: Screen
    ) -> Posted:
        """Post a placeholder for one member. Without a `receiver`, the whole group saw it."""
        parameters: dict[str, Any] = {"receiver_user_id": receiver}
        if self.has_ticket(chat, receiver):
            parameters["callback_query_id"] = self._tickets[chat, receiver][0]
        sent = await self._api.call(
            "sendMessage",
            chat_id=chat,
            message_thread_id=topic or None,
            ephemeral_message_parameters=parameters,
            disable_notification=True,
            **_text(placeholder),
        )
        if "ephemeral_message_id" in sent and not sent["message_id"]:
            return Posted(chat, sent["ephemeral_message_id"], receiver)
        log.warning("The Bot API server has no ephemeral messages, so hands go to private chats")
        self._ephemeral_from = self._clock.now() + RETRY_EPHEMERAL_SECONDS
        return Posted(chat, sent["message_id"])

    async def edit(self, posted: Posted, screen: Screen) -> None:
        try:
            if posted.receiver is not None:
                await self._api.call("editEphemeralMessageText", **_at(posted), **_text(screen))
            elif screen.picture is None:
                await self._api.call("editMessageText", **_at(posted), **_text(screen))
            else:
                file = await self._paint(screen.picture)
                await self._api.call(
                    "editMessageMedia",
                    **_at(posted),
                    media=InputMediaPhoto(file, screen.text, "HTML", filename=FILE_NAME),
                    reply_markup=_markup(screen),
                )
        except ApiError as error:
            if error.failure is not Failure.NOT_MODIFIED:
                raise

    async def delete(self, posted: Posted) -> None:
        """A message that cannot be deleted is left where it is."""
        method = "deleteMessage" if posted.receiver is None else "deleteEphemeralMessage"
        try:
            await self._api.call(method, **_at(posted))
        except ApiError as error:
            if error.passing:
                raise

    async def _paint(self, picture: Picture) -> bytes:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._painter, _draw, picture)
        except Exception as error:
            log.exception("A picture could not be drawn, so text takes over")
            raise PictureFailed from error


def _draw(picture: Picture) -> bytes:
    from bot.pictures.render import render  # Imported here, off the event loop and after start-up.

    return render(picture)


def _at(posted: Posted) -> dict[str, int | None]:
    if posted.receiver is None:
        return {"chat_id": posted.chat, "message_id": posted.message_id}
    return {
        "chat_id": posted.chat,
        "receiver_user_id": posted.receiver,
        "ephemeral_message_id": posted.message_id,
    }


def _text(screen: Screen) -> dict[str, Any]:
    return {
        "text": screen.text,
        "parse_mode": "HTML",
        "link_preview_options": {"is_disabled": True},
        "reply_markup": _markup(screen),
    }


def _markup(screen: Screen) -> dict[str, Any] | None:
    return {"inline_keyboard": to_builtins(screen.keyboard)} if screen.keyboard else None
