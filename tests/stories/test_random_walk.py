"""Whatever people do, in whatever order, anyone can still get a game, or see theirs through."""

import re
from random import Random

import pytest

from tests.support.people import find_button

COMMANDS = (
    "/newgame to 1", "/newgame 2 to 1", "/newgame 3 to 1", "/leave", "/table", "/pause", "/resume",
    "/score", "/endgame", "/replace", "/history", "/stats", "/forgetme", "/confirm",
)  # fmt: skip


IDLE_WAIT = 306  # Five minutes, and the moment in which the longest turn clock runs out.


async def take_a_step(club, rng, stale):
    person, roll = rng.choice(club.people[:6]), rng.random()
    buttons = [(m, b) for m in person.sees()[-4:] for row in m.keyboard for b in row]
    if roll < 0.3 and club.mover:
        message, moves = club.mover.offered()
        await club.mover.presses(message, rng.choice(moves))
    elif roll < 0.65 and buttons:
        message, button = rng.choice(buttons)
        stale.append((person, message, button))
        await person.presses(message, button)
    elif roll < 0.7 and stale:
        person, message, button = rng.choice(stale)
        await person.presses(message, button)
    elif roll < 0.87:
        await person.says(rng.choice(COMMANDS))
    elif roll < 0.92:
        await club.wait(rng.choice([31, 61, 130]))
    elif roll < 0.96 and person.sees():
        club.world.remove(rng.choice(person.sees()[-3:]))
    elif roll < 0.98:
        club.world.leave(person.user, club.group)
    else:
        await club.restart()


def in_the_group(club):
    return [table for table in club.server.tables.active.values() if table.host is None]


async def wander(open_club, seed):
    club = await open_club(seed=seed, turn_seconds=[60, 0, 300][seed % 3])
    rng, stale = Random(seed), []
    club.group.members[club.people[0].user.id] = "member"  # No admin to the rescue.
    for _ in range(rng.randint(60, 130)):
        await take_a_step(club, rng, stale)
    return club


@pytest.mark.parametrize("seed", range(6))
async def test_once_nobody_plays_an_ordinary_member_gets_a_game_within_five_minutes(
    open_club, seed
):
    club = await wander(open_club, seed)
    member = club.people[6]
    await club.wait(IDLE_WAIT)
    await member.says("/newgame 3 to 1")
    await member.taps("Start", club.table_message())
    await club.until(member.offered, within=5)
    await club.wait(3)
    assert not club.unanswered()


@pytest.mark.parametrize("seed", range(6, 15))
async def test_a_lone_active_player_can_finish_or_end_their_match(open_club, seed):
    club = await wander(open_club, seed)
    if not in_the_group(club):
        await club.wait(IDLE_WAIT)
        await club.seat(club.people[:4], "/newgame to 1")
    [table] = in_the_group(club)
    seated = {table.people[person].name for person in table.seated}
    player = next((person for person in club.people if person.name in seated), club.people[6])
    await player.says("/confirm", player.private)
    await player.taps("Play at one tap")
    await player.says("/table")
    for label in ("Join", "Start") if not seated else ("Start",):
        if button := find_button([club.table_message()], label):
            await player.presses(*button)
    await player.says("/start", player.private)

    if seed % 2:
        await player.says("/endgame")
        await club.wait(IDLE_WAIT)
        await player.says("/endgame")
        assert "4 players" in await club.people[6].says("/newgame")
        return
    await player.says("/resume")
    for _ in range(800):
        if any("🏆" in post.text and post.labels == ["Rematch"] for post in club.posts()[-3:]):
            return
        if offer := player.offered():
            await player.presses(offer[0], offer[1][0])
        elif table.options.turn_seconds:
            await club.wait(table.options.turn_seconds + 1)
        else:
            await club.wait(120)
            await player.says("/replace")
            await player.taps(re.search("⏳ . (Player .)", club.table)[1], club.posts()[-1])
    pytest.fail(f"the match has not finished:\n{club.table}")
