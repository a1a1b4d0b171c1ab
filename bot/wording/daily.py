"""The daily deals, in sentences for either frontend."""

from collections.abc import Callable, Sequence
from datetime import tzinfo

from bot.daily.days import DEALS
from bot.daily.standings import OwnDay, Place, Try
from bot.game.cards import PACK, Card
from bot.game.rules import TRICKS_TO_WIN
from bot.locales import Words
from bot.table.people import Person
from bot.table.view import TableView
from bot.wording import links, names, options

PLACES_SHOWN = 10
SQUARES = "🟥🟨🟩"  # By thirds of the score, which tells nothing of the cards.


def ending(table: TableView, words: Words) -> list[str]:
    """Of a deal that is over. Its headline is first."""
    result = table.result
    if result is None or not result.winners:
        return [words("daily-unfinished")]
    if not (result.booked and (compared := result.comparison)):
        return [words("daily-scoring")]
    lines = [
        _tricks("daily-you", compared.margin, words),
        _tricks("daily-par", compared.par, words),
    ]
    if compared.accuracy is not None:
        lines.append(words("review-accuracy", accuracy=compared.accuracy))
        if compared.margin == compared.par:
            lines.append(words("daily-tie", accuracy=compared.par_accuracy))
    return [*lines, words("daily-score", score=compared.score, count=compared.others)]


def summary(day: OwnDay, words: Words) -> list[str]:
    if not day.tries:
        lines = [words("daily-about")]
    else:
        key = "daily-total" if day.is_whole else "daily-so-far"
        lines = [words(key, score=day.score, done=len(day.tries))]
    if day.yesterday is not None:
        lines.append(words("daily-yesterday", score=day.yesterday))
    if day.streak:
        lines.append(words("daily-streak", count=day.streak))
    return lines


def what_next(day: OwnDay, zone: tzinfo, words: Words) -> list[str]:
    hours, minutes = divmod(max(1, int(day.seconds_left // 60)), 60)
    left = words("hours", count=hours) if hours else words("minutes", count=minutes)
    lines = [words("daily-time-left" if day.to_play else "daily-next-in", time=left)]
    if day.reminded_at:
        place = options.label("timezone", str(zone), words)
        lines.append(words("daily-reminded", time=words.time(day.reminded_at, zone), zone=place))
    return lines


def of_a_try(own: Try, card: Callable[[Card, Words], str], words: Words) -> tuple[str, str]:
    """How it went, and where it parted from the best."""
    result = _tricks("daily-own", own.margin, words)
    headline = words(
        "daily-try", square=_square(own), number=own.deal, result=result, score=own.score
    )
    if (best := own.best) is None:
        return headline, words("daily-unbeaten")
    mine, theirs = (
        card(move, words) if move in PACK else words(f"suit-{move}") for move in best.parted[1:]
    )
    tied = best.margin == own.margin
    return headline, words(
        "daily-parted" if best.parted.trick else "daily-parted-calling",
        trick=best.parted.trick,
        own=mine,
        other=theirs,
        who=words("daily-the-expert" if best.is_the_experts else "daily-the-best"),
        result=words("daily-result-same") if tied else _tricks("daily-result", best.margin, words),
    )


def play_label(day: OwnDay, words: Words) -> str:
    key = "button-daily-go-on" if day.begun else "button-daily-play"
    return words(key, number=day.to_play or DEALS, of=DEALS)


def home_label(streak: int, words: Words) -> str:
    label = words("button-home-daily")
    return words.side_by_side(label, f"🔥 {words.number(streak)}") if streak else label


def to_share(day: OwnDay, zone: tzinfo, bot: str, words: Words) -> str:
    squares = "".join(map(_square, day.tries))
    text = words(
        "daily-share", date=words.date(day.began_at, zone), squares=squares, score=day.score
    )
    streak = f" 🔥{words.number(day.streak)}" if day.streak > 1 else ""
    return links.sharing(links.private_link(bot, links.DAILY), text + streak)


def standings(places: Sequence[Place], reader: Person | None, words: Words) -> list[str]:
    """The reader's own line is among them, wherever it is in the list."""
    own = [each for each in places[PLACES_SHOWN:] if reader and each.person.id == reader.id]
    shown = [*places[:PLACES_SHOWN], *own]
    written = names.isolated if words.for_a_page else names.marked_up
    known = names.of_people([each.person for each in shown], words)
    return [
        words(
            "daily-place" if each.deals == DEALS else "daily-place-so-far",
            place=each.place,
            name=written(name, words),
            score=each.score,
            done=each.deals,
        )
        for each, name in zip(shown, known, strict=True)
    ] or [words("daily-nobody-yet")]


def _square(own: Try) -> str:
    return SQUARES[own.score * len(SQUARES) // 101]


def _tricks(key: str, margin: int, words: Words) -> str:
    return words(f"{key}-{'won' if margin > 0 else 'lost'}", fewer=TRICKS_TO_WIN - abs(margin))
