"""The public table, and the small messages that call a player to it."""

from bot.chat.callbacks import Code
from bot.chat.screens import buttons, news, pictures, questions, results, tricks
from bot.chat.screens.buttons import Rows
from bot.chat.screens.scene import Scene, mention
from bot.chat.screens.screen import Button, Keyboard, Screen
from bot.directory import TelegramId
from bot.game.hand import Phase
from bot.table.seating import ComeBack
from bot.wording.links import private_link
from bot.wording.options import house_line

MOST_BUTTONS = 4


def table(scene: Scene, bot: str, as_picture: bool, app: Button | None) -> Screen:
    words, match = scene.words, scene.match
    head = [scene.title(match.hand_number, match.trump), *scene.order_line()]
    head += scene.counts(match.score, match.tricks_won, named=False)
    head += house_line(scene.table.options, words)
    pressing = buttons.in_sight_of(scene, *buttons.players(scene))
    question = questions.first(scene, pressing)
    notes = [*news.of_the_deal(scene), *scene.news(None), *scene.queue_line()]
    notes += [*scene.unreached("table-unreached"), *news.pause_line(scene), *question.lines]
    text = words.blocks(
        head, tricks.at_the_table(scene), tricks.last(scene, match.last_trick), notes
    )
    # Coming back needs no button here, since asking for one's cards does it.
    others = (each for each in pressing if not isinstance(each, questions.ANSWERS | ComeBack))
    rows = _keyboard(scene, [*buttons.rows(scene, others), question.answers], bot, app)
    return Screen(text, rows, pictures.table(scene) if as_picture else None)


def watched(scene: Scene, keyboard: Keyboard) -> Screen:
    """For someone who only looks on, from another chat."""
    if scene.table.result:
        return Screen(scene.words.lines(*results.ending_lines(scene)), keyboard)
    if scene.match.phase is Phase.OVER:
        return results.result(scene, scene.match.hand_number, False)._replace(keyboard=keyboard)
    return table(scene, "", False, None)._replace(keyboard=keyboard)


def _keyboard(scene: Scene, pressing: Rows, bot: str, app: Button | None) -> Rows:
    """The other ways to one's cards give way to what the players must decide."""
    cards, elsewhere = [], [app] if app else []
    if scene.table.seated:
        cards = [scene.button("button-my-cards", Code.MY_CARDS)]
        link = private_link(bot, scene.table.code)
        elsewhere.insert(0, Button(scene.words("button-in-private"), url=link))
    seat = buttons.get_a_seat(scene)
    room, shown = MOST_BUTTONS - len(cards) - len(seat), []
    for row in pressing:
        if len(row) <= room:
            shown.append(row)
            room -= len(row)
    return [row for row in (cards + elsewhere[:room], *shown, seat) if row]


def summons(scene: Scene, seat: int) -> Screen:
    """One line and one button, which stay at the bottom of a chat that may have moved on."""
    text = scene.words.lines(scene.words("summons", name=scene.names[seat]))
    return Screen(text, [[scene.button("button-my-cards", Code.MY_CARDS)]])


def nudge(scene: Scene, seat: int, user: TelegramId | None) -> Screen:
    """In a group, `user` is whom to mention."""
    person = scene.table.seats[seat].person
    assert person
    rows = [[scene.button("button-my-cards", Code.MY_CARDS)]] if user else []
    name = mention(scene.name_of(person), user)
    return Screen(scene.words.lines(scene.words("nudge", name=name)), rows)
