"""Gives each update from the inbox to its handler: chats side by side, each one in order."""

import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress

from msgspec import ValidationError, convert

from bot.chat.callbacks import MOVES, Callback, Code
from bot.chat.handlers import (
    commands,
    cups,
    daily,
    desk,
    events,
    help,
    home,
    inline,
    league,
    lessons,
    opening,
    options,
    partners,
    pool,
    preferences,
    records,
    refereeing,
    reminders,
    reviews,
    taps,
    toasts,
)
from bot.chat.handlers.moves import app_words
from bot.chat.handlers.request import CommandHandler, Request, Services, WhichTable
from bot.chat.handlers.toasts import Answer, Toast
from bot.chat.outbox.replies import Asker
from bot.chat.screens import guides
from bot.chat.screens.screen import Screen
from bot.chat.sync.display import Place
from bot.chat.telegram.command_text import as_typed, read_command
from bot.chat.telegram.updates import Chat, Message, Recent, Tap, Update, User
from bot.concurrency import Locks
from bot.locales import DEFAULT, Words, words_for
from bot.storage.database import StorageError, until_it_works
from bot.storage.inbox import Inbox
from bot.table.model import LOBBY_SECONDS
from bot.table.people import PersonId
from bot.table.refusal import Refused
from bot.wording.refusals import explain

log = logging.getLogger(__name__)

COMMANDS: dict[str, CommandHandler] = {
    "start": home.start,
    "newgame": opening.newgame,
    "table": commands.table,
    "score": commands.show_score,
    "rules": help.rules,
    "next": commands.next_in_line,
    "partner": partners.partner,
    "tellme": reminders.tell_me,
    "pause": commands.pause,
    "resume": commands.resume,
    "leave": commands.leave,
    "replace": commands.replace_player,
    "endgame": commands.endgame,
    "concede": commands.concede,
    "stats": records.stats,
    "top": league.top,
    "history": records.show_history,
    "forgetme": records.forgetme,
    "settings": preferences.settings,
    "timezone": preferences.timezone,
    "language": preferences.language,
    "confirm": preferences.confirming,
    "help": help.show_help,
    "daily": daily.show,
    "cup": cups.command,
    "learn": lessons.learn,
    "tips": lessons.tips,
    "privacy": help.privacy,
    "nickname": pool.nickname,
    "feedback": desk.feedback,
}
AS_TYPED = ("", "nickname", "feedback")  # Their text is not tidied. The first is no command at all.
THOUGH_BLOCKED = ("privacy", "forgetme", Code.FORGET)

# After a long outage these would start a clock with nobody there. The others still hold.
WHEN_LATE: dict[str, CommandHandler] = {
    "newgame": opening.newgame_too_late,
    "resume": commands.resume_too_late,
}

# Those that take a table's number, and may have to ask which is meant.
ABOUT_A_TABLE = (
    "table",
    "score",
    "rules",
    "pause",
    "resume",
    "leave",
    "replace",
    "concede",
    "endgame",
)
_TABLE_NUMBER = re.compile(r"(?:table|میز)? ?(?:no\.?|#)? ?(\d{1,6})[.!]?", re.IGNORECASE)


async def _table_chosen(request: Request, callback: Callback) -> Toast:
    table, name = await request.tapped_table(callback.number(0)), callback.word(1)
    if name not in ABOUT_A_TABLE:
        raise Refused("unknown-button")
    table.require_open()
    request.chosen = table
    await COMMANDS[name](request, "")
    return Toast()


# Any other button carries an action.
TAPS: dict[str, Callable[[Request, Callback], Awaitable[Answer]]] = {
    Code.NEW_GAME: taps.new_game,
    Code.OPTIONS: options.turn_page,
    Code.PARTNER: partners.name_a_partner,
    Code.OWN: preferences.choose_own,
    Code.HOME: home.go,
    Code.DAILY: daily.tap,
    Code.CUP: cups.tap,
    Code.POOL: pool.tap,
    Code.DESK: desk.tap,
    Code.LESSON: lessons.tap,
    Code.HELP: help.turn_page,
    Code.CANCEL: taps.cancel,
    Code.MY_CARDS: taps.my_cards,
    Code.HINT: taps.hint,
    Code.WHICH: _table_chosen,
    Code.TELL_ME: reminders.choose_telling,
    Code.TOP: league.turn_page,
    Code.SETTINGS_PAGE: preferences.turn_page,
    Code.HISTORY: records.step,
    Code.REVIEW: reviews.ask,
    Code.REVIEW_PAGE: reviews.turn_page,
    Code.SETTING: preferences.change_setting,
    Code.LANGUAGE: preferences.choose_language,
    Code.CONFIRMING: preferences.choose_confirming,
    Code.FORGET: records.confirm_forgetting,
    Code.REFEREE: refereeing.turn_page,
    Code.VOID: refereeing.void,
    Code.BAR: refereeing.bar,
    Code.AFRESH: refereeing.start_afresh,
}


class Router:
    def __init__(self, services: Services, inbox: Inbox) -> None:
        self._services = services
        self._inbox = inbox
        self._clock = services.tables.clock
        self._taken = Recent()
        self._in_order = Locks()
        self._tasks = services.tasks

    def take(self, update: Update) -> None:
        if not self._taken.add(update.update_id):
            return
        if tap := update.callback_query:
            self._note_recent_tap(tap)
        self._tasks.spawn(self._process(update))

    def heard(self, message: Message) -> None:
        """Anything said in a group pushes its table up. Only that it was said is kept."""
        if group := self._services.delivery.sender.groups.get(message.chat.id):
            group.gaps_are_talk &= not message.chat.is_forum
            group.note(message.thread.topic, message.message_id, depth=1)
            group.stirred.publish(None)

    async def renew_hand(self, tap: Tap, person: PersonId) -> None:
        """Spend a move's tap on a fresh hand. Once answered, it may no longer let us send one."""
        assert tap.message
        self._note_recent_tap(tap)
        table_id, chat = Callback.parse(tap.data).number(0), tap.message.chat.id
        await self._services.delivery.renew_hand(table_id, person, chat)

    def has_just_lifted(self, tap: Tap, beat: float) -> bool:
        return self._services.delivery.sender.recent_posts.have_lifted(tap, beat)

    async def answer(self, tap: Tap, toast: Toast, words: Words) -> None:
        if tap.message:
            recent_taps = self._services.delivery.sender.recent_taps
            recent_taps.note_answer(tap.message.chat.id, tap.sender.id, tap.id)
        await toasts.answer(self._services.api, self._clock, tap, toast, words)

    def note_tap(self, table_id: int, person: PersonId) -> None:
        self._services.delivery.note_tap(table_id, person)

    def note_name(self, user: User) -> None:
        async def rename() -> None:
            with suppress(StorageError):  # Their next card tries again.
                await self._services.directory.account(user.id, user.name, None)

        self._tasks.spawn(rename())

    async def catch_up(self) -> None:
        for stored in await self._inbox.waiting():
            try:
                self.take(convert(stored, Update))
            except ValidationError as error:
                log.warning("Dropped a stored update that is not in Telegram's shape: %s", error)
                await self._inbox.done(stored["update_id"])

    async def stop(self, grace: float) -> None:
        await self._tasks.stop(grace)

    def _note_recent_tap(self, tap: Tap) -> None:
        if tap.message and not tap.message.chat.private:
            sender, chat = self._services.delivery.sender, tap.message.chat
            sender.recent_taps.note(chat.id, tap.sender.id, tap.id)
            if chat.is_forum and (group := sender.groups.get(chat.id)):
                group.gaps_are_talk = False

    async def _process(self, update: Update) -> None:
        later = None
        async with self._in_order(update.place):
            try:
                later = await self._handle(update)
            except Exception:
                log.exception("Update %d could not be handled", update.update_id)
        await until_it_works(lambda: self._inbox.done(update.update_id), self._clock)
        if later:
            await later()

    async def _handle(self, update: Update) -> Callable[[], Awaitable[None]] | None:
        """Returns whatever must wait until the update has left the inbox."""
        services, message = self._services, update.message
        if tap := update.callback_query:
            return await self._tap(tap)
        if update.is_fact:
            await until_it_works(lambda: events.take_note(services, update), self._clock)
        elif message and (command := read_command(message, services.api.username)):
            await self._command(message, *command)
        return None

    async def _command(self, message: Message, name: str, text: str) -> None:
        if name not in COMMANDS and not message.chat.private:
            return  # Probably another bot's.
        late = 0 < message.date < self._clock.calendar_now() - LOBBY_SECONDS
        request, prompts = None, self._services.prompts
        asked = prompts.pop(message.chat.id)
        try:
            user = None if message.sender_chat else message.sender
            request = await Request.read(self._services, message, user)
            if name not in THOUGH_BLOCKED:
                request.refuse_if_blocked()
            if name in ABOUT_A_TABLE and (number := _TABLE_NUMBER.fullmatch(text)):
                await request.choose_table(int(number[1]))
            request.unclear = bool(text) and name in ABOUT_A_TABLE and not request.chosen
            handlers = COMMANDS | WHEN_LATE if late else COMMANDS
            handlers = handlers | {"": asked or help.show_help}
            handlers |= {"owner": desk.owner} if request.from_an_owner else {}
            text = as_typed(message) if name in AS_TYPED else text
            await handlers.get(name, help.show_help)(request, text)
        except WhichTable as unclear:
            assert request
            request.expect_taps_in_a_closed_group(Code.WHICH)
            scenes = [request.scene(table) for table in unclear.tables]
            request.reply(
                ("which", name, *(table.id for table in unclear.tables)),
                guides.which_table(scenes, name, request.words),
            )
        except Exception as error:
            if asked and not name:  # They may try again.
                prompts.put(message.chat.id, asked)
            words = request.words if request else words_for(DEFAULT)
            said = explain(error, words)
            screen = Screen(words.lines(said))
            if request:
                request.reply(said, screen)
            else:
                self._services.delivery.replies.reply(message, Asker(message.chat.id), said, screen)

    async def _tap(self, tap: Tap) -> Callable[[], Awaitable[None]] | None:
        words, request = app_words(tap), None
        try:
            if tap.message is None and tap.inline_message_id is None:
                raise Refused("unknown-button")
            # An inline message is in a chat that we are not told of, and leads to the tapper's own.
            message = tap.message or Message(Chat(tap.sender.id, "private"))
            self._services.prompts.pop(message.chat.id)
            request = await Request.read(self._services, message, tap.sender)
            words, callback = request.words, Callback.parse(tap.data)
            request.tapped = callback.code
            if callback.code not in THOUGH_BLOCKED:
                request.refuse_if_blocked()
            if tap.inline_message_id:
                answer: Answer = await inline.tap(request, callback, tap.inline_message_id)
            elif callback.code in MOVES:
                answer = self._after_a_move(tap, request.sender.id)
            else:
                answer = await TAPS.get(callback.code, taps.act)(request, callback)
        except Exception as error:
            answer = Toast(explain(error, words))

        async def send() -> None:
            try:
                toast = answer if isinstance(answer, Toast) else await answer()
            except Exception as error:
                toast = Toast(explain(error, words))
            if request and request.tapped not in (*MOVES, Code.MY_CARDS):
                await self._bring_hand_down(request)
            await self.answer(tap, toast, words)

        if isinstance(answer, Toast):
            self._tasks.spawn(send())
            return None
        return send

    async def _bring_hand_down(self, request: Request) -> None:
        """Whoever taps a message that all can see may have had to scroll away from their hand."""
        delivery, message = self._services.delivery, request.message
        if request.account and not request.chat.private:
            person, place = request.account.id, Place(request.chat.id, message.thread.topic)
            await delivery.renew_hands(
                person, place, message.chat.id, if_buried=message.seen_by_one
            )

    def _after_a_move(self, tap: Tap, person: PersonId) -> Answer:
        """Another worker has made the move, and left us the fresh hand and the answer."""

        async def renew() -> Toast:
            await self.renew_hand(tap, person)
            return Toast()

        return renew
