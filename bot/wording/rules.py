"""How to play, from nothing."""

from bot.game.cards import NO_TRUMP_ORDERS
from bot.locales import Words
from bot.table.options import Options
from bot.wording.options import house_rules, stated


def how_to_play(chosen: Options, words: Words) -> list[list[str]]:
    """In paragraphs."""
    game = chosen.rules
    dealing = [words(f"rules-players-{game.players}")]
    if game.players == 3 and not game.plays_until_unbeatable:
        dealing.append(words("rules-three-tie"))
    own = [(f"option-{key}", f"about-{key}") for key in house_rules(chosen)]
    own += [(f"call-{call}", f"order-{call}") for call in NO_TRUMP_ORDERS if game.no_trump]
    here = [words("option-line", name=words(name), about=words(about)) for name, about in own]
    here.append(stated("turn_seconds", chosen.turn_seconds, words))
    return [
        dealing,
        [words("rules-trick")],
        [words("rules-trump")],
        [words("rules-marks", points=game.points)],
        here,
        [words("rules-fair")],
    ]
