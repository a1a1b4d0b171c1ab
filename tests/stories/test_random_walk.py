"""Whatever people do, in whatever order, the table can still be finished or ended."""

from random import Random

import pytest

from tests.support.people import find_button

COMMANDS = (
    "/newgame to 1", "/newgame 2 to 1", "/newgame 3 to 1", "/leave", "/table", "/pause", "/resume",
    "/score", "/endgame", "/replace", "/history", "/stats",
)  # fmt: skip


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


@pytest.mark.parametrize("seed", range(8))
async def test_no_walk_reaches_a_stuck_table(open_club, seed):
    club, rng, stale = await open_club(seed=seed), Random(seed), []
    club.group.members[club.people[0].user.id] = "member"  # No admin to the rescue.
    for _ in range(120):
        await take_a_step(club, rng, stale)

    for person in club.people[:6]:
        await person.says("/start", person.private)
        await person.says("/resume")
    await club.people[0].says("/newgame to 1")
    await club.people[0].says("/table")
    if find_button([club.table_message()], "Start"):
        await club.people[6].taps("Join", club.table_message())
        for person in club.people:
            if lobby := find_button([club.table_message()], "Start"):
                await person.presses(*lobby)
    if seed % 2:
        await club.play_to_the_end()
    else:
        for person in club.people:
            await person.says("/endgame")
    assert "4 players" in await club.people[0].says("/newgame")
    await club.wait(3)
    assert not club.unanswered()
