"""Set positions that teach the game. Nothing is stored: a button or a page knows where it is."""

import tomllib
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Literal, get_args

from msgspec import Struct, convert

from bot.game.cards import cards
from bot.game.dealing import Deal
from bot.game.hand import Move
from bot.table import lifecycle, play
from bot.table.events import Agent
from bot.table.lobby import take_seat
from bot.table.model import Table
from bot.table.options import Options
from bot.table.people import LeagueId, Person, PersonId
from bot.table.policy import Policy, Preset, Seating, Series, Source
from bot.table.refusal import Refused
from bot.table.view import TableView
from bot.table.viewing import table_view

Part = Literal["basics", "tips"]
PARTS: tuple[Part, ...] = get_args(Part)
LEARNER = PersonId(1)


class Step(Struct, frozen=True):
    right: str
    then: str = ""


class Lesson(Struct, frozen=True):
    name: str
    part: Part
    hakem: int
    deal: tuple[str, ...]
    steps: tuple[Step, ...]
    before: str = ""

    @property
    def series(self) -> Series:
        alike = [each for each in LESSONS if each.part == self.part]
        return Series(alike.index(self) + 1, len(alike))

    @property
    def following(self) -> "Lesson | None":
        return next(iter(LESSONS[LESSONS.index(self) + 1 :]), None)


class Exercise(Struct, frozen=True):
    """A lesson, and the right answers that have been given so far."""

    lesson: Lesson
    answers: tuple[Move, ...] = ()

    @property
    def solved(self) -> bool:
        return len(self.answers) == len(self.lesson.steps)

    @property
    def right(self) -> list[Move]:
        return [] if self.solved else self.lesson.steps[len(self.answers)].right.split()

    def after(self, move: Move) -> "Exercise | None":
        """None if it is wrong."""
        return Exercise(self.lesson, (*self.answers, move)) if move in self.right else None

    def table(self, name: str = "") -> Table:
        lesson = self.lesson
        preset = Preset(lesson.hakem, (Deal(tuple(map(cards, lesson.deal))),))
        policy = Policy(Seating.FIXED, preset, pauses=False, votes=False, series=lesson.series)
        table = Table.new(Source("lesson", LeagueId(0)), policy, _OPTIONS, now=0)
        table = take_seat(replace(table, code="lesson"), Person(LEARNER, name), None, 0).table
        table = lifecycle.begin(table, 0, Random(0)).table
        steps = zip(self.answers, lesson.steps, strict=False)
        for move in " ".join(
            [lesson.before, *(f"{own} {step.then}" for own, step in steps)]
        ).split():
            table = play.make_move(table, move, Agent.PERSON, 0).table
        return table

    def view(self, name: str) -> TableView:
        return table_view(self.table(name), LEARNER)


def named(name: str) -> Lesson:
    found = next((each for each in LESSONS if each.name == name), None)
    if found is None:
        raise Refused("unknown-button")
    return found


def first_of(part: Part) -> Lesson:
    return next(each for each in LESSONS if each.part == part)


_OPTIONS = Options(hints=False, turn_seconds=0)
_SOURCE = Path(__file__).with_name("lessons.toml").read_text(encoding="utf-8")
LESSONS = convert(tomllib.loads(_SOURCE)["lesson"], tuple[Lesson, ...])
