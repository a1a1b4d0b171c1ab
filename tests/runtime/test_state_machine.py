"""Any commands in any order, on a real database and with no frontend."""

import asyncio
import re
import shutil
import tempfile
from collections import defaultdict
from contextlib import ExitStack, suppress
from random import Random

import msgspec
import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from bot.game.rules import CHOICES
from bot.game.view import summaries
from bot.runtime import repository
from bot.storage.database import Database
from bot.table import actions, play, seating
from bot.table.action import Context
from bot.table.conceding import Concede
from bot.table.events import Departure, Stake
from bot.table.lobby import AddComputer, HoldSeat, SetOption, Start
from bot.table.people import Actor, Role
from bot.table.refusal import Refused
from bot.table.seating import ComeBack, Sit
from bot.table.status import Status
from bot.table.viewing import table_view
from bot.table.votes import EndMatch, Pause, Replace, Resume
from tests.support.tables import PEOPLE, House, furnish, next_step

someone = st.sampled_from(PEOPLE)
actors = st.builds(Actor, someone, st.sampled_from([Role.MEMBER, Role.REFEREE]))
house_rules = st.fixed_dictionaries(
    {key: st.sampled_from(values) for key, values in CHOICES.items()}
    | {"points": st.sampled_from([1, 3])}
)


def playing(machine):
    return machine.table.status is Status.PLAYING


def in_the_lobby(machine):
    return machine.table.status is Status.LOBBY


def cards_in(view):
    """But for those drawn for the ace, which came from another shuffle."""
    if view.match:
        view = replace(view, match=replace(view.match, first_ace=None))
    return set(re.findall(r'"([2-9TJQKA][SHCD])"', msgspec.json.encode(view).decode()))


def face_up(match):
    """This trick and the last, and the closing cards of each finished hand."""
    cards = {*match.hand.trick, *(match.hand.tricks[-1].cards if match.hand.tricks else ())}
    return cards.union(*(each.last_cards for each in summaries(match)))


def known_to_seat(hand, seat):
    if hand.trump is None:
        return set(hand.deal.hands[seat][:5] if seat == hand.hakem else ())
    return {*hand.received[seat], *hand.discarded[seat], *hand.stock[: hand.turn == seat]}


class AnyEvening(RuleBasedStateMachine):
    def __init__(self, furnished, reached):
        super().__init__()
        self.reached = reached
        self.stack = ExitStack()
        self.run = self.stack.enter_context(asyncio.Runner()).run
        file = shutil.copy(furnished, self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.database = Database(f"sqlite:///{file}")
        self.house = House(self.database)
        self.heard = []
        self.stack.enter_context(self.house.tables.subscribe(lambda c: self.heard.extend(c.events)))
        self.seats_seen = defaultdict(set)

    def teardown(self):
        self.run(self.database.close())
        self.stack.close()

    def command(self, command):
        self.house.clock.time += 2
        with suppress(Refused):
            change = self.house.tables.change(self.table.id, lambda t: command(t, self.house.now))
            self.table = self.run(change)
        self.no_view_holds_a_card_that_its_viewer_may_not_know()

    def act(self, who, action):
        actor = who if isinstance(who, Actor) else Actor(who, Role.MEMBER)
        self.command(
            lambda table, now: actions.apply(table, actor, action, Context(now, self.rng, 1))
        )

    @initialize(rules=house_rules, seed=st.integers(0, 999), seated=st.integers(0, 6))
    def open_a_table(self, rules, seed, seated):
        self.rng = Random(seed)
        self.table = self.followed = self.run(self.house.open(**rules))
        for person in PEOPLE[:seated]:
            self.sit(person, None)

    @rule(person=someone, side=st.sampled_from([None, 0, 1]))
    def sit(self, person, side):
        self.act(person, Sit(side))

    @rule(person=someone, why=st.sampled_from(Departure))
    def leave(self, person, why):
        self.command(lambda table, now: seating.leave(table, person.id, why, now))

    @precondition(playing)
    @rule(stranger=someone)
    def try_for_another_seat(self, stranger):
        if self.table.seated:
            person = self.table.people[self.rng.choice(self.table.seated)]
            self.leave(person, Departure.LEFT)
            self.sit(stranger, self.rng.choice([0, 1]))
            self.sit(person, self.rng.choice([0, 1]))

    @rule(person=someone)
    def come_back(self, person):
        self.act(person, ComeBack())

    @precondition(in_the_lobby)
    @rule(person=someone, players=st.sampled_from(CHOICES["players"]))
    def rearrange_the_lobby(self, person, players):
        self.act(person, SetOption("players", str(players)))
        self.act(person, HoldSeat())
        self.act(person, AddComputer())

    @precondition(in_the_lobby)
    @rule(person=someone)
    def start(self, person):
        self.act(person, Start())

    @rule(actor=actors, person=someone)
    def unseat(self, actor, person):
        self.act(actor, Replace(person.id))

    @rule(actor=actors)
    def vote_to_end(self, actor):
        self.act(actor, EndMatch())

    @precondition(playing)
    @rule(side=st.integers(0, 1), stake=st.sampled_from([Stake.HAND, Stake.HAND, Stake.MATCH]))
    def concede(self, side, stake):
        deal = self.table.match.deals
        for person in filter(None, self.table.lineup[side::2]):
            self.act(self.table.people[person], Concede(stake, deal))

    @rule(actor=actors)
    def pause_or_resume(self, actor):
        self.act(actor, Resume() if self.table.status is Status.PAUSED else Pause())

    @precondition(playing)
    @rule(moves=st.sampled_from([1, 3, 12, 40]))
    def play_on(self, moves):
        """All in one command, so that its one commit holds many moves and deals."""

        def many(table, now):
            outcome = next_step(table, now, self.rng)
            for _ in range(moves - 1):
                outcome = outcome.then(lambda table: next_step(table, now, self.rng))
            return outcome

        self.command(many)

    @precondition(lambda machine: machine.table.awaited)
    @rule(turns=st.integers(1, 7), wakes_up=st.booleans())
    def doze_off(self, turns, wakes_up):
        sleeper = self.table.people[self.table.awaited]

        def step(table, now):
            if table.awaited != sleeper.id:
                return next_step(table, now, self.rng)
            return play.time_out(table, table_view(table, sleeper.id).own.moves[0], now)

        for _ in range(turns):
            self.command(step)
        if wakes_up:
            self.come_back(sleeper)

    @precondition(lambda machine: machine.table.awaited)
    @rule(place=st.integers(0, 16), confirm=st.booleans())
    def tap_any_card(self, place, confirm):
        person = self.table.people[self.table.awaited]
        seen = table_view(self.table, person.id)
        own = seen.own
        position = seen.match.deal_number, own.seat, len(own.received) - len(own.held), place
        self.act(person, play.PlayCard(*position, ask_first=place % 3 == 0))
        if confirm:
            self.act(person, play.PlayCard(*position, confirmed=True))

    @invariant()
    def what_is_stored_reads_back_equal(self):
        loaded = self.run(repository.load(self.database, self.table.id))
        assert loaded.table == self.table
        assert list(loaded.events) == self.heard
        # Another worker reads only what is new to it.
        self.followed = self.run(repository.load(self.database, self.table.id, self.followed)).table
        assert self.followed == self.table

        self.reached.add(self.table.status)
        self.reached.update(type(event).__name__ for event in self.heard)

    def no_view_holds_a_card_that_its_viewer_may_not_know(self):
        table, match = self.table, self.table.match
        for viewer in [None, *(person.id for person in PEOPLE)]:
            seen, seat = table_view(table, viewer), table.seat_of(viewer)
            allowed = face_up(match) if match else set()
            if match and seat is not None:
                allowed |= known_to_seat(match.hand, seat)
                self.seats_seen[viewer, match.deals].add(seen.own.seat)
                assert len(self.seats_seen[viewer, match.deals]) == 1
            assert cards_in(seen) <= allowed


@pytest.mark.slow
def test_any_commands_in_any_order(tmp_path):
    furnished, reached = tmp_path / "furnished.db", set()

    async def prepare():
        database = Database(f"sqlite:///{furnished}")
        await furnish(database)
        await database.close()

    asyncio.run(prepare())
    quick_and_seeded = settings(
        max_examples=25,
        stateful_step_count=25,
        derandomize=True,
        phases=[Phase.generate],  # Shrinking a failure takes minutes.
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: AnyEvening(furnished, reached), settings=quick_and_seeded)
    assert reached >= {*Status, "Left", "WentAway", "CameBack", "Voted", "Resumed", "Conceded"}
