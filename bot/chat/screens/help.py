"""/help and /rules."""

from bot.chat.callbacks import Code, data
from bot.chat.screens.home import feedback_button
from bot.chat.screens.screen import Button, Screen, in_rows
from bot.locales import Words
from bot.table.options import Options
from bot.wording.rules import how_to_play

FRONT = "front"
PAGES = {
    FRONT: ("table", "score", "leave", "rules"),
    "match": ("pause", "resume", "concede", "replace", "endgame"),
    "alone": ("daily", "learn", "tips"),
    "seats": ("newgame", "next", "partner", "tellme", "cup"),
    "records": ("stats", "top", "history"),
    "settings": (
        "settings",
        "language",
        "timezone",
        "confirm",
        "nickname",
        "feedback",
        "privacy",
        "forgetme",
    ),
}
COMMANDS = ("start", "help", *(name for names in PAGES.values() for name in names))


def page(name: str, private: bool, words: Words) -> Screen:
    lines = [
        words("help-line", command=words.left_to_right(f"/{each}"), does=words(f"command-{each}"))
        for each in PAGES[name]
    ]
    if name != FRONT:
        note = [words("help-admin")] if name == "settings" and not private else []
        text = words.blocks([f"<b>{words(f'help-{name}')}</b>", *lines], note)
        return Screen(text, [[Button(words("button-back"), data(Code.HELP, FRONT))]])
    others = (each for each in PAGES if each != FRONT and not (private and each == "seats"))
    turns = [Button(words(f"help-{each}"), data(Code.HELP, each)) for each in others]
    turns += [feedback_button(words)] * private
    text = words.blocks([words("help-private" if private else "help-group")], lines)
    return Screen(text, in_rows(turns, 2))


def rules(chosen: Options, words: Words) -> Screen:
    dealing, *rest = how_to_play(chosen, words)
    return Screen(words.blocks([words("rules-title"), *dealing], *rest))
