"""/top."""

from bot.chat.callbacks import Callback
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides, league, pool
from bot.chat.screens.screen import Screen
from bot.ratings.calendar import Period
from bot.ratings.rankings import Listing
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
        asker = request.account.telegram_id if request.account else None
        request.reply(("top", listing, asker), await _screen(request, listing))
    else:
        request.reply("top-usage", guides.say("top-usage", request.words))


async def turn_page(request: Request, callback: Callback) -> Toast:
    if callback.word(0) not in tuple(Period):
        raise Refused("unknown-button")
    listing = Listing(Period(callback.word(0)), bool(callback.number(1)), callback.number(2))
    request.change_menu(await _screen(request, listing, callback.optional_number(3)))
    return Toast()


async def first_lines(request: Request) -> list[str]:
    """The head of the chat's main list, for another screen to end with."""
    rankings = request.services.records.rankings
    if request.chat.private:
        return league.rival_lines(await rankings.rivals(request.sender.id, 1), request.words)
    page = await rankings.page(request.chat.id, Listing(), None)
    return league.lines(page, Listing(), request.words) if page.ranks else []


def with_the_ladder(request: Request, screen: Screen) -> Screen:
    if not (request.chat.private and request.services.pool.is_on):
        return screen
    return screen._replace(keyboard=[*screen.keyboard, [pool.ladder_button(request.words)]])


async def _screen(request: Request, listing: Listing, old_season: int | None = None) -> Screen:
    records, words, chat = request.services.records, request.words, request.chat
    if chat.private:
        rivals = await records.rankings.rivals(request.sender.id, listing.page)
        return with_the_ladder(request, league.rivals(rivals, words))
    seasons, calendar = await records.corrections.seasons(chat.id), chat.preferences.calendar
    asker = request.account.person if request.account else None
    own = asker.id if asker else None
    if old_season is None:
        span = calendar.span(listing.period, request.calendar_now)
        page = await records.rankings.page(chat.id, listing, span, own)
        return league.top(page, listing, asker, len(seasons), words)
    if not 1 <= old_season <= len(seasons):
        raise Refused("unknown-button")
    season, listing = seasons[old_season - 1], listing._replace(period=Period.ALL)
    page = await records.rankings.page(season.archive, listing, None, own)
    ended = words.date(season.ended_at, calendar.zone)
    return league.old_league(page, listing, season.number, ended, words)
