"""/settings, /timezone, /language and /confirm."""

import asyncio
from dataclasses import replace
from typing import Any

from bot.chat.callbacks import Callback, Code
from bot.chat.handlers.options import options_page
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides, menu, options
from bot.chat.screens.screen import Screen
from bot.locales import LANGUAGES, supported, words_for
from bot.ratings import zones
from bot.table.options import CHOICES, chosen_value
from bot.table.refusal import Refused
from bot.wording.options import OF_THE_TABLE, stated


async def settings(request: Request, _: str) -> None:
    await request.require_admin()
    request.expect_taps(Code.SETTING)
    request.expect_taps_in_a_closed_group(Code.REFEREE)
    request.reply("settings", _page(request, menu.FRONT))


async def turn_page(request: Request, callback: Callback) -> Toast:
    request.tapped = Code.SETTING  # It is part of the same menu, for an anonymous admin.
    await request.require_admin()
    request.change_menu(_page(request, callback.word(0)))
    return Toast()


async def change_setting(request: Request, callback: Callback) -> Toast:
    await request.require_admin()
    key, chosen = callback.word(0), request.chat.preferences
    value = chosen_value(key, callback.word(1), CHOICES | options.CHAT_CHOICES)
    if key in CHOICES:
        alone = {other: each for other, each in chosen.alone.items() if other != key}
        await _prefer(request, defaults={**chosen.defaults, key: value}, alone=alone)
    elif key == "language":
        await _speak(request, str(value))
    elif key == "only_topic":
        await _prefer(request, only_topic=request.room if value else None)
    else:
        await _prefer(request, **{key: value})
    request.change_menu(_page(request, menu.list_of(key)))
    return Toast(stated(key, value, request.words))


async def choose_own(request: Request, callback: Callback) -> Toast:
    key, number = callback.word(0), callback.optional_number(2)
    value = chosen_value(key, callback.word(1), options.OWN_CHOICES)
    if key == "confirms_cards":
        account = replace(request.sender, confirms_cards=bool(value))
    else:
        account = replace(request.sender, language=None if value == OF_THE_TABLE else str(value))
    await request.services.directory.save_account(account)
    await request.read_again()
    if number is not None:
        table = await request.tapped_table(number)
        request.change_menu(options_page(request, table, menu.FRONT))
    elif request.chat.private:
        request.change_menu(_page(request, menu.FRONT))
    return Toast(stated(key, value, request.words))


async def timezone(request: Request, text: str) -> None:
    if found := await asyncio.to_thread(zones.find, text) if text else None:
        await request.require_admin()
        await _prefer(request, timezone=str(found))
    words, zone = request.words, request.chat.preferences.calendar.zone
    there = {"zone": str(zone), "time": words.time(request.calendar_now, zone)}
    key = "timezone-set" if found else "timezone-unknown" if text else "timezone-usage"
    values = {name: words.left_to_right(value) for name, value in there.items()}
    request.reply("timezone", guides.say(key, words, **values))


async def language(request: Request, text: str) -> None:
    named = {words_for(code)("language-name").casefold(): code for code in LANGUAGES}
    if code := supported(text) or named.get(text.casefold()):
        request.reply("language", await _speak(request, code))
    else:
        request.expect_taps(Code.LANGUAGE)
        request.reply("languages", guides.languages(request.words, request.chat.private))


async def choose_language(request: Request, callback: Callback) -> Toast:
    if callback.word(0) == OF_THE_TABLE and request.chat.private:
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
    request.words = words_for(code)
    return guides.say("language-set", request.words)


async def _prefer(request: Request, **changes: Any) -> None:
    preferences = replace(request.chat.preferences, **changes)
    request.chat = await request.services.directory.prefer(request.chat, preferences)


def _page(request: Request, name: str) -> Screen:
    chat, defaults = request.chat, request.league.defaults
    if chat.private:
        return options.of_a_person(name, chat, request.sender, defaults, request.words)
    return options.of_a_group(name, chat, defaults, request.words)
