"""An invitation in any chat: before anyone has tapped it, and once it has a table."""

from bot.chat.callbacks import Code, data
from bot.chat.screens import lobby, results
from bot.chat.screens.scene import SIDES, Scene
from bot.chat.screens.screen import Button, Screen
from bot.game.rules import Rules
from bot.locales import Words
from bot.wording.links import private_link


def unopened(rules: Rules, words: Words) -> Screen:
    title = words("app-lobby-title", players=rules.players, points=rules.points)
    text = words.blocks([words("inline-title"), title], [words("inline-how")])
    return Screen(text, [[_join(words, "players", rules.players, "points", rules.points)]])


def of_a_table(scene: Scene, invitation: str | None, bot: str) -> Screen:
    """With no `invitation`, this message seats nobody any more."""
    table, words = scene.table, scene.words
    if table.result:
        body = results.ending_lines(scene)
    elif table.match:
        sides = enumerate(table.match.score)
        body = [
            words("side-marks", side=SIDES[side], names=scene.side_names(side), count=marks)
            for side, marks in sides
        ]
    else:
        body = lobby.seats(scene)
    title = words("lobby-title", count=scene.rules.points)
    if table.match is None and not table.status.is_open:  # So no host can spoil it for the rest.
        return unopened(scene.rules, words)
    if invitation and not all(seat.person for seat in table.seats):
        return Screen(
            words.blocks([title], body, [words("inline-how")]), [[_join(words, invitation)]]
        )
    bot_itself = Button(words("button-open-bot"), url=private_link(bot, table.code))
    return Screen(words.blocks([title], body), [[bot_itself]])


def _join(words: Words, *what: object) -> Button:
    return Button(words("button-join"), data(Code.INLINE, words.language, *what), style="primary")
