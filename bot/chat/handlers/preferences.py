"""/settings, /timezone, /language and /confirm."""

import asyncio
from dataclasses import replace
from typing import Any

from bot.chat.callbacks import Callback, Code
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import evening, guides, options
from bot.chat.screens.screen import Screen
from bot.locales import LANGUAGES, supported, words_for
from bot.ratings import zones
from bot.table.options import CHOICES, Value, chosen_value
from bot.table.refusal import Refused
from bot.wording.options import label


async def settings(request: Request, _: str) -> None:
    await request.require_admin()
    request.expect_taps(Code.SETTING)
    request.expect_taps_in_a_closed_group(Code.REFEREE)
    request.reply("settings", _page(request))


async def turn_page(request: Request, callback: Callback) -> Toast:
    request.tapped = Code.SETTING  # It is part of the same menu, for an anonymous admin.
    await request.require_admin()
    request.change_menu(_page(request, bool(callback.number(0))))
    return Toast()


async def change_setting(request: Request, callback: Callback) -> Toast:
    await request.require_admin()
    key, word, words = callback.word(0), callback.word(1), request.words
    value: Value
    if key in evening.CHOICES:
        value = next((each for each in evening.CHOICES[key] if str(each) == word), "")
        if not value:
            raise Refused("unknown-button")
        await _prefer(request, **{key: value})
        chosen = evening.label(key, value, words)
    elif key in (*options.CHAT_SWITCHES, *evening.SWITCHES):
        value = word == "True"
        topic = request.room if value else None
        await _prefer(request, **{key: topic if key == "only_topic" else value})
        chosen = words(
            "option-state", name=words(f"option-{key}"), state=words("on" if value else "off")
        )
    else:
        value = chosen_value(key, word, tuple(CHOICES))
        await _prefer(request, defaults={**request.chat.preferences.defaults, key: value})
        chosen = label(key, value, words)
    request.change_menu(_page(request, key in (*evening.CHOICES, *evening.SWITCHES)))
    return Toast(words("option-chosen", choice=chosen))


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
    preferences = replace(request.chat.preferences, **changes)
    request.chat = await request.services.directory.prefer(request.chat, preferences)


def _page(request: Request, of_the_evening: bool = False) -> Screen:
    if of_the_evening:
        return evening.settings(request.chat.preferences, request.words)
    return options.settings(
        request.chat, request.league.defaults, request.chat.forum, request.words
    )
