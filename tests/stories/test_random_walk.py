"""Whatever people do, in whatever order, anyone can still get a game, or see theirs through.

All the while, nobody has two seats in the group, or sees another's cards.
"""

import re
from random import Random

import pytest

from bot.sandbox.model import Message
from tests.support.people import cards_in, find_button

COMMANDS = (
    "/newgame to 1", "/newgame 2 to 1", "/newgame 2 to 1", "/newgame 3 to 1", "/leave", "/table",
    "/pause", "/resume", "/score", "/endgame", "/replace", "/history", "/stats", "/forgetme",
    "/confirm", "/next", "/next", "/partner", "/concede", "/tellme", "/top week",
)  # fmt: skip
IN_PRIVATE = ("حکم", "/newgame 2 to 1", "/concede", "/leave", "/table", "/history")
EAGER_FOR = ("Join", "Start", "Invite", "Give up", "I agree", "Rematch", "next", "Winners", "Pair")

pytestmark = pytest.mark.slow

IDLE_WAIT = 306  # Five minutes, and the moment in which the longest turn clock runs out.


class Watch:
    """Checks every message against all that its readers have been dealt or shown at the table."""

    def __init__(self, club):
        self.club, self.faults = club, []
        self._public, self._held, self._seats = set(), {}, {}
        club.world.watchers.append(self._shown)

    def follow(self):
        self._following = self.club.server.tables.subscribe(self._changed)
        self._following.__enter__()

    def _changed(self, change):
        table, match = change.table, change.table.match
        in_the_room = [
            t for t in self.club.server.tables.active.values() if t.is_open and not t.host
        ]
        seated = [person for each in in_the_room for person in each.seated]
        if len(seated) != len(set(seated)) or len(table.seated) != len(set(table.seated)):
            self.faults.append(f"someone has two seats: {seated}")
        for hand in match.hands if match else ():
            self._public.update((table.id, card) for card in hand.plays)
        for person in table.seated if match else ():
            seat, hand = table.seat_of(person), match.hand
            if self._seats.setdefault((table.id, match.deals, person), seat) != seat:
                self.faults.append("someone has had two seats in one deal")
            own = {*hand.received[seat], *hand.discarded[seat], *hand.stock[: hand.turn == seat]}
            self._held.setdefault(table.people[person].name, set()).update(
                (table.id, c) for c in own
            )

    def _shown(self, message):
        if not isinstance(message, Message):
            return
        data = [b.get("callback_data", "") for row in message.keyboard for b in row]
        tables = {int(m[1]) for each in data if (m := re.match(r"[pdkqcm]:(\d+)", each))}
        reader = message.receiver.name if message.receiver else message.chat.title
        known = self._public | self._held.get(reader, set())
        shown = {
            (table, card)
            for table in tables
            for card in cards_in(f"{message.text} {message.labels}")
        }
        if shown - known:
            self.faults.append(f"{reader} saw {shown - known}")


async def take_a_step(club, rng, stale, watch):
    person, roll = rng.choice(club.people[:6]), rng.random()
    buttons = [(m, b) for m in person.sees()[-5:] for row in m.keyboard for b in row]
    tempting = [(m, b) for m, b in buttons if any(word in b["text"] for word in EAGER_FOR)]
    links = [
        link
        for each in club.people
        for m in each.sees()
        for link in re.findall(r"https:\S+", m.text)
    ]
    if roll < 0.1 and club.mover:
        message, moves = club.mover.offered()
        await club.mover.presses(message, rng.choice(moves))
    elif roll < 0.6 and buttons:
        message, button = rng.choice(tempting if tempting and roll < 0.45 else buttons)
        stale.append((person, message, button))
        await person.presses(message, button)
    elif roll < 0.64 and stale:
        person, message, button = rng.choice(stale)
        await person.presses(message, button)
    elif roll < 0.84:
        await person.says(rng.choice(COMMANDS))
    elif roll < 0.88:
        await person.says(rng.choice(IN_PRIVATE), person.private)
    elif roll < 0.91 and links:
        await person.presses(None, {"url": rng.choice(links)})
    elif roll < 0.95:
        await club.wait(rng.choice([31, 61, 130]))
    elif roll < 0.97 and person.sees():
        club.world.remove(rng.choice(person.sees()[-3:]))
    elif roll < 0.985:
        club.world.leave(person.user, club.group)
    else:
        await club.restart()
        watch.follow()


def in_the_group(club):
    return [t for t in club.server.tables.active.values() if t.host is None and t.is_open]


@pytest.fixture
async def club(open_club, seed):
    """After a walk."""
    club = await open_club(seed=seed, turn_seconds=[60, 0, 300][seed % 3])
    rng, stale, watch = Random(seed), [], Watch(club)
    watch.follow()
    stay = "on" if seed % 5 < 3 else "off"
    await club.prefer(f"Tables at once: {[1, 2, 4, 2][seed % 4]}", f"Winners stay: {stay}")
    club.group.members[club.people[0].user.id] = "member"  # No admin to the rescue.
    for _ in range(rng.randint(70, 140)):
        await take_a_step(club, rng, stale, watch)
    yield club
    assert not watch.faults


def runs_on_the_clock(table):
    return table.turn is not None and table.options.turn_seconds


@pytest.mark.parametrize("seed", range(3))
async def test_once_nobody_plays_an_ordinary_member_gets_a_game_within_minutes(club):
    member = club.people[6]
    await club.until(lambda: not any(map(runs_on_the_clock, in_the_group(club))), within=3600)
    await club.wait(IDLE_WAIT)
    await member.says("/newgame 3 to 1")
    for _ in club.people:  # Whoever is still in the queue has a minute to sit.
        if find_button([club.table_message()], "Start"):
            break
        await club.wait(61)
    await member.taps("Start")
    await club.until(member.offered, within=5)
    await club.wait(3)
    assert not club.unanswered()


@pytest.mark.parametrize("seed", range(6, 9))
async def test_a_lone_active_player_can_finish_or_end_their_match(club, seed):
    def matches():
        return [table for table in in_the_group(club) if table.match and table.seated]

    if not matches():
        await club.wait(IDLE_WAIT)
        await club.people[6].says("/newgame 2 to 1")
        await club.people[6].taps("Start")
    table = matches()[0]
    player = next(p for p in club.people if p.name == table.people[table.seated[0]].name)
    await player.says("/confirm", player.private)
    await player.taps("Play at one tap")
    await player.says("/start", player.private)

    async def now():
        return await club.server.tables.get(table.id)

    if seed % 2:
        await player.says("/endgame")
        await club.wait(IDLE_WAIT)
        if (await now()).is_open:
            await player.says("/endgame")
        if not (await now()).is_open:
            return
        assert (await now()).rated  # No side can end such a match alone, so it is played out.
    await player.says("/resume")
    for _ in range(800):
        if (table := await now()).result:
            assert table.result.winners
            return
        if offer := player.offered():
            await player.presses(offer[0], offer[1][0])
        elif table.options.turn_seconds:
            await club.wait(table.options.turn_seconds + 1)
        else:
            await club.wait(120)
            await player.says("/replace")
            await player.presses(*find_button(club.posts()[-1:], table.people[table.awaited].name))
    pytest.fail(f"the match has not finished:\n{club.table}")
