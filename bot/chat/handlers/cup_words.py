"""What may follow /cup: `same`, `singles`, a time such as 21:30, and a name, in any order."""

import re
from collections.abc import Callable
from datetime import datetime, time, timedelta, tzinfo

from msgspec.structs import replace

from bot.cups.model import Format, Terms
from bot.cups.terms import LONGEST_NAME, with_value
from bot.table.refusal import Refused
from bot.wording import names

_SAME = re.compile(
    r"(?<!\S)(?:same(?: cards)?|(?:ورق ?(?:های )?)?یکسان)[.,!،]?(?!\S)", re.IGNORECASE
)
_SINGLES = re.compile(r"(?<!\S)(?:singles|تک ?به ?تک|انفرادی)[.,!،]?(?!\S)", re.IGNORECASE)
_TIME = re.compile(
    r"(?<!\S)(?:(?:at|ساعت) )?(\d\d?)(?::(\d\d)|(?= ?[ap]m))(?: ?([ap])m)?[.,!،]?(?!\S)",
    re.IGNORECASE,
)


def reader(said: str, now: float, zone: tzinfo) -> Callable[[Terms], Terms]:
    """What was not said stays as it is. Raises Refused."""
    changes: dict[str, object] = {}
    said, same = _SAME.subn(" ", said, 1)
    if same:
        changes["format"] = Format.SAME
    said, singles = _SINGLES.subn(" ", said, 1)
    if found := _TIME.search(said):
        said, changes["starts_at"] = said.replace(found[0], " ", 1), _next_time(found, now, zone)
    name = names.clean(said, 4096)
    if len(name) > LONGEST_NAME:
        raise Refused("cup-name-too-long", most=LONGEST_NAME)
    if name:
        changes["name"] = name
    return lambda terms: replace(with_value(terms, "players", 2) if singles else terms, **changes)


def _next_time(found: re.Match[str], now: float, zone: tzinfo) -> float:
    hour, minute, half = int(found[1]), int(found[2] or 0), (found[3] or "").lower()
    if minute > 59 or hour > (12 if half else 23):
        raise Refused("cup-no-such-time")
    hour = hour % 12 + 12 * (half == "p") if half else hour
    here = datetime.fromtimestamp(now, zone)
    moment = datetime.combine(here, time(hour, minute), zone)
    return (moment if moment > here else moment + timedelta(days=1)).timestamp()
