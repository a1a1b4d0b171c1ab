"""/top."""

from bot.chat.callbacks import Callback
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides, league
from bot.chat.screens.league import Listing
from bot.chat.screens.screen import Screen
from bot.ratings.calendar import Period
from bot.table.refusal import Refused

_PERIODS = {
    **dict.fromkeys(("tonight", "today", "امشب", "امروز"), Period.TONIGHT),
    **dict.fromkeys(("week", "weekly", "هفته", "هفتگی"), Period.WEEK),
    **dict.fromkeys(("all", "کل", "همه"), Period.ALL),
}
_KINDS = {
    **dict.fromkeys(("pairs", "pair", "جفت", "یارها"), True),
    **dict.fromkeys(("people", "players", "نفرات"), False),
}
_FILLERS = ("this", "time", "این", "ها")
_LONGEST_PAGE_NUMBER = 6


def read_arguments(text: str) -> Listing | None:
    """A period, `pairs` and a page, in any order and each at most once. None for anything else."""
    words = [word for word in text.lower().replace("-", " ").split() if word not in _FILLERS]
    periods = [_PERIODS[word] for word in words if word in _PERIODS]
    kinds = [_KINDS[word] for word in words if word in _KINDS]
    pages = [int(w) for w in words if w.isdecimal() and len(w) <= _LONGEST_PAGE_NUMBER and int(w)]
    counts = len(periods), len(kinds), len(pages)
    if max(counts) > 1 or sum(counts) < len(words) or (text and not words):
        return None
    return Listing(periods[0] if periods else Period.ALL, any(kinds), pages[0] if pages else 1)


async def top(request: Request, text: str) -> None:
    if listing := read_arguments(text):
        asker = request.account.id if request.account else None
        request.reply(("top", listing, asker), await _page(request, listing))
    else:
        request.reply("top-usage", guides.say("top-usage", request.words))


async def turn_page(request: Request, callback: Callback) -> Toast:
    if callback.word(0) not in tuple(Period):
        raise Refused("unknown-button")
    listing = Listing(Period(callback.word(0)), bool(callback.number(1)), callback.number(2))
    request.change_menu(await _page(request, listing))
    return Toast()


async def _page(request: Request, listing: Listing) -> Screen:
    span = request.chat.preferences.calendar.span(listing.period, request.now)
    ranks = await request.services.records.ranking(request.chat.id, span, listing.pairs)
    asker = request.account.person if request.account else None
    return league.top(ranks, listing, asker, request.chat.private, request.words)
