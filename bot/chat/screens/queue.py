"""The queue for a seat, and the call to those whose seats are held."""

from collections.abc import Iterable, Mapping

from bot.chat.callbacks import Code, data
from bot.chat.screens import buttons
from bot.chat.screens.buttons import Rows, button
from bot.chat.screens.scene import Scene, mention
from bot.chat.screens.screen import Button, Screen
from bot.directory import Account, TelegramId
from bot.locales import Words
from bot.table.next_match import JoinQueue, LeaveQueue, PairUp
from bot.table.people import Person, PersonId
from bot.table.seating import Sit
from bot.table.waiting import people_in
from bot.wording import names


def ways_to_wait(scene: Scene) -> Rows:
    return [
        buttons.get_a_seat(scene),
        [Button(scene.words("button-tell-me"), data(Code.TELL_ME, 1))],
    ]


def whole(scene: Scene) -> Screen:
    words = scene.words
    lines = [
        words("queue-place", place=place, names=scene.party(party))
        for place, party in enumerate(scene.table.queue, 1)
    ]
    ways = buttons.in_sight_of(scene, buttons.ONLOOKER, *people_in(scene.table.queue))
    rows = buttons.rows(scene, (w for w in ways if isinstance(w, JoinQueue | PairUp | LeaveQueue)))
    return Screen(words.lines(words("queue-title"), *lines, scene.who_stays()), rows)


def seat_is_free(scene: Scene, person: PersonId) -> Screen:
    text = scene.words.lines(scene.place_in_line(person, "queued"))
    return Screen(text, [[button(scene, Sit())]])


def call(scene: Scene, key: str, users: Mapping[Person, TelegramId | None]) -> Screen:
    who = scene.words.joined(mention(scene.name_of(person), user) for person, user in users.items())
    text = scene.numbered(scene.words(key, names=who))
    return Screen(scene.words.lines(text), [[button(scene, Sit())]])


def rematch_asked(scene: Scene, host: Person) -> Screen:
    text = scene.words("rematch-asked", name=scene.name_of(host))
    return Screen(scene.words.lines(text), [[button(scene, Sit())]])


def dropped(accounts: Iterable[Account], table_is_open: bool, words: Words) -> Screen:
    who = words.joined(mention(names.alone(a.person, words), a.telegram_id) for a in accounts)
    return Screen(words.lines(words("queue-missed" if table_is_open else "queue-ended", names=who)))
