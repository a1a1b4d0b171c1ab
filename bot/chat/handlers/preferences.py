"""/settings and /language."""

from dataclasses import replace
from typing import Any

from bot.chat.callbacks import Action, Callback
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides, options
from bot.chat.screens.screen import Screen
from bot.locales import LANGUAGES, supported, words_for
from bot.tables.options import CHOICES, Value, chosen_value
from bot.tables.refusal import Refused
from bot.wording.options import label


async def settings(request: Request, _: str) -> None:
    await request.require_admin()
    request.expect_taps(Action.SETTING)
    request.reply("settings", _page(request))


async def change_setting(request: Request, callback: Callback) -> Toast:
    await request.require_admin()
    key, word = callback.word(0), callback.word(1)
    value: Value
    if key in options.CHAT_SWITCHES:
        value = word == "True"
        topic = request.room if value else None
        await _prefer(request, **{key: topic if key == "only_topic" else value})
    else:
        value = chosen_value(key, word, tuple(CHOICES))
        await _prefer(request, defaults={**request.chat.preferences.defaults, key: value})
    request.change_menu(_page(request))
    return Toast(request.words("option-chosen", choice=label(key, value, request.words)))


async def language(request: Request, text: str) -> None:
    named = {words_for(code)("language-name").casefold(): code for code in LANGUAGES}
    if code := supported(text) or named.get(text.casefold()):
        request.reply("language", await _speak(request, code))
    else:
        request.expect_taps(Action.LANGUAGE)
        request.reply("languages", guides.languages(request.words, request.chat.private))


async def choose_language(request: Request, callback: Callback) -> Toast:
    if callback.word(0) == guides.OF_THE_TABLE and request.chat.private:
        await request.services.directory.save_account(replace(request.sender, language=None))
        request.change_menu(guides.say("language-of-table", request.words))
        return Toast()
    code = supported(callback.word(0))
    if code is None:
        raise Refused("unknown-button")
    request.change_menu(await _speak(request, code))
    return Toast()


async def confirming(request: Request, _: str) -> None:
    request.reply("confirming", guides.confirming(request.words))


async def choose_confirming(request: Request, callback: Callback) -> Toast:
    on = bool(callback.number(0))
    await request.services.directory.save_account(replace(request.sender, confirms_cards=on))
    return Toast(request.words("confirming-on" if on else "confirming-off"))


async def _speak(request: Request, code: str) -> Screen:
    """A group's language is its admins' to set. A person's follows them to every table."""
    await request.require_admin()
    if request.chat.private:
        await request.services.directory.save_account(replace(request.sender, language=code))
    await _prefer(request, language=code)
    return guides.say("language-set", words_for(code))


async def _prefer(request: Request, **changes: Any) -> None:
    chat = replace(request.chat, preferences=replace(request.chat.preferences, **changes))
    request.chat = await request.services.directory.save_chat(chat)


def _page(request: Request) -> Screen:
    return options.settings(request.chat, request.league.defaults, request.in_forum, request.words)
