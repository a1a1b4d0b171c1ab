"""The calls that post, change and remove one message."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from msgspec import Struct, to_builtins
from telegram import InputFile, InputMediaPhoto

from bot.chat.outbox.groups import TALL, Groups
from bot.chat.outbox.recent_posts import RecentPosts
from bot.chat.outbox.recent_taps import RecentTaps
from bot.chat.screens.screen import Screen
from bot.chat.telegram.api import Api, ApiError
from bot.chat.telegram.failures import Failure
from bot.chat.telegram.menu import addressed
from bot.chat.telegram.threads import Thread
from bot.clock import Clock
from bot.directory import TelegramId
from bot.pictures.specs import Picture

log = logging.getLogger(__name__)

FILE_NAME = "hokm.jpg"
RETRY_EPHEMERAL_SECONDS = 6 * 3600


class Posted(Struct, frozen=True):
    """A message whose id Telegram gave us. No other is ever edited or deleted."""

    chat: TelegramId
    message_id: int
    receiver: TelegramId | None = None  # Set if only this member of a group sees it.


class PictureFailed(Exception):
    pass


class Sender:
    def __init__(self, api: Api, clock: Clock, ephemeral: bool) -> None:
        self._api = api
        self._clock = clock
        self.groups = Groups()
        self._ephemeral_from = 0.0 if ephemeral else float("inf")
        self._painter = ThreadPoolExecutor(1, thread_name_prefix="pictures")
        self.recent_taps = RecentTaps(clock)
        self.recent_posts = RecentPosts(clock)

    @property
    def ephemeral(self) -> bool:
        """Whether a hand may be tried in the group."""
        return self._clock.now() >= self._ephemeral_from

    async def is_admin(self, chat: TelegramId) -> bool:
        """False too if Telegram does not say, since nothing depends on being one."""
        try:
            member = await self._api.call("getChatMember", chat_id=chat, user_id=self._api.user_id)
        except ApiError:
            return False
        return bool(member["status"] == "administrator")

    def close(self) -> None:
        self._painter.shutdown(wait=False, cancel_futures=True)

    async def send(
        self,
        chat: TelegramId,
        thread: Thread,
        screen: Screen,
        depth: int = TALL,
        quiet: bool = False,
        reply_to: int | None = None,
    ) -> int:
        """`depth` is how far the message pushes older ones up, in lines of talk."""
        how = {
            "chat_id": chat,
            "disable_notification": quiet or None,
            **thread.parameters(reply_to),
        }
        if screen.picture is None:
            sent = await self._api.call("sendMessage", **how, **self._text(chat, screen))
        else:
            sent = await self._api.call(
                "sendPhoto",
                **how,
                photo=InputFile(await self._paint(screen.picture), FILE_NAME),
                caption=self._worded(chat, screen),
                parse_mode="HTML",
                reply_markup=_markup(screen),
            )
        self.groups.note(chat, thread.topic, sent["message_id"], depth)
        self.recent_posts.note(chat, thread.topic, sent["message_id"])
        return int(sent["message_id"])

    async def whisper(self, command: Posted, topic: int, screen: Screen) -> None:
        """Answer an ephemeral command, for its sender alone."""
        await self._api.call(
            "sendMessage",
            chat_id=command.chat,
            message_thread_id=topic or None,
            reply_parameters={"ephemeral_message_id": command.message_id},
            ephemeral_message_parameters={"receiver_user_id": command.receiver},
            disable_notification=True,
            **self._text(command.chat, screen),
        )

    async def open_ephemeral(
        self, chat: TelegramId, thread: Thread, receiver: TelegramId, placeholder: Screen
    ) -> Posted:
        """It must hold no cards: if the result has no `receiver`, the whole group saw it."""
        parameters: dict[str, Any] = {"receiver_user_id": receiver}
        if tap := self.recent_taps.of(chat, receiver):
            parameters["callback_query_id"] = tap.tap_id
        sent = await self._api.call(
            "sendMessage",
            chat_id=chat,
            ephemeral_message_parameters=parameters,
            disable_notification=True,
            **thread.parameters(),
            **self._text(chat, placeholder),
        )
        ephemeral_id = sent.get("ephemeral_message_id")
        if ephemeral_id is not None and not sent["message_id"]:
            self.recent_posts.note_ephemeral(chat, thread.topic, receiver, ephemeral_id)
            return Posted(chat, ephemeral_id, receiver)
        log.warning("The Bot API server has no ephemeral messages, so hands go to private chats")
        self._ephemeral_from = self._clock.now() + RETRY_EPHEMERAL_SECONDS
        return Posted(chat, sent["message_id"])

    async def edit(self, posted: Posted, screen: Screen) -> None:
        try:
            if posted.receiver is not None:
                await self._api.call(
                    "editEphemeralMessageText", **_at(posted), **self._text(posted.chat, screen)
                )
            elif screen.picture is None:
                await self._api.call(
                    "editMessageText", **_at(posted), **self._text(posted.chat, screen)
                )
            else:
                file, caption = await self._paint(screen.picture), self._worded(posted.chat, screen)
                await self._api.call(
                    "editMessageMedia",
                    **_at(posted),
                    media=InputMediaPhoto(file, caption, "HTML", filename=FILE_NAME),
                    reply_markup=_markup(screen),
                )
        except ApiError as error:
            if error.failure is not Failure.NOT_MODIFIED:
                raise

    async def edit_inline(self, message_id: str, screen: Screen) -> None:
        await self._api.call("editMessageText", inline_message_id=message_id, **content(screen))

    async def delete(self, posted: Posted) -> None:
        """A message that cannot be deleted is left where it is."""
        method = "deleteMessage" if posted.receiver is None else "deleteEphemeralMessage"
        try:
            await self._api.call(method, **_at(posted))
        except ApiError as error:
            if error.passing:
                raise

    def _worded(self, chat: TelegramId, screen: Screen) -> str:
        return addressed(screen.text, self._api.username) if chat < 0 else screen.text

    def _text(self, chat: TelegramId, screen: Screen) -> dict[str, Any]:
        return content(screen) | {"text": self._worded(chat, screen)}

    async def _paint(self, picture: Picture) -> bytes:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._painter, _draw, picture)
        except Exception as error:
            log.exception("A picture could not be drawn, so text takes over")
            raise PictureFailed from error


def content(screen: Screen) -> dict[str, Any]:
    return {
        "text": screen.text,
        "parse_mode": "HTML",
        "link_preview_options": {"is_disabled": True},
        "reply_markup": _markup(screen),
    }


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


def _markup(screen: Screen) -> dict[str, Any] | None:
    return {"inline_keyboard": to_builtins(screen.keyboard)} if screen.keyboard else None
