"""Replies that explain or ask: /rules, /help, /language, /forgetme and votes."""

from bot.chat.callbacks import Action, data
from bot.chat.screens import names, options
from bot.chat.screens.scene import Scene
from bot.chat.screens.screen import Button, Screen, in_rows
from bot.game.cards import NO_TRUMP_ORDERS
from bot.locales import LANGUAGES, Words, words_for
from bot.tables.options import Options
from bot.tables.people import PersonId

MENU = (
    "newgame", "table", "score", "rules", "pause", "resume", "leave", "replace", "endgame",
    "stats", "top", "history", "tips", "settings", "language", "privacy", "forgetme", "help",
)  # fmt: skip


def say(key: str, words: Words, **values: int | str) -> Screen:
    return Screen(words.lines(words(key, **values)))


def welcome(bot: str, words: Words) -> Screen:
    add = Button(words("button-add-to-group"), url=f"https://t.me/{bot}?startgroup=hokm")
    return Screen(words.lines(words("welcome-private")), [[add]])


def help_page(words: Words) -> Screen:
    lines = [
        words("help-line", command=words.left_to_right(f"/{name}"), does=words(f"command-{name}"))
        for name in MENU
    ]
    return Screen(words.lines(words("help-title"), "", *lines))


def rules(chosen: Options, words: Words) -> Screen:
    game = chosen.rules
    house = [key for key in options.HOUSE_SWITCHES if options.is_on(key, chosen.get(key))]
    lines = [options.explained(key, words) for key in house]
    for call in NO_TRUMP_ORDERS if game.no_trump else ():
        lines.append(words("option-line", name=words(f"call-{call}"), about=words(f"order-{call}")))
    lines.append(words("clock-is", time=options.label("turn_seconds", chosen.turn_seconds, words)))
    title = words("rules-title", players=game.players, points=game.points)
    text = [title, "", words(f"rules-players-{game.players}"), "", words("rules-play"), "", *lines]
    return Screen(words.lines(*text))


def languages(words: Words) -> Screen:
    buttons = [
        Button(words_for(code)("language-name"), data(Action.LANGUAGE, code)) for code in LANGUAGES
    ]
    return Screen(words.lines(words("language-ask")), in_rows(buttons, 3))


def confirm_forgetting(user: int, words: Words) -> Screen:
    yes = Button(words("button-forget"), data(Action.FORGET, user, 1), style="danger")
    no = Button(words("button-cancel"), data(Action.FORGET, user, 0))
    return Screen(words.lines(words("forget-ask")), [[yes, no]])


def whom_to_replace(scene: Scene) -> Screen:
    rows = [
        [
            Button(
                names.isolated(name, scene.words),
                data(Action.REPLACE, scene.table.id, seat.person.id),
            )
        ]
        for seat, name in zip(scene.table.seats, scene.plain_names, strict=True)
        if seat.person
    ]
    return Screen(scene.words.lines(scene.words("replace-whom")), rows)


def vote(scene: Scene, person: PersonId | None) -> Screen:
    """The state of a vote to replace this person, or with None to end the match."""
    table, words = scene.table, scene.words
    motion = next((motion for motion in table.motions if motion.against == person), None)
    if motion is None:
        return say("vote-carried", words)
    have, need = motion.have, motion.need
    if person is None or (seat := scene.seat_of(person)) is None:
        text = words("vote-end", have=have, need=need)
        agree = scene.button("button-agree", Action.END)
    else:
        text = words("vote-replace", name=scene.names[seat], have=have, need=need)
        agree = scene.button("button-agree", Action.REPLACE, person)
    return Screen(words.lines(text), [[agree]])
