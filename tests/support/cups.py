"""Cups as a value, and short ways through one in a story."""

from datetime import UTC
from random import Random

import pytest
from msgspec.structs import replace

from bot.cups import deeds, running, terms
from bot.cups.deeds import Choose, Enter, Moment, Ready
from bot.cups.model import Cup
from bot.cups.store import CupView, Scores
from bot.table.options import Options
from bot.table.people import Actor, Person, Role
from bot.table.refusal import Refused
from bot.wording.cups.text import CupText
from tests.support.people import find_button, plain
from tests.support.tables import played_until

ADMIN = 999


class Sheet:
    """One cup as a value, and the time. People are numbered from 1."""

    def __init__(self, people, seed=0, **chosen):
        self.now, self.rng, usual = 1000.0, Random(seed), terms.usual(Options())
        for key, value in chosen.items():
            usual = terms.with_value(usual, key, value)
        self.cup = Cup(1, "0" * 12, 1, ADMIN, self.now, usual)
        for person in range(1, people + 1):
            self.does(person, Enter())

    def draw(self, ratings=None):
        self.settle(running.drawn(self.cup, ratings or {}, self.rng, self.now))
        return self

    def settle(self, cup):
        self.cup = running.settled(cup, self.now, in_touch_since=0)

    def does(self, person, deed):
        actor = Actor(Person(person, ""), Role.REFEREE if person == ADMIN else Role.MEMBER)
        self.settle(deeds.apply(self.cup, actor, deed, Moment(self.now, self.now)))

    def refuses(self, person, deed):
        with pytest.raises(Refused) as refusal:
            self.does(person, deed)
        return refusal.value.reason

    def rules(self, kind, spot, *more):
        self.does(ADMIN, kind(len(self.cup.rulings), *spot, *more))

    def wait(self, seconds):
        self.now += seconds
        self.settle(self.cup)

    def spots(self, state):
        return [spot for spot, each in self.cup.fixtures() if getattr(each, state)]

    def people_at(self, spot):
        return [person for entry in self.cup[spot].entries for person in self.cup.remaining(entry)]

    def ready(self, spot, but=()):
        for person in self.people_at(spot):
            if person not in but:
                self.does(person, Ready())

    def ends(self, spot, score=None):
        """Its table does."""
        score = score or tuple(self.rng.sample([7, self.rng.randrange(7)], 2))
        game = replace(self.cup[spot].game, score=score, trump="S")
        self.settle(running.reported(self.cup, spot, game, score.index(max(score))))

    def play(self, spot, *scores):
        """All of a fixture."""
        if self.cup[spot].is_called:
            self.ready(spot)
        scores = list(scores)
        while self.cup[spot].game:
            self.ends(spot, scores.pop(0) if scores else None)


NAMES = {"en": "Mohammadreza <b>{}", "fa": "محمدرضا حسینی {}"}


def moments_of_a_cup(kind, people):
    sheet = Sheet(people, format=kind, hands=2)
    for asker in (2, 3, 4):
        sheet.does(asker, Choose(1))
    yield sheet.cup
    yield sheet.draw().cup
    sheet.does(people, Ready())
    for spot in sheet.spots("is_called"):
        sheet.ready(spot)
    yield sheet.cup
    while spots := sheet.spots("is_playing") + sheet.spots("is_called"):
        for spot in spots:
            sheet.play(spot)
        if len(sheet.cup.rounds) == 2 or not sheet.cup.is_open:
            yield sheet.cup


def text_of(cup, words):
    people = {n: Person(n, NAMES[words.language].format(n)) for n in (*cup.cast, ADMIN)}
    return CupText(CupView(cup, Scores(cup), people, {}), words, UTC)


def the_cup(club):
    return club.server.cups.active[max(club.server.cups.active)]


def board(club):
    return [m for m in club.posts() if m.text.lstrip("\u200f").startswith("🏆") and not m.photo][-1]


def page(person):
    """The message that the cup keeps for them."""
    return [m for m in person.sees(person.private) if "'cu:" in str(m.keyboard)][-1]


def reads(person):
    return plain(page(person).text)


async def open_a_cup(club, people, command="/cup", options=()):
    """The first of the club is its admin."""
    admin = club.people[0]
    await admin.says(command)
    await club.until(lambda: find_button(club.posts(), "Enter"))
    if options:
        menu = await admin.opens(admin.taps("Options", board(club)))
        for label in options:
            await admin.turns(menu, label)
        await admin.taps("Done", menu)
    for person in people:
        person.private.started = True
        await person.taps("Enter", board(club))


async def begin_a_cup(club, people, command="/cup", options=(), absent=()):
    await open_a_cup(club, people, command, options)
    await club.people[0].taps("Begin", board(club))
    await get_ready(club, [each for each in people if each not in absent])


async def get_ready(club, people):
    await club.settle()
    for person in people:
        if found := find_button(person.sees(person.private), "Ready"):
            await person.presses(*found)


def tables_in_play(club):
    return [t for t in club.server.tables.active.values() if t.policy.part_of and t.is_open]


async def play_out(club, table):
    """Random cards, all in one commit."""
    now, over = club.clock.now(), lambda table: table.result
    await club.server.tables.change(table.id, lambda t: played_until(t, over, now, club.choices))
    await club.settle()


async def play_the_cup(club, people):
    while the_cup(club).is_open:
        await get_ready(club, people)
        assert tables_in_play(club)
        for table in tables_in_play(club):
            await play_out(club, table)
