"""The queue for a seat, and the call to those whose seats are held."""

from collections.abc import Mapping, Sequence

from bot.chat.callbacks import Action, data
from bot.chat.screens.scene import Scene
from bot.chat.screens.screen import Button, Screen
from bot.directory import TelegramId
from bot.table.people import Person
from bot.wording import names, waiting

PARTNERS_ON_A_TABLE = 2  # /next lists the rest.


def line(scene: Scene) -> list[str]:
    return waiting.queue_line(scene.table.queue, scene.name_of, scene.words)


def buttons(
    scene: Scene, most_partners: int | None = PARTNERS_ON_A_TABLE
) -> list[Sequence[Button]]:
    row = [scene.button("button-next-up", Action.QUEUE, 0)]
    if scene.rules.has_partners:
        row.append(scene.button("button-next-pair", Action.QUEUE, 1))
    rows: list[Sequence[Button]] = [row]
    for person in waiting.open_to_a_partner(scene.table.queue)[:most_partners]:
        rows.append([with_name(scene, "button-pair-with", Action.PAIR, person)])
    return rows


def with_name(scene: Scene, key: str, action: Action, person: Person) -> Button:
    name = names.isolated(scene.plain_name_of(person), scene.words)
    return Button(scene.words(key, name=name), data(action, scene.table.id, person.id))


def ways_to_wait(scene: Scene) -> list[Sequence[Button]]:
    return [*buttons(scene), [Button(scene.words("button-tell-me"), data(Action.TELL_ME, 1))]]


def whole(scene: Scene) -> Screen:
    words = scene.words
    lines = [
        words("queue-place", place=place, names=waiting.party_name(party, scene.name_of, words))
        for place, party in enumerate(scene.table.queue, 1)
    ]
    rows = [*buttons(scene, None), [scene.button("button-leave-queue", Action.UNQUEUE)]]
    return Screen(words.lines(words("queue-title"), *lines), rows)


def call(scene: Scene, key: str, users: Mapping[Person, TelegramId | None]) -> Screen:
    who = scene.words.joined(scene.mention(person, user) for person, user in users.items())
    sit = scene.button("button-take-seat" if scene.table.match else "button-join", Action.JOIN)
    return Screen(scene.words.lines(scene.numbered(scene.words(key, names=who))), [[sit]])


def rematch_asked(scene: Scene) -> Screen:
    assert scene.table.host
    text = scene.words("rematch-asked", name=scene.name_of(scene.table.host))
    return Screen(scene.words.lines(text), [[scene.button("button-join", Action.JOIN)]])
