"""Renaming a class or a field must not orphan a row."""

from typing import get_args

from msgspec import inspect

from bot.chat.sync.keys import Key
from bot.runtime import stored
from bot.table.events import News


def tags(union):
    return {kind.__struct_config__.tag for kind in get_args(union)}


def test_every_tag_that_a_release_has_stored_can_still_be_read():
    assert tags(News) >= {
        "Dealt", "Sat", "Left", "TimedOut", "WentAway", "CameBack", "Voted", "Conceded", "Paused",
        "Resumed", "Ended", "Ruled",
    }  # fmt: skip
    assert tags(Key) >= {"lobby", "table", "ending", "hand", "nudge", "summons", "offer", "litter"}


FORMAT_3 = {
    "Source": "origin has_company rematch_of",
    "Policy": "seating preset reveal pauses votes rated rematch",
    "Preset": "hakem deals",
    "Deal": "hands stock",
    "Options": "rules level hints quick winners_stay turn_seconds",
    "Seat": "person computer away misses hold",
    "Hold": "why person until",
    "Vote": "voter against",
    "AceDraw": "turned hakem seating",
    "Attendance": "starters holders gone_since claimable put_out pauses seen news",
    "Tenure": "person since",
    "Consent": "person stake",
    "Turn": "clock nudged overdue forfeited picked",
    "TurnClock": "used running_since",
}


def keys_under(kind):
    """The keys of each class that is stored inside this type."""
    found, fields = {}, getattr(kind, "fields", ())
    if fields:
        found[kind.cls.__name__] = {field.name for field in fields}
    inner = [*getattr(kind, "types", ()), *(field.type for field in fields)]
    for each in [*inner, *filter(None, [getattr(kind, "item_type", None)])]:
        found |= keys_under(each)
    return found


def test_every_key_of_a_stored_table_is_still_read():
    assert stored._IN_STATE.keys() >= {
        "source", "policy", "options", "seats", "since", "reason", "opener", "invitation", "votes",
        "draw", "attendance", "consents", "this_turn", "active_at", "opened_at", "dated",
    }  # fmt: skip
    found = {}
    for kind in inspect.multi_type_info(stored._IN_STATE.values()):
        found |= keys_under(kind)
    for name, keys in FORMAT_3.items():
        assert found[name] >= set(keys.split()), name
