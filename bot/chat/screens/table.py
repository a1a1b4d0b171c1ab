"""The public table, and the small messages that call a player to it."""

from collections.abc import Sequence

from bot.chat.callbacks import Code
from bot.chat.screens import buttons, news, pictures, tricks
from bot.chat.screens.scene import Scene, private_link
from bot.chat.screens.screen import Button, Screen
from bot.directory import TelegramId
from bot.wording.options import house_line


def table(scene: Scene, bot: str, as_picture: bool, in_private: bool) -> Screen:
    words, match = scene.words, scene.match
    head = [scene.title(match.hand_number, match.trump), *scene.order_line()]
    head += scene.counts(match.score, match.tricks_won, named=False)
    head += house_line(scene.table.options, words)
    notes = [*news.of_the_deal(scene), *news.lines(scene), *news.pause_line(scene)]
    notes += [
        *scene.unreached("table-guest-unreached" if in_private else "table-unreached"),
        *scene.queue_line(),
    ]
    text = words.blocks(
        head, tricks.at_the_table(scene), tricks.last(scene, match.last_trick), notes
    )

    rows: list[Sequence[Button]] = []
    if not in_private:
        private = Button(words("button-in-private"), url=private_link(bot, scene.table.code))
        rows.append([scene.button("button-my-cards", Code.MY_CARDS), private])
        rows += buttons.for_everyone(scene)
    return Screen(text, rows, pictures.table(scene) if as_picture else None)


def summons(scene: Scene, seat: int) -> Screen:
    """One line and one button, which stay at the bottom of a chat that may have moved on."""
    text = scene.words.lines(scene.words("summons", name=scene.names[seat]))
    return Screen(text, [[scene.button("button-my-cards", Code.MY_CARDS)]])


def nudge(scene: Scene, seat: int, user: TelegramId | None) -> Screen:
    """In a group, `user` is whom to mention."""
    person = scene.table.seats[seat].person
    assert person
    rows = [[scene.button("button-my-cards", Code.MY_CARDS)]] if user else []
    return Screen(scene.words.lines(scene.words("nudge", name=scene.mention(person, user))), rows)
