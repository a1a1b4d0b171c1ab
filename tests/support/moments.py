"""Some hundreds of tables, in every state and variant."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

from bot.game.rules import CHOICES
from bot.pool import seats
from bot.table import reservations
from bot.table.invitations import AcceptInvitation
from bot.table.lobby import HoldSeat, Start
from bot.table.model import Outcome
from bot.table.people import Person
from bot.table.play import Move
from bot.table.policy import Policy, Seating, Series
from bot.table.refusal import Refused
from bot.table.result import Comparison
from bot.table.seating import Leave, Sit
from bot.table.status import Status
from bot.table.votes import EndMatch
from bot.table.waiting import Party
from tests.support.tables import PEOPLE, SPADES, A, B, F, Felt, G, H, next_step

PLAYERS = PEOPLE[:5]
QUEUES = ((), (), (Party((F,), True),), (Party((F, G)), Party((H,))))
ONE_OF_FOUR = Policy(pauses=False, votes=False, rematch=False, series=Series(2, 4))
WEIGHTS = {Start: 0.3, EndMatch: 0.5, Sit: 3, HoldSeat: 3}


def walk(seed):
    """People do at random what they are offered, while computers play and clocks run out."""
    rng = Random(seed)
    rules = {key: rng.choice(values) for key, values in CHOICES.items()} | {"points": 1}
    strict, rules["turn_seconds"] = seed % 7 == 0, rng.choice([0, 60])
    seating = [Seating.OPEN, Seating.OPEN, Seating.INVITED, Seating.OPEN, Seating.FIXED][seed % 5]
    felt = Felt(Policy(seating, pauses=not strict, votes=not strict), seed=seed, **rules)
    if seating is Seating.FIXED:
        felt.begin(A, B)
    elif seating is Seating.INVITED:
        felt.run(felt.seated(A))
    for _ in range(24):
        table, person, roll = felt.table, rng.choice(PLAYERS), rng.random()
        if seating is Seating.OPEN and roll < 0.2:
            free = [party for party in rng.choice(QUEUES) if party.people[0].id not in table.cast]
            felt.run(Outcome(reservations.held_for(table, tuple(free), felt.now)))
            felt.queue = tuple(p for p in free if p.people[0].id not in felt.table.expected)
        elif table.invitation and roll < 0.3:
            with suppress(Refused):
                felt.does(person, AcceptInvitation(table.invitation))
        elif table.awaited and roll < 0.4:
            felt.dozes(table.people[table.awaited])
        elif table.status is Status.PLAYING and roll < 0.55:
            felt.run(next_step(table, felt.now, rng))
        elif offered := felt.offered(person):
            kinds = [*dict.fromkeys(map(type, offered))]
            [kind] = rng.choices(kinds, [WEIGHTS.get(each, 1) for each in kinds])
            felt.does(person, rng.choice([each for each in offered if type(each) is kind]))
        felt.wait(rng.choice([1, 1, 200]))
        if rng.random() < 0.3:
            felt.waits_for_ever()
        yield felt.copy()
        if not felt.table.is_open:
            return


def among_strangers(*people, late=None, begun=True):
    felt, named = (
        Felt(),
        [Person(each.id, "Hidden", alias=each.name) for each in (*people, late) if each],
    )
    felt.table = replace(seats.new_lobby(1, seats.OPTIONS, felt.now), id=1)
    for number, person in enumerate(named[: len(people)]):
        felt.run(seats.seated(felt.table, [person], [number], felt.now))
    if begun:
        felt.run(seats.begin(felt.table, {}, felt.now, felt.rng))
    if late:
        felt.run(seats.seated(felt.table, named[-1:], [felt.table.lineup.index(None)], felt.now))
    return felt


@cache
def moments():
    """With some that a walk seldom reaches, repeated for tests that take only every few."""
    holding, revoking = (
        Felt.lobby(A, B),
        Felt.match(A, B, hands=("KH", "2H AC"), trump="S KH", revoke="forfeit"),
    )
    holding.does(A, HoldSeat())
    revoking.does(B, Move(2, "AC"))
    deserted = Felt.match(A, B)
    deserted.does(B, Leave())
    deserted.waits_for_ever()
    sure = Felt.match(A, hands=(SPADES,))
    daily, done = (Felt.match(A, policy=ONE_OF_FOUR, points=1) for _ in range(2))
    done.play_out()
    result = replace(done.table.result, comparison=Comparison(-3, 90, -3, 100, 100, 999))
    done.table = replace(done.table, result=result, match_number=1)
    in_a_cup = replace(ONE_OF_FOUR, waits=False, part_of="0" * 12)
    hurried, played = (Felt.match(A, B, policy=in_a_cup, points=1) for _ in range(2))
    hurried.table = replace(hurried.table, hurried=True)
    played.play_out()
    met = among_strangers(A, B)
    met.play_out()
    return [
        *[among_strangers(A, B, begun=False)] * 4,
        *[among_strangers(B, late=A)] * 4,
        *[met] * 4,
        *[hurried] * 4,
        *[played] * 4,
        *[sure] * 8,
        *[holding] * 4,
        *[daily] * 4,
        *[done] * 4,
        *[deserted] * 8,
        *[revoking] * 4,
        *(felt for seed in range(35) for felt in walk(seed)),
    ]
