"""Votes and concessions.

An open question is shown only on the table and in the hands, which are kept up to date. A reply
says what was asked in words that stay true.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.chat.callbacks import data_for
from bot.chat.screens import buttons
from bot.chat.screens.scene import Scene
from bot.chat.screens.screen import GRAVE, Button, Screen
from bot.directory import TelegramId
from bot.table.action import Action
from bot.table.actions import offered
from bot.table.conceding import Concede, PlayOn
from bot.table.events import Stake
from bot.table.people import Actor, Person, Role
from bot.table.view import cost_of_conceding
from bot.table.votes import Ballot, Replace
from bot.wording import names
from bot.wording.actions import label
from bot.wording.results import price_of

ANSWERS = Concede | PlayOn | Ballot


class Question(NamedTuple):
    lines: Sequence[str] = ()
    answers: Sequence[Button] = ()


def first(scene: Scene, in_sight: Sequence[Action]) -> Question:
    """One at a time: the first that can be answered."""
    asked = list(_open(scene, in_sight))
    return max(asked, key=lambda question: bool(question.answers), default=Question())


def ask_to_concede(scene: Scene, side: int, asker: TelegramId | None) -> Screen:
    words, people = scene.words, [seat.person for seat in scene.table.seats[side::2] if seat.say]
    lines = [scene.numbered(words("concede-ask", names=scene.deciders(side)))]
    if cost := cost_of_conceding(scene.table, side):
        lines.append(price_of(cost, side, words))
    lines.append(words("concede-match-costs"))
    if sum(bool(each and each.id in scene.table.voices) for each in people) > 1:
        lines.append(words("concede-together"))
    stakes = (each for each in buttons.offered_to(scene, *people) if isinstance(each, Concede))
    rows = buttons.rows(scene, sorted(stakes, key=lambda each: each.stake))
    return Screen(words.lines(*lines), [*rows, [buttons.cancel(asker, words)]])


def after_conceding(scene: Scene, person: Person, stake: Stake, waits: bool) -> Screen:
    said = scene.words(f"{'offered' if waits else 'gave-up'}-{stake}", name=scene.name_of(person))
    return Screen(scene.words.lines(scene.numbered(said)))


def whom_to_replace(scene: Scene, asker: TelegramId | None) -> Screen:
    table, words = scene.table, scene.words
    rows = [
        [Button(scene.on_a_button(each.person), data_for(each, table.id))]
        for each in offered(table, Actor(None, Role.REFEREE))
        if isinstance(each, Replace)
    ]
    question = scene.numbered(words("replace-whom" if table.match else "unseat-whom"))
    return Screen(words.lines(question), [*rows, [buttons.cancel(asker, words)]])


def after_voting(scene: Scene, against: Person | None) -> Screen:
    """With None, it was a vote to end the match."""
    table, words = scene.table, scene.words
    name = names.alone(against, words) if against else ""
    if any(motion.target == (against.id if against else None) for motion in table.motions):
        lines = [words("asked-replace", name=name) if against else words("asked-end")]
        if table.rated:
            lines.append(words("vote-every-side"))
        if against and table.match and not table.options.turn_seconds:
            lines.append(words("vote-or-call-time"))
    elif table.rulings and table.rulings[-1].person == against:
        lines = scene.rulings()[-1:]
    elif against is None or not table.status.is_open:
        lines = [words("refused-table-closed")]
    elif against.id in table.seated:
        lines = [words("news-went-away", name=name)]
    else:
        lines = [words("news-removed" if table.match else "left-table", name=name)]
    return Screen(words.lines(scene.numbered(lines[0]), *lines[1:]))


def _open(scene: Scene, in_sight: Sequence[Action]) -> Iterator[Question]:
    table, words = scene.table, scene.words

    def answers(yes: Action, no: Action) -> list[Button]:
        agree = Button(label(yes, scene, agreeing=True), data_for(yes, table.id), style=GRAVE)
        return [agree] * (yes in in_sight) + [buttons.button(scene, no)] * (no in in_sight)

    for wish in table.concessions:
        count = {"have": len(wish.agreed), "need": wish.need}
        lines = [words(f"vote-{wish.stake}", names=scene.deciders(wish.side), **count)]
        if wish.stake is Stake.HAND and (cost := cost_of_conceding(table, wish.side)):
            lines.append(price_of(cost, wish.side, words))
        yes = Concede(wish.stake, scene.match.deal_number, wish.side)
        yield Question(lines, answers(yes, PlayOn()))
    for motion in table.motions:
        yes_or_no = Ballot(True, motion.target), Ballot(False, motion.target)
        yield Question([scene.motion(motion)], answers(*yes_or_no))
