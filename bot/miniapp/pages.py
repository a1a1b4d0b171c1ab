"""What home, and the pages that it leads to, say."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import tzinfo
from typing import NamedTuple

from msgspec.structs import replace

from bot.coach import Trend
from bot.daily.standings import OwnDay, Place
from bot.directory import Chat
from bot.lessons import LESSONS, PARTS
from bot.locales import Words
from bot.miniapp.protocol import Link, Page, Section
from bot.miniapp.text import PageText, card_name
from bot.ratings import rankings
from bot.ratings.rankings import Listing, Rank
from bot.ratings.standings import COUNTS, Standing
from bot.table.options import Options
from bot.table.people import Person, PersonId
from bot.wording import daily, names, pool
from bot.wording.coaching import trend_lines
from bot.wording.cups.text import CupText
from bot.wording.menu import Choice, Menu, page_turns
from bot.wording.rules import how_to_play
from bot.wording.table import notice

WAYS_TO_PLAY = ("computers", "friends")
PLAY_DAILY, SHARE, REMIND, QUIET = "daily", "share", "remind", "quiet"
PLAY_NOW, FEEDBACK = "play-now", "feedback"
LONGEST_TITLE = 40


class Listed(NamedTuple):
    text: PageText
    chat: Chat | None


def home(
    tables: Sequence[Listed],
    cups: Sequence[CupText],
    has_a_pool: bool,
    streak: int,
    said: str,
    words: Words,
) -> Page:
    """`said` is the operator's notice."""
    back = tuple(
        Link(
            words("button-home-table"), _about(each), f"table/{each.text.table.code}", primary=True
        )
        for each in tables
    )
    back += tuple(Link(each.title, go=f"cup/{each.cup.code}", primary=not back) for each in cups)
    ways = [Link(words("button-play-now"), do=PLAY_NOW)] * has_a_pool
    first, *play = *ways, *(Link(words(f"button-home-{way}"), do=way) for way in WAYS_TO_PLAY)
    play += [Link(words("button-as-a-pair"), go=f"pool/{pool.PAIR[0]}")] * has_a_pool
    today = Link(daily.home_label(streak, words), go="daily")
    more = (
        Link(words("button-home-learn"), go="lesson"),
        *(Link(words(f"button-home-{to}"), go=to) for to in ("record", "history", "leagues")),
        Link(words("button-feedback"), do=FEEDBACK),
    )
    sections = (
        Section("", tuple(notice(said, words)), back),
        Section(links=(replace(first, primary=not back),)),
        Section(links=(*play, today), side_by_side=True),
        Section(links=more, side_by_side=True),
    )
    return Page(words("page-boot-title"), tuple(s for s in sections if s.links or s.lines), None)


def sections_of(menu: Menu, link: Callable[[Choice], Link]) -> tuple[Section, ...]:
    said = (Section(lines=tuple(lines)) for lines in menu.paragraphs if lines)
    rows = (Section("", (), tuple(map(link, row)), len(row) > 1) for row in menu.rows if row)
    return *said, *rows


def with_the_ladder(page: Page, words: Words) -> Page:
    ladder = Link(words("button-ladder"), go=f"pool/{pool.LADDER}/1")
    return replace(page, sections=(*page.sections, Section(links=(ladder,))))


def own_day(
    day: OwnDay, codes: Mapping[int, str], groups: Sequence[Chat], zone: tzinfo, words: Words
) -> Page:
    """`codes` are those of the tries' tables, by id."""
    play = Link(daily.play_label(day, words), do=PLAY_DAILY, primary=True)
    share = Link(words("button-daily-share"), do=SHARE, primary=True)
    first = (play,) if day.to_play else (share,) * day.is_whole
    tries = tuple(
        Link(*daily.of_a_try(each, card_name, words), f"table/{codes.get(each.table_id, '-')}")
        for each in day.tries
    )
    way = QUIET if day.reminded_at else REMIND
    reminding = Link(words(f"button-daily-{way}"), do=way, writes=way == REMIND)
    sections = (
        Section("", tuple(daily.summary(day, words)), first),
        Section(links=tries),
        Section(links=tuple(Link(f"👥 {_title(c, words)}", go=f"daily/{c.id}") for c in groups)),
        Section("", tuple(daily.what_next(day, zone, words)), (reminding,)),
    )
    title = words("daily-title", date=words.date(day.began_at, zone))
    return Page(title, tuple(each for each in sections if each.links or each.lines))


def day_in(group: Chat, places: Sequence[Place], reader: Person, words: Words) -> Page:
    rows = tuple(map(Link, daily.standings(places, reader, words)))
    return Page(_title(group, words), (Section(words("button-home-daily"), links=rows),), "daily")


def lessons(words: Words) -> Page:
    sections = tuple(
        Section(
            words(f"lessons-{part}"),
            links=tuple(
                Link(words(f"lesson-{each.name}"), go=f"lesson/{each.name}")
                for each in LESSONS
                if each.part == part
            ),
        )
        for part in PARTS
    )
    rules = Section(links=(Link(words("button-home-rules"), go="rules"),))
    return Page(words("button-home-learn"), (*sections, rules))


def record(
    standing: Standing,
    partner: Person | None,
    trend: Trend | None,
    cups_won: int,
    rivals: rankings.Page,
    words: Words,
) -> Page:
    accuracy = [Section(lines=tuple(trend_lines(trend, words)))] if trend else []
    accuracy += [Section(lines=(words("stats-cups", count=cups_won),))] * (cups_won > 0)
    if not standing.matches:
        return _nothing_yet("record", words, *accuracy)
    lines = words("stats", **{key: getattr(standing, key) for key in COUNTS}).split("\n")
    if partner and standing.best_partner:
        _, played, won = standing.best_partner
        name = names.isolated(*names.of_people([partner], words), words)
        lines.append(words("stats-partner", name=name, wins=won, matches=played))
    sections = [Section(lines=tuple(lines)), *accuracy]
    if rivals.ranks:
        sections.append(Section(words("rivals-title"), links=_ranks(rivals, words, placed=False)))
    sections.append(Section(links=(Link(words("button-home-history"), go="history"),)))
    return Page(words("button-home-record"), tuple(sections))


def history(
    matches: Sequence[Listed],
    cups: Sequence[CupText],
    reader: PersonId,
    void: Collection[int],
    more: bool,
    words: Words,
) -> Page:
    def link(listed: Listed) -> Link:
        table, chat = listed.text.table, listed.chat
        assert table.result and table.match
        side = table.rules.side_of((table.starters + table.lineup).index(reader) % len(table.seats))
        how = "won" if side in table.result.winners else "lost"
        if any(person.id == reader for person in table.result.walked_out):
            how = "left"
        marks = table.match.score[side:] + table.match.score[:side]
        outcome = words(
            f"app-history-{'void' if table.id in void else how}",
            score="–".join(map(words.number, marks)),
        )
        day = words.date(table.result.ended_at, *([chat.preferences.calendar.zone] if chat else ()))
        return Link(words.side_by_side(outcome, day), _about(listed), f"match/{table.code}")

    past = tuple(Link(each.in_history, each.podium()[0], f"cup/{each.cup.code}") for each in cups)
    sections = [Section(links=past)] * bool(past)
    if not matches:
        return _nothing_yet("history", words, *sections)
    sections += [Section(lines=(words("app-history-how"),), links=tuple(map(link, matches)))]
    if more:
        older = Link(words("page-earlier"), go=f"history/{matches[-1].text.table.id}")
        sections.append(Section(links=(older,)))
    return Page(words("button-home-history"), tuple(sections))


def leagues(groups: Sequence[Chat], words: Words) -> Page:
    links = tuple(Link(_title(chat, words), go=f"league/{chat.id}") for chat in groups)
    lines = () if links else (words("app-no-leagues"),)
    return Page(words("button-home-leagues"), (Section(lines=lines, links=links),))


def league(chat: Chat, listing: Listing, page: rankings.Page, words: Words) -> Page:
    def to(key: str, pairs: bool, number: int, primary: bool = False) -> Link:
        return Link(words(key), go=f"league/{chat.id}/{int(pairs)}/{number}", primary=primary)

    pairs = listing.pairs
    kinds = to("button-top-people", False, 1, not pairs), to("button-top-pairs", True, 1, pairs)
    steps = page_turns(page.number > 1, page.has_more)
    turns = tuple(to(key, pairs, page.number + step) for key, step in steps)
    sections = (
        Section(links=kinds, side_by_side=True),
        Section(
            "", (words("top-counts" if page.ranks else "top-none"),), _ranks(page, words, True)
        ),
        Section(links=turns, side_by_side=True),
    )
    return Page(_title(chat, words), sections, back="leagues")


def rules(words: Words) -> Page:
    *paragraphs, _of_one_table, fair = how_to_play(Options(), words)
    sections = [Section(lines=tuple("\n".join(each).split("\n"))) for each in (*paragraphs, fair)]
    others = (words(key) for key in ("rules-players-2", "rules-players-3", "rules-players-6"))
    sections.append(Section(words("app-other-numbers"), tuple(others)))
    heading, *tips = words("tips").split("\n")
    return Page(words("rules-title"), (*sections, Section(heading, tuple(tips))), back="lessons")


def _nothing_yet(page: str, words: Words, *first: Section) -> Page:
    play = Link(words("button-home-computers"), do=WAYS_TO_PLAY[0], primary=True)
    nothing = Section("", (words("app-no-matches"),), (play,))
    return Page(words(f"button-home-{page}"), (*first, nothing))


def _ranks(page: rankings.Page, words: Words, placed: bool) -> tuple[Link, ...]:
    """The reader's own line is among them, wherever it is in the list."""
    ranks = [*page.ranks, *([page.own] if page.own and page.own not in page.ranks else ())]
    people = {person.id: person for rank in ranks for person in rank.people}
    known = dict(zip(people, names.of_people([*people.values()], words), strict=True))

    def line(rank: Rank) -> Link:
        name = words.joined(names.isolated(known[person.id], words) for person in rank.people)
        figures = [
            words(
                "app-won-of" if placed else "app-you-won-of", wins=rank.wins, matches=rank.matches
            )
        ]
        figures += [] if rank.rating is None else [words("stats-rating", rating=rank.rating)]
        label = words("queue-place", place=rank.place, names=name) if placed else name
        return Link(label, words.side_by_side(*figures), primary=rank == page.own)

    return tuple(map(line, ranks))


def _about(listed: Listed) -> str:
    """Where the table is, and who plays at it."""
    text, chat, words = listed.text, listed.chat, listed.text.words
    sides = filter(None, map(text.side_names, range(text.rules.sides)))
    where = [_title(chat, words)] if chat and not chat.private else []
    if text.table.series:
        return text.title
    return words.side_by_side(*where, words("app-against").join(sides))


def _title(chat: Chat, words: Words) -> str:
    return names.isolated(names.clean(chat.title, LONGEST_TITLE) or words("unnamed-group"), words)
