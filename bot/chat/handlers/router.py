"""Gives each update from the inbox to its handler: chats side by side, each one in order."""

import logging
from collections.abc import Awaitable, Callable

from bot.chat.callbacks import Action, Callback
from bot.chat.handlers import commands, events, opening, preferences, records, taps, toasts
from bot.chat.handlers.moves import words_of_tap
from bot.chat.handlers.request import Request, Services
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides
from bot.chat.screens.screen import Screen
from bot.chat.updates import Json, Recent, chat_of, read_command
from bot.concurrency import Locks, Tasks
from bot.locales import DEFAULT, Words, words_for
from bot.storage.database import until_it_works
from bot.storage.inbox import Inbox
from bot.tables.model import Refused

log = logging.getLogger(__name__)

CommandHandler = Callable[[Request, str], Awaitable[None]]


def _page(subject: str, screen: Callable[[Words], Screen]) -> CommandHandler:
    async def show(request: Request, _: str) -> None:
        request.reply(subject, screen(request.words))

    return show


COMMANDS: dict[str, CommandHandler] = {
    "start": commands.start,
    "newgame": opening.newgame,
    "table": commands.table,
    "score": commands.show_score,
    "rules": commands.rules,
    "pause": commands.pause,
    "resume": commands.resume,
    "leave": commands.leave,
    "replace": commands.replace_player,
    "endgame": commands.endgame,
    "stats": records.stats,
    "top": records.top,
    "history": records.show_history,
    "forgetme": records.forgetme,
    "settings": preferences.settings,
    "language": preferences.language,
    "help": _page("help", guides.help_page),
    "tips": _page("tips", lambda words: guides.say("tips", words)),
    "privacy": _page("privacy", lambda words: guides.say("privacy", words)),
}

TAPS: dict[Action, Callable[[Request, Callback], Awaitable[taps.Answer]]] = {
    Action.JOIN: taps.join,
    Action.ADD_COMPUTER: taps.add_computer,
    Action.LEAVE: taps.leave,
    Action.START: taps.start,
    Action.PAGE: taps.turn_page,
    Action.OPTION: taps.choose_option,
    Action.MY_CARDS: taps.my_cards,
    Action.COME_BACK: taps.come_back,
    Action.RESUME: taps.resume,
    Action.HINT: taps.hint,
    Action.END: taps.vote_to_end,
    Action.REPLACE: taps.vote_to_replace,
    Action.REMATCH: taps.rematch,
    Action.HISTORY: records.step,
    Action.SETTING: preferences.change_setting,
    Action.LANGUAGE: preferences.choose_language,
    Action.FORGET: records.confirm_forgetting,
}


class Router:
    def __init__(self, services: Services, inbox: Inbox) -> None:
        self._services = services
        self._inbox = inbox
        self._clock = services.tables.clock
        self._taken = Recent()
        self._in_order = Locks()
        self._tasks = Tasks()

    def take(self, update: Json) -> None:
        if self._taken.add(update["update_id"]):
            self._tasks.spawn(self._process(update))

    def note_name(self, user: int, name: str) -> None:
        async def rename() -> None:
            await self._services.directory.person(user, name, None)

        self._tasks.spawn(rename())

    async def catch_up(self) -> None:
        for update in await self._inbox.waiting():
            self.take(update)

    async def stop(self, grace: float) -> None:
        await self._tasks.stop(grace)

    async def _process(self, update: Json) -> None:
        async with self._in_order(chat_of(update)):
            try:
                await self._handle(update)
            except Exception:
                log.exception("Update %d could not be handled", update["update_id"])
        await until_it_works(lambda: self._inbox.done(update["update_id"]), self._clock)

    async def _handle(self, update: Json) -> None:
        if query := update.get("callback_query"):
            await self._tap(query)
        elif change := update.get("my_chat_member") or update.get("chat_member"):
            await events.member_changed(self._services, change)
        elif command := read_command(update["message"], self._services.api.username):
            await self._command(update["message"], *command)
        else:
            await events.service_message(self._services, update["message"])

    async def _command(self, message: Json, name: str, text: str) -> None:
        delivery, chat, request = self._services.delivery, message["chat"]["id"], None
        if name not in COMMANDS and chat < 0:
            return  # Probably another bot's.
        delivery.saw_message(chat, message["message_id"])
        try:
            user = None if "sender_chat" in message else message["from"]
            request = await Request.read(self._services, message, user)
            await COMMANDS.get(name, COMMANDS["help"])(request, text)
        except Exception as error:
            words = request.words if request else words_for(DEFAULT)
            said = toasts.explain(error, words)
            topic = request.topic if request else 0
            delivery.reply(chat, topic, said, Screen(words.lines(said)))

    async def _tap(self, query: Json) -> None:
        words = words_of_tap(query, None)
        try:
            if "message" not in query:
                raise Refused("unknown-button")
            request = await Request.read(
                self._services, query["message"], query["from"], query["id"]
            )
            words, callback = request.words, Callback.parse(query.get("data", ""))
            answer = await TAPS[callback.action](request, callback)
        except Exception as error:
            answer = Toast(toasts.explain(error, words))
        self._tasks.spawn(self._answer(query["id"], answer, words))

    async def _answer(self, ticket: str, answer: taps.Answer, words: Words) -> None:
        toast = answer if isinstance(answer, Toast) else await answer()
        await toasts.answer(self._services.api, self._clock, ticket, toast, words)
