"""Time zones, by the names that people type: a city or a country in any language, or an offset."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.locales import LANGUAGES

_OFFSET = re.compile(r"(?:utc|gmt|گرینویچ)?([+-])(\d\d?)(?:[:.]?([0-5]\d)|[./](5))?")
_SIGN_LAST = re.compile(r"([\d:./]+)([+-])")  # As it comes out of a right-to-left keyboard.
_PLAIN = str.maketrans("−–٫يكۀ۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "--.یکه01234567890123456789")
# The tz database has some of these too, but fixed at winter time.
_ABBREVIATIONS = {
    "America/New_York": "et est edt eastern nyc washington",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific la california لس‌آنجلس کالیفرنیا",
    "Europe/London": "uk bst england انگلیس انگلستان",
    "Europe/Berlin": "cet cest",
    "Europe/Istanbul": "turkey",
    "Asia/Tehran": "irst irdt طهران",
    "Asia/Dubai": "uae امارات",
    "UTC": "utc gmt گرینویچ",
}


def zone_named(key: str) -> tzinfo:
    """The reverse of `str`, for a zone that `find` gave."""
    return _fixed(key.casefold()) or ZoneInfo(key)


def find(text: str) -> tzinfo | None:
    """The first call reads the names of the world's cities, and takes a moment."""
    typed = "".join(text.casefold().translate(_PLAIN).split())
    # The tz database's GMT+3 is three hours behind Greenwich, which is never what is meant.
    if any(sign in typed for sign in "+-") and any(each.isdigit() for each in typed):
        return _fixed(_SIGN_LAST.sub(r"\2\1", typed.removeprefix("etc/")))
    words = [w for w in text.casefold().split() if w not in ("time", "وقت", "به", "ساعت")]
    for name in (" ".join(words), *re.split("[,،/]", text)):
        if key := _names().get(_folded(name)):
            return ZoneInfo(key)
    return None


def _fixed(text: str) -> tzinfo | None:
    if not (found := _OFFSET.fullmatch(text)):
        return None
    sign, hours, minutes, half = found.groups()
    offset = timedelta(hours=int(hours), minutes=30 if half else int(minutes or 0))
    in_use = offset <= timedelta(hours=14) and not offset % timedelta(minutes=15)
    return timezone(-offset if sign == "-" else offset) if in_use else None


@cache
def _names() -> dict[str, str]:
    """A later kind of name wins over an earlier."""
    zones = sorted(available_timezones() - {"localtime", "Factory"}, reverse=True)
    named = [(zone.rpartition("/")[2], zone) for zone in zones]
    for language in LANGUAGES:
        named += _in_language(Locale.parse(language), set(zones))
    named += [(zone, zone) for zone in zones if "/" in zone]
    named += [(word, zone) for zone, words in _ABBREVIATIONS.items() for word in words.split()]
    return {_folded(name): zone for name, zone in named if not any(map(str.isdigit, name))}


def _in_language(locale: Locale, known: set[str]) -> Iterator[tuple[str, str]]:
    for territory, zones in get_global("territory_zones").items():
        own = [zone for zone in zones if zone in known]
        if territory in locale.territories and _keep_one_time(own):
            yield locale.territories[territory], own[0]
    for zone, names in locale.time_zones.items():
        if zone in known and "city" in names:
            yield names["city"], zone


def _keep_one_time(zones: Iterable[str]) -> bool:
    seasons = [datetime(datetime.now().year, month, 1) for month in (1, 7)]
    return len({tuple(map(ZoneInfo(zone).utcoffset, seasons)) for zone in zones}) == 1


def _folded(name: str) -> str:
    return "".join(
        filter(str.isalnum, unicodedata.normalize("NFKD", name.translate(_PLAIN)))
    ).casefold()
