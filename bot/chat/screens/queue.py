"""The queue for a seat, and the call to those whose seats are held."""

from collections.abc import Mapping

from bot.chat.callbacks import Code, data
from bot.chat.screens import buttons
from bot.chat.screens.buttons import Rows, button
from bot.chat.screens.scene import Scene
from bot.chat.screens.screen import Button, Screen
from bot.directory import TelegramId
from bot.table.next_match import JoinQueue, LeaveQueue, PairUp
from bot.table.people import Person, PersonId
from bot.table.seating import Sit


def ways_to_wait(scene: Scene) -> Rows:
    return [*_ways_to_queue(scene), [Button(scene.words("button-tell-me"), data(Code.TELL_ME, 1))]]


def whole(scene: Scene) -> Screen:
    words = scene.words
    lines = [
        words("queue-place", place=place, names=scene.party(party))
        for place, party in enumerate(scene.table.queue, 1)
    ]
    rows = [*_ways_to_queue(scene), [button(scene, LeaveQueue())]]
    return Screen(words.lines(words("queue-title"), *lines), rows)


def seat_is_free(scene: Scene, person: PersonId) -> Screen:
    text = scene.words.lines(scene.place_in_line(person, "queued"))
    return Screen(text, [[button(scene, Sit())]])


def call(scene: Scene, key: str, users: Mapping[Person, TelegramId | None]) -> Screen:
    who = scene.words.joined(scene.mention(person, user) for person, user in users.items())
    text = scene.numbered(scene.words(key, names=who))
    return Screen(scene.words.lines(text), [[button(scene, Sit())]])


def rematch_asked(scene: Scene, host: Person) -> Screen:
    text = scene.words("rematch-asked", name=scene.name_of(host))
    return Screen(scene.words.lines(text), [[button(scene, Sit())]])


def _ways_to_queue(scene: Scene) -> Rows:
    offered = buttons.offered_to(scene, buttons.ONLOOKER)
    return buttons.rows(scene, (each for each in offered if isinstance(each, JoinQueue | PairUp)))
