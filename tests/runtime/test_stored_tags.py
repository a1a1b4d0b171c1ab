from typing import get_args

from bot.chat.sync.keys import Key
from bot.table.events import News


def tags(union):
    return {kind.__struct_config__.tag for kind in get_args(union)}


def test_every_tag_that_a_release_has_stored_can_still_be_read():
    assert tags(News) >= {
        "Dealt", "Sat", "Left", "TimedOut", "WentAway", "CameBack", "Voted", "Conceded", "Paused",
        "Resumed", "Ended",
    }  # fmt: skip
    assert tags(Key) >= {"lobby", "table", "ending", "hand", "nudge", "summons", "offer", "litter"}
