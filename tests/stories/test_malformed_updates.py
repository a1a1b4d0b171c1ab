"""Real updates with one part spoiled, sent into a match in play."""

import copy
import logging
from random import Random

import pytest

from bot.game.cards import PACK
from tests.support.people import cards_in

JUNK = [
    None, True, 0, -1, 2**31, 2**63, -(2**70), 1.5, float("inf"), "", "private", "channel", "\0",
    "\ud83d", "A♠ K♥", "/newgame", "9" * 5000, "p:1:1:0:0:99", "h:1:9:9", "t:players:5", "o:1",
    [], [None], {}, {"id": 1}, {"type": "bot_command", "offset": 9999, "length": 1},
]  # fmt: skip


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


async def real_updates(club):
    """One of each kind, from people who have no say at the table that is being watched."""
    sent, world, other = [], club.world, club.add_group("Other", club.people[4:], forum=True)
    club.stand_in.on_exchange = lambda each: (
        each.method == "getUpdates" and sent.extend(each.reply["result"])
    )
    e, f, _ = club.people[4:]
    await e.says("/settings", other, anonymously=True)
    await e.sets(club.posts(other)[-1], "Marks to win: 1")
    await club.seat([e, f], chat=other, topic=5)
    await f.taps("My cards", club.table_message(other))
    world.tap(f.user, club.people[0].hand, club.people[0].hand.keyboard[0][0]["callback_data"])
    world.pick_command(f.user, other, "stats")
    await f.says("/score", reply_to=world.publish(club.group, "Post"))
    world.set_blocked(e.user, True)
    world.leave(f.user, other)
    world.set_bot_status(other, e.user, "administrator")
    world.upgrade(other, e.user)
    await club.settle()
    club.stand_in.on_exchange = lambda each: None
    for update in sent:
        for part, key in list(places(update)):
            if key in ("reply_markup", "chat_instance"):  # Large, and never read.
                del part[key]
    return [{k: v for k, v in update.items() if k != "update_id"} for update in sent]


@pytest.mark.slow
async def test_no_update_gives_a_traceback_or_shows_a_card(club, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    a, *_ = await club.deal("KH")
    real, chance = await real_updates(club), Random(1)
    for _ in range(250):
        update = copy.deepcopy(chance.choice(real))
        part, key = chance.choice(list(places(update)))
        if chance.random() < 0.2:
            del part[key]
        else:
            part[key] = chance.choice(JUNK)
        club.world.push(update)
        await club.settle()

    assert not club.world.updates
    assert await a.taps("K♥") == ""
    assert "Traceback" not in caplog.text
    assert club.world.token not in caplog.text
    assert not cards_in(caplog.text)
    assert not set(PACK) & set(caplog.text.replace("'", " ").split())
