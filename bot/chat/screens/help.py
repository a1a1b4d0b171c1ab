"""/help and /rules."""

from bot.chat.callbacks import Code, data
from bot.chat.screens.screen import Button, Screen, in_rows
from bot.game.cards import NO_TRUMP_ORDERS
from bot.locales import Words
from bot.table.options import Options
from bot.wording.options import house_rules, stated

FRONT = "front"
PAGES = {
    FRONT: ("table", "score", "leave", "rules"),
    "match": ("pause", "resume", "concede", "replace", "endgame", "tips"),
    "seats": ("newgame", "next", "partner", "tellme"),
    "records": ("stats", "top", "history"),
    "settings": ("settings", "language", "timezone", "confirm", "privacy", "forgetme"),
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
    text = words.blocks([words("help-private" if private else "help-group")], lines)
    return Screen(text, in_rows(turns, 2))


def rules(chosen: Options, words: Words) -> Screen:
    game = chosen.rules
    dealing = [words(f"rules-players-{game.players}")]
    if game.players == 3 and not game.plays_until_unbeatable:
        dealing.append(words("rules-three-tie"))
    own = [(f"option-{key}", f"about-{key}") for key in house_rules(chosen)]
    own += [(f"call-{call}", f"order-{call}") for call in NO_TRUMP_ORDERS if game.no_trump]
    here = [words("option-line", name=words(name), about=words(about)) for name, about in own]
    here.append(stated("turn_seconds", chosen.turn_seconds, words))
    return Screen(
        words.blocks(
            [words("rules-title"), *dealing],
            [words("rules-trick")],
            [words("rules-trump")],
            [words("rules-marks", points=game.points)],
            here,
            [words("rules-fair")],
        )
    )
