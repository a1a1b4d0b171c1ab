"""Small replies that say or ask one thing."""

from collections.abc import Sequence

from bot.chat.callbacks import Code, data
from bot.chat.screens.scene import Scene
from bot.chat.screens.screen import Button, Screen, in_rows
from bot.locales import LANGUAGES, Words, words_for
from bot.table.people import Person
from bot.wording import names
from bot.wording.links import private_link
from bot.wording.options import OF_THE_TABLE

NAMES_ON_A_BUTTON = 20  # Characters, for a table's first two people.


def say(key: str, words: Words, **values: int | str) -> Screen:
    return Screen(words.lines(words(key, **values)))


def about_a_person(key: str, person: Person, words: Words) -> Screen:
    return say(key, words, name=names.alone(person, words))


def no_results(private: bool, words: Words) -> Screen:
    return say("no-results-private" if private else "no-results", words)


def which_table(scenes: Sequence[Scene], command: str, words: Words) -> Screen:
    rows = []
    for place, scene in enumerate(scenes, 1):
        seated = scene.table.seated[:2]
        who = words.joined(scene.on_a_button(p, NAMES_ON_A_BUTTON // len(seated)) for p in seated)
        number = scene.table.number or place
        text = words("button-table", number=number, names=who or words("free-seat"))
        rows.append([Button(text, data(Code.WHICH, scene.table.id, command))])
    question = words("which-table", command=words.left_to_right(f"/{command}"))
    return Screen(words.lines(question), rows)


def will_tell(bot: str, seat_free: bool, words: Words) -> Screen:
    """Its buttons act for whoever taps them."""
    open_me = Button(words("button-open-bot"), url=private_link(bot, "hokm"))
    choices = [
        Button(words("button-tell-me"), data(Code.TELL_ME, 1)),
        Button(words("button-do-not-tell-me"), data(Code.TELL_ME, 0)),
    ]
    keys = ("will-tell", "seat-free-now") if seat_free else ("will-tell",)
    return Screen(words.lines(*map(words, keys)), [choices, [open_me]])


def lobby_opened(group: str, link: str | None, words: Words) -> Screen:
    title = names.marked_up(names.clean(group, 28) or words("unnamed-group"), words)
    rows = [[Button(words("button-go-to-group"), url=link)]] if link else []
    return Screen(words.lines(words("lobby-opened", group=title)), rows)


def offer_a_table(key: str, words: Words, *rules: object) -> Screen:
    new_game = Button(words("button-new-game"), data(Code.NEW_GAME, *rules), style="primary")
    return Screen(words.lines(words(key)), [[new_game]])


def languages(words: Words, personal: bool) -> Screen:
    buttons = [
        Button(words_for(code)("language-name"), data(Code.LANGUAGE, code)) for code in LANGUAGES
    ]
    rows = in_rows(buttons, 3)
    if personal:
        rows.append([Button(words("button-language-of-table"), data(Code.LANGUAGE, OF_THE_TABLE))])
    return Screen(words.lines(words("language-ask")), rows)


def confirming(words: Words) -> Screen:
    """Its buttons act for whoever taps them."""
    on = Button(words("button-confirming-on"), data(Code.CONFIRMING, 1))
    off = Button(words("button-confirming-off"), data(Code.CONFIRMING, 0))
    return Screen(words.lines(words("confirming-ask")), [[on], [off]])


def confirm_forgetting(user: int, words: Words) -> Screen:
    yes = Button(words("button-forget"), data(Code.FORGET, user, 1), style="danger")
    no = Button(words("button-cancel"), data(Code.FORGET, user, 0))
    return Screen(words.lines(words("forget-ask")), [[yes, no]])
