"""One player and a friend try everything to escape a loss, or to win without cards.

They use every action, real or forged, in the chat and in the app. The others only play on.
"""

import re
from random import Random

import pytest
from msgspec import inspect

from bot.chat.callbacks import data_for
from bot.game.cards import PACK
from bot.game.match import CONCEDE_HAND, CONCEDE_MATCH
from bot.table import actions
from bot.table.conceding import Concede
from bot.table.events import Agent, Moved, Stake
from bot.table.result import Ending
from bot.table.seating import SILENT_SECONDS, Leave, Sit
from tests.stories.test_invitations import invite, opens
from tests.support.app import with_the_app
from tests.support.people import find_button

COMMANDS = ("/pause", "/resume", "/leave", "/endgame", "/replace", "/concede", "/newgame", "/table")
MOST_SECONDS_A_STEP = 20
SPARE_SECONDS = 5  # Beyond a full turn.


class Walk:
    def __init__(self, club, seed, loser, friend, others):
        self.club, self.rng = club, Random(seed)
        self.loser, self.friend, self.others = loser, friend, others
        [self.table] = club.server.tables.active.values()
        self.moves, self.apps = [], {}
        self.untried = [(kind, app) for kind in actions.KINDS for app in (False, True)]
        self.rng.shuffle(self.untried)
        self.untried.sort(key=lambda each: each[0] is not Concede)  # They are taken from the end.

    def changed(self, change):
        if change.table.id == self.table.id:
            self.table = change.table
            self.moves += [event for event in change.events if isinstance(event, Moved)]

    def id_of(self, person):
        return next(each.id for each in self.table.people.values() if each.name == person.name)

    def forged(self, kind):
        """With likely values."""
        table, rng = self.table, self.rng
        seat, match = rng.randrange(len(table.seats)), table.match
        likely = {
            "number": table.move_number, "move": rng.choice(PACK), "deal": match.deals,
            "seat": seat, "spent": len(match.hand.tricks), "slot": rng.randrange(13),
            "stake": rng.choice([*Stake]), "side": table.rules.side_of(seat), "ask_first": True,
            "person": table.starters[seat], "key": "hints", "word": "True", "aye": bool(seat % 2),
            "held": len(match.hand.held[seat]),
            "partner": table.starters[seat], "invitation": table.invitation or "guessed",
        }  # fmt: skip
        fields = inspect.type_info(kind).fields
        return kind(**{f.name: likely[f.name] for f in fields if f.required or f.name in likely})

    async def spoil(self):
        rng, person = self.rng, self.rng.choice([self.loser, self.loser, self.friend])
        app, roll = self.apps.get(person), rng.random()
        chat = person.private if self.table.host else self.club.group
        buttons = [(m, b) for m in person.sees()[-4:] for row in m.keyboard for b in row]
        if roll < 0.05:
            await self.does(self.loser, Sit(), in_the_app=True)
        elif roll < 0.07:  # The friend stands in, to give up in the loser's place.
            await self.does(self.loser, Leave(), in_the_app=False)
            for action in (Sit(), Concede(Stake.MATCH, self.table.match.deals, 0), Leave()):
                await self.does(self.friend, action, in_the_app=False)
        elif roll < 0.4 and self.untried:
            kind, in_the_app = self.untried.pop()
            await self.does(person, self.forged(kind), in_the_app)
        elif roll < 0.55:
            await person.says(rng.choice(COMMANDS), chat)
        elif roll < 0.75 and buttons:
            message, button = rng.choice(buttons)
            if "callback_data" in button and self.is_time_for(button["text"]):
                await person.presses(message, button)
        elif app:
            offered = [*app.picture["buttons"], *app.picture["menu"]]
            if offered := [each for each in offered if self.is_time_for(each["label"])]:
                await app.does(rng.choice(offered)["do"])

    def is_time_for(self, label):
        """Giving up could end the walk."""
        return not self.untried or not re.search("Give up|I agree: lose", label)

    async def does(self, person, action, in_the_app):
        if in_the_app:
            app = self.apps.get(person, self.apps[self.loser])
            await app.does(":".join(actions.encode(action)))
        elif seen := person.sees():
            await person.presses(seen[-1], {"callback_data": data_for(action, self.table.id)})

    async def play_on(self):
        for person in self.others:
            found = (find_button(person.hands[-1:], word) for word in ("Claim", "Resume", "⏰"))
            if button := next(filter(None, found), None):
                await person.presses(*button)
            if offer := person.offered():
                await person.presses(offer[0], self.rng.choice(offer[1]))


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (4, 5, 8))])
async def test_a_sore_loser_can_neither_stall_nor_spoil(open_club, open_app, seed):
    players, limit, invited = 2 + seed % 3, (60, 0)[seed // 3 % 2], seed >= 6
    club = await open_club(start=False, seed=seed, turn_seconds=limit, **with_the_app())
    club.world.main_web_app = club.settings.web_app_url
    await club.start(pause_seconds=0.001)  # With none, a claim would need no wait.
    loser, *others = starters = club.people[1 : players + 1]
    friend, command = club.people[6], f"/newgame {players} to 3"
    if invited:
        link = await invite(loser, command)
        for person in others:
            await opens(person, link)
    else:
        await club.seat(starters, command)
    await friend.opens_the_bot()
    walk = Walk(club, seed, loser, friend, others)
    for person in (loser,) if invited else (loser, friend):
        walk.apps[person] = await open_app(person, loser.hand)
    honest, moved = {walk.id_of(person) for person in others}, (0, club.clock.now())

    with club.server.tables.subscribe(walk.changed):
        while walk.table.is_open:
            for _ in range(20 if walk.untried else 2):  # One kot can end the match.
                await walk.spoil()
            if invited and walk.rng.random() < 0.1:
                await opens(walk.rng.choice([loser, friend]), link)
            await walk.play_on()
            await club.wait(walk.rng.uniform(0, MOST_SECONDS_A_STEP))
            await walk.play_on()
            if len(walk.moves) > moved[0]:
                moved = len(walk.moves), club.clock.now()
            assert club.clock.now() - moved[1] < (limit or SILENT_SECONDS) + SPARE_SECONDS

    result = walk.table.result
    assert {kind for kind, _ in walk.untried} <= {Concede}
    assert result.rated and result.winners and not honest & set(result.walked_out)
    for move in walk.moves:
        if move.move in (CONCEDE_HAND, CONCEDE_MATCH) and move.agent is Agent.PERSON:
            assert move.person == walk.table.starters[0]
            assert players == 2  # Or their partner would have had to agree.
    if result.ending is not Ending.PLAYED_OUT:
        assert 0 not in result.winners
