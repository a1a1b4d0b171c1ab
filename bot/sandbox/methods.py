"""The Bot API's methods, with Telegram's limits and error texts."""

from typing import Any

from bot.sandbox.content import parse_keyboard, parse_result, parse_text, units
from bot.sandbox.model import Chat, Json, Message, Rejected, User, bad_request
from bot.sandbox.world import World, member_wire

ANSWER_SECONDS = 15
DELETE_SECONDS = 48 * 3600
LONGEST_EPHEMERAL_EDIT = 1024
TOO_OLD = "query is too old and response timeout expired or query ID is invalid"


class Methods:
    """Each public method has its name in the API, and takes the call's parameters."""

    def __init__(self, world: World) -> None:
        self._world = world

    def getMe(self, call: Json) -> Json:
        return self._world.bot.wire() | {
            "can_read_all_group_messages": not self._world.privacy_mode,
            "has_main_web_app": self._world.main_web_app is not None,
            "supports_inline_queries": self._world.inline_mode,
        }

    def setMyCommands(self, call: Json) -> bool:
        for_groups = call.get("scope", {}).get("type") == "all_group_chats"
        menus = self._world.group_menus if for_groups else self._world.menus
        menus[call.get("language_code", "")] = call["commands"]
        return True

    def setMyDescription(self, call: Json) -> bool:
        return self._describe(call, "description", 512)

    def setMyShortDescription(self, call: Json) -> bool:
        return self._describe(call, "short_description", 120)

    def setChatMenuButton(self, call: Json) -> bool:
        self._world.menu_button = call["menu_button"]
        return True

    def _describe(self, call: Json, kind: str, longest: int) -> bool:
        if units(call[kind]) > longest:
            raise bad_request(f"{kind} is too long")
        self._world.descriptions[kind, call.get("language_code", "")] = call[kind]
        return True

    def setWebhook(self, call: Json) -> bool:
        self._world.webhook = call
        self._world.has_updates.set()
        return True

    def deleteWebhook(self, call: Json) -> bool:
        self._world.webhook = None
        return True

    def getWebhookInfo(self, call: Json) -> Json:
        hook = self._world.webhook or {"url": ""}
        facts = {key: hook[key] for key in ("url", "last_error_message") if key in hook}
        waiting = len(self._world.pending())
        return facts | {"has_custom_certificate": False, "pending_update_count": waiting}

    def getChatMember(self, call: Json) -> Json:
        world, user_id = self._world, int(call["user_id"])
        user = world.bot if user_id == world.bot.id else world.users.get(user_id)
        if user is None:
            raise bad_request("user not found")
        chat = self._chat(call)
        if user.id in chat.unconfirmed:
            raise bad_request("PARTICIPANT_ID_INVALID")
        hidden = user.id in chat.hidden_admins
        return member_wire(user, "left" if hidden else chat.members.get(user.id, "left"))

    def getChatAdministrators(self, call: Json) -> list[Json]:
        chat, users = self._chat(call), self._world.users
        return [
            member_wire(users[user], status)
            for user, status in chat.members.items()
            if status in ("creator", "administrator")
            and user in users
            and user not in chat.hidden_admins
        ]

    def answerCallbackQuery(self, call: Json) -> bool:
        world = self._world
        tap = world.taps.get(call["callback_query_id"])
        if tap is None or tap.answer is not None or world.now() - tap.at > ANSWER_SECONDS:
            raise bad_request(TOO_OLD)
        if units(call.get("text", "")) > 200:
            raise bad_request("MESSAGE_TOO_LONG")
        if "url" in call and not call["url"].startswith(
            f"https://t.me/{world.bot.username}?start="
        ):
            raise bad_request("URL_INVALID")
        tap.answer, tap.answered_at = call, world.now()
        world.announce(tap)
        return True

    def answerInlineQuery(self, call: Json) -> bool:
        world, query = self._world, call["inline_query_id"]
        if world.inline_answers.get(query, ()) is not None:
            raise bad_request(TOO_OLD)
        for result in call["results"]:
            parse_result(result)
        world.inline_answers[query] = call["results"]
        world.announce(None)
        return True

    def savePreparedInlineMessage(self, call: Json) -> Json:
        world, number = self._world, f"prepared-{len(self._world.prepared)}"
        parse_result(call["result"])
        world.prepared[number] = world.users[int(call["user_id"])], call["result"]
        return {"id": number, "expiration_date": int(world.now()) + 3600}

    def sendMessage(self, call: Json) -> Json:
        return self._send(call, call["text"], None)

    def sendPhoto(self, call: Json) -> Json:
        return self._send(call, call.get("caption", ""), call["photo"])

    def editMessageText(self, call: Json) -> Json | bool:
        if "inline_message_id" in call:
            sent = self._world.inline_messages.get(call["inline_message_id"])
            if sent is None or sent.chat.messages.get(sent.id) is not sent:
                raise bad_request("MESSAGE_ID_INVALID")
            self._edit(sent, call, call["text"], None)
            return True
        message = self._own_message(call)
        if message.photo is not None:
            raise bad_request("there is no text in the message to edit")
        return self._edit(message, call, call["text"], None).wire()

    def editMessageMedia(self, call: Json) -> Json:
        media = call["media"]
        photo = call[media["media"].removeprefix("attach://")]
        call = call | {"parse_mode": media.get("parse_mode")}
        return self._edit(self._own_message(call), call, media.get("caption", ""), photo).wire()

    def deleteMessage(self, call: Json) -> bool:
        message = self._chat(call).messages.get(int(call["message_id"]))
        if message is None:
            raise bad_request("message to delete not found")
        ours = message.sender is self._world.bot or message.chat.type == "private"
        if not ours or self._world.now() - message.date > DELETE_SECONDS:
            raise bad_request("message can't be deleted")
        self._world.remove(message)
        return True

    def editEphemeralMessageText(self, call: Json) -> bool:
        if units(_content(call, call["text"], None)[0]) > LONGEST_EPHEMERAL_EDIT:
            raise bad_request("MESSAGE_TOO_LONG")
        self._edit(self._ephemeral(call), call, call["text"], None)
        return True

    def deleteEphemeralMessage(self, call: Json) -> bool:
        self._world.remove(self._ephemeral(call))
        return True

    def _chat(self, call: Json) -> Chat:
        chat = self._world.chats.get(int(call["chat_id"]))
        if chat is None:
            raise bad_request("chat not found")
        if chat.upgraded_to:
            raise bad_request(
                "group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.upgraded_to
            )
        if chat.type == "private" and not chat.started:
            raise Rejected(403, "Forbidden: bot can't initiate conversation with a user")
        if chat.members.get(self._world.bot.id) in ("kicked", "left"):
            raise Rejected(403, f"Forbidden: bot was kicked from the {chat.type} chat")
        return chat

    def _own_message(self, call: Json) -> Message:
        chat = self._chat(call)
        message = chat.messages.get(int(call["message_id"]))
        if message is None:
            raise bad_request(chat.gone_error)
        if message.sender is not self._world.bot:
            raise bad_request("message can't be edited")
        return message

    def _ephemeral(self, call: Json) -> Message:
        if self._world.ephemeral.mode == "ignored":
            raise Rejected(404, "Not Found: method not found")
        key = int(call["receiver_user_id"]), int(call["ephemeral_message_id"])
        message = self._chat(call).ephemeral.get(key)
        if message is None:
            raise bad_request("MESSAGE_ID_INVALID")
        return message

    def _receiver(self, chat: Chat, parameters: Json | None) -> User | None:
        world = self._world
        if parameters is None or world.ephemeral.mode == "ignored":
            return None
        user, tap = (
            parameters["receiver_user_id"],
            world.taps.get(parameters.get("callback_query_id", "")),
        )
        invited = tap and (tap.user.id, tap.chat) == (user, chat) and world.now() - tap.at <= 15
        if tap and tap.answer is not None and not world.ephemeral.answered_taps_serve:
            invited = False
        allowed = invited or chat.members.get(world.bot.id) == "administrator"
        if not allowed or world.ephemeral.mode == "refused":
            raise bad_request("BOT_NOT_ADMIN")
        return world.users[user]

    def _ephemeral_command(self, chat: Chat, call: Json) -> Message:
        user = call["ephemeral_message_parameters"]["receiver_user_id"]
        command = chat.ephemeral.get((user, call["reply_parameters"]["ephemeral_message_id"]))
        if command is None or self._world.now() - command.date > ANSWER_SECONDS:
            raise bad_request("message to be replied not found")
        if self._world.ephemeral.mode == "refused":
            raise bad_request("BOT_NOT_ADMIN")
        return command

    def _send(self, call: Json, source: str, photo: bytes | None) -> Json:
        world, chat = self._world, self._chat(call)
        topic = int(call.get("message_thread_id", 0))
        if chat.blocked:  # Edits may go on succeeding.
            raise Rejected(403, "Forbidden: bot was blocked by the user")
        if topic and (topic in chat.deleted_topics or not (chat.forum or chat.threaded)):
            raise bad_request("message thread not found")
        _check_may_post(chat, topic, photo)
        quote = call.get("reply_parameters", {})
        if "ephemeral_message_id" in quote:
            command = self._ephemeral_command(chat, call)
            receiver, quoted = command.receiver, chat.messages.get(command.thread)
        else:
            receiver = self._receiver(chat, call.get("ephemeral_message_parameters"))
            quoted = chat.messages.get(quote.get("message_id", 0))
            if quote and not quoted and (receiver or not quote.get("allow_sending_without_reply")):
                raise bad_request("message to be replied not found")
        content = _content(call, source, photo)
        self._charge(chat, receiver)
        message = world.post(chat, world.bot, receiver)
        message.text, message.entities, message.keyboard, message.photo = content
        message.topic, message.silent = topic, bool(call.get("disable_notification"))
        if quoted:
            message.reply(quoted)
        message.lost = receiver is not None and world.ephemeral.lose()
        world.announce(message)
        return message.wire()

    def _edit(self, message: Message, call: Json, source: str, photo: bytes | None) -> Message:
        _check_may_post(message.chat, message.topic, photo)
        content = _content(call, source, photo)
        self._charge(message.chat, message.receiver)
        if content == (message.text, message.entities, message.keyboard, message.photo):
            worded = "message is not modified: specified new message content is the same"
            raise bad_request("MESSAGE_NOT_MODIFIED" if message.receiver else worded)
        if not (message.receiver and self._world.ephemeral.lose()):
            message.text, message.entities, message.keyboard, message.photo = content
            self._world.announce(message)
        return message

    def _charge(self, chat: Chat, receiver: User | None) -> None:
        world = self._world
        world.flood.charge(chat.id, world.now(), receiver is None or world.ephemeral.counted)


def _check_may_post(chat: Chat, topic: int, photo: bytes | None) -> None:
    if topic in chat.closed_topics:
        raise bad_request("TOPIC_CLOSED")
    if chat.muted:
        raise bad_request(chat.muted_error)
    if photo is not None and not chat.photos_allowed:
        raise bad_request("not enough rights to send photos to the chat")


def _content(call: Json, source: str, photo: Any) -> tuple[str, list[Json], list[list[Json]], Any]:
    text, entities = parse_text(source, call.get("parse_mode"), 4096 if photo is None else 1024)
    return (
        text,
        entities,
        parse_keyboard(call.get("reply_markup"), private=int(call.get("chat_id", 0)) > 0),
        photo,
    )
