"""The pages for those who play or look on."""

from itertools import chain

from bot.cups import deeds, same_cards
from bot.cups.deeds import Begin, Choose, Decline, Enter, Ready, Withdraw
from bot.cups.model import READY_SECONDS, Spot, Stage, Verdict
from bot.locales import Words
from bot.table.people import PersonId
from bot.table.refusal import Refused
from bot.wording import options
from bot.wording.cups.menu import BRACKET, TABLE, doing, paged
from bot.wording.cups.text import CupText
from bot.wording.menu import Choice, Menu, route

NAME_IN_A_ROW, NAME_IN_HALF_A_ROW = 18, 9
Said = tuple[list[str], list[list[Choice]]]


def own(text: CupText, reader: PersonId | None, referee: bool) -> Menu:
    """What the reader is to do comes last, beside the buttons."""
    cup, words = text.cup, text.words
    taking_part = reader if reader in cup.people else None
    if cup.stage is Stage.ENTERING:
        above, (lines, rows) = text.board(), _before_the_draw(text, taking_part)
        if taking_part and not words.for_a_page:  # A message is not edited for each who enters.
            above = [text.about(with_estimate=False)]
    elif cup.is_open and taking_part:
        above, (lines, rows) = [_last_round(text, taking_part)], _in_play(text, taking_part)
    else:
        above, (lines, rows) = text.board(), _outside(text, reader)
    more = []
    if cup.is_open and taking_part and _has_more_to_play(text, taking_part):
        more.append(doing(words("button-cup-withdraw"), Withdraw()))
    if referee and cup.stage is Stage.ENTERING:
        begin = doing(words("button-cup-begin"), Begin())
        rows.append([begin, Choice(words("button-options"), route("options"))])
    elif referee and cup.stage is not Stage.CALLED_OFF:
        more.append(Choice(words("button-referee-front"), route("referee", 0)))
    return Menu(text.title, [*above, lines], [*rows, ways_to_look(text), more], back=None)


def ways_to_look(text: CupText) -> list[Choice]:
    cup, words = text.cup, text.words
    if not cup.rounds:
        return []
    if not cup.terms.same_cards:
        watch = [Choice(words("button-cup-watch"), route("watch", 0))] * cup.is_open
        return [*watch, Choice(words("button-cup-bracket"), route(BRACKET))]
    over = same_cards.rounds_over(cup)
    deals = [Choice(words("button-cup-deals"), route("deals", over - 1))] * (over > 0)
    return [*deals, Choice(words("button-cup-standings"), route(BRACKET))]


def other_parts(part: int, parts: int, words: Words) -> list[Choice]:
    return paged(range(parts), part, route(BRACKET), words, size=1)[1]


def partners(text: CupText, reader: PersonId | None, page: int) -> Menu:
    cup, words = text.cup, text.words
    deeds.require_stage(cup, Stage.ENTERING)
    if reader is None or reader not in cup.entrants:
        raise Refused("cup-not-entered")
    shown, turns = paged(deeds.unpaired(cup, reader), page, route("partner"), words)
    rows = [[doing(text.on_a_button([each], NAME_IN_A_ROW), Choose(each))] for each in shown]
    again = Choice(words("button-cup-look-again"), route("partner", 0))
    return Menu(words("button-cup-partner"), [[words("cup-who")]], [*rows, turns, [again]])


def watch(text: CupText, page: int) -> Menu:
    cup, words = text.cup, text.words
    games = [(f, f.game) for _, f in cup.fixtures() if f.game and not cup.terms.same_cards]
    shown, turns = paged(games, page, route("watch"), words)
    rows = [[Choice(meeting(text, each.entries), route(TABLE, game.code))] for each, game in shown]
    said = words("cup-which-table" if rows else "cup-no-tables")
    return Menu(words("button-cup-watch"), [[said]], [*rows, turns])


def meeting(text: CupText, entries: list[int]) -> str:
    """For a button, which has room for one of each pair."""
    firsts = (text.on_a_button(text.cup.entries[each][:1], NAME_IN_HALF_A_ROW) for each in entries)
    return f" {text.words('cup-against')} ".join(firsts)


def deals(text: CupText, reader: PersonId | None, index: int) -> Menu:
    cup, words, over = text.cup, text.words, _require_over(text, index)
    hands = [
        Choice(words("button-cup-deal", number=hand + 1), route("deal", index, hand, 0))
        for hand in range(cup.terms.hands)
    ]
    near = [("button-previous", index - 1), ("button-next", index + 1)]
    turns = [Choice(words(key), route("deals", to)) for key, to in near if 0 <= to < over]
    rows = [hands[start : start + 2] for start in range(0, len(hands), 2)]
    own_lines = _side_by_side(text, cup.entry_of(reader), index)
    return Menu(text.round_name(index), [own_lines, [words("cup-which-deal")]], [*rows, turns])


def deal(text: CupText, index: int, hand: int, page: int) -> Menu:
    """Every table's play of it, each with the way to its cards."""
    cup, words, _ = text.cup, text.words, _require_over(text, index)
    if hand >= cup.terms.hands:
        raise Refused("unknown-button")
    side = same_cards.hakem(cup, index, hand) % 2
    tries = [each for each in same_cards.tries(cup, index, hand) if each.side == side]
    tries.sort(key=lambda each: -each.points)
    shown, turns = paged(tries, page, route("deal", index, hand), words, size=4)
    lines = [
        words(
            "cup-table-took",
            names=text.entry(each.entry),
            trump=options.call_name(each.trump or "", words),
            tricks=each.tricks,
            against=each.against,
        )
        for each in shown
    ]
    named = (
        (each, text.on_a_button(cup.entries[each.entry], NAME_IN_HALF_A_ROW)) for each in shown
    )
    rows = [[Choice(f"🎓 {name}", route(TABLE, each.code))] for each, name in named]
    title = words.side_by_side(text.round_name(index), words("button-cup-deal", number=hand + 1))
    said = words("cup-hakems-sides" if tries else "cup-deal-unplayed")
    return Menu(title, [[said], lines], [*rows, turns], route("deals", index))


def _require_over(text: CupText, index: int) -> int:
    over = same_cards.rounds_over(text.cup)
    if index >= over:
        raise Refused("cup-round-on")
    return over


def _before_the_draw(text: CupText, reader: PersonId | None) -> Said:
    cup, words = text.cup, text.words
    if reader is None:
        return [], [[doing(words("button-cup-enter"), Enter(), "primary")]]
    lines, chosen = [words("cup-you-are-in")], cup.chosen.get(reader)
    if partner := cup.partner_of(reader):
        lines.append(words("cup-your-partner", name=text.name(partner)))
        return lines, [[doing(words("button-cup-part"), Decline(partner))]]
    if not cup.terms.pairs:
        return lines, []
    rows = [[Choice(words("button-cup-choose"), route("partner", 0))]]
    askers = [asker for asker, asked in cup.chosen.items() if asked == reader]
    for asker in askers[-2:]:
        lines.append(words("cup-asks-you", name=text.name(asker)))
        yes = words("button-cup-accept", name=text.on_a_button([asker], NAME_IN_HALF_A_ROW))
        no = doing(words("button-oppose"), Decline(asker))
        rows.insert(0, [doing(yes, Choose(asker), "primary"), no])
    if chosen:
        lines.append(words("cup-you-asked", name=text.name(chosen)))
    return lines if chosen or askers else [*lines, words("cup-partner-by-draw")], rows


def _in_play(text: CupText, reader: PersonId) -> Said:
    cup, words, spot = text.cup, text.words, text.cup.spot_of(reader)
    ready = [[doing(words("button-cup-ready"), Ready(), "primary")]]
    if spot is None:
        unheard = cup.reserves[reader] is None
        return [words("cup-reserve-called" if unheard else "cup-reserve")], ready * unheard
    fixture, entry = cup[spot], cup.entry_of(reader)
    lines = [words("cup-heading", name=text.round_name(spot.round))]
    if len(fixture.entries) == 2:
        one, other = map(text.entry, fixture.entries)
        lines += [one, f"{words('cup-against')} {other}"]
    if fixture.verdict:
        return [*lines, words(f"cup-you-{_how_it_went(text, spot, entry)}")], []
    if fixture.is_playing:
        by_seat = zip(*(cup.entries[each] for each in fixture.entries), strict=True)
        for person, sitter in zip(chain(*by_seat), fixture.lineup, strict=True):
            if sitter and sitter != person:
                lines.append(
                    words("cup-stands-in", name=text.name(sitter), other=text.name(person))
                )
        if reader not in fixture.lineup:
            return lines, []
        late = entry is not None and reader not in fixture.ready
        table = Choice(words("button-cup-table"), route(TABLE), "primary")
        return [*lines, words("cup-you-are-late" if late else "cup-you-play")], [[table]]
    minutes = round((READY_SECONDS + fixture.extra) / 60)
    if reader in fixture.ready:
        return [*lines, words("cup-you-are-ready", count=minutes)], []
    return [*lines, words("cup-you-are-called", count=minutes)], ready


def _how_it_went(text: CupText, spot: Spot, entry: int | None) -> str:
    fixture, lost = text.cup[spot], text.cup[spot].winner != entry
    if fixture.verdict is Verdict.FORFEIT and lost:
        return "forfeited"
    if text.cup.terms.same_cards:
        return "sit-out" if fixture.verdict is Verdict.BYE else "wait"
    return "lost" if lost else "have-a-bye" if fixture.verdict is Verdict.BYE else "go-through"


def _has_more_to_play(text: CupText, reader: PersonId) -> bool:
    cup, spot = text.cup, text.cup.spot_of(reader)
    if spot is None or not cup[spot].verdict:
        return True
    return _how_it_went(text, spot, cup.entry_of(reader)) not in ("forfeited", "lost")


def _outside(text: CupText, reader: PersonId | None) -> Said:
    cup, words, entry = text.cup, text.words, text.cup.entry_of(reader)
    if cup.is_open and reader in cup.gone:
        return [words("refused-cup-left")], []
    if cup.is_open:
        return [words("cup-too-late")], [[doing(words("button-cup-reserve"), Enter())]]
    if cup.stage is Stage.CALLED_OFF or entry is None:
        return [], []
    if cup.terms.same_cards and reader:
        return _last_round(text, reader), []
    return [words("cup-your-place", place=text.places[entry], of=len(cup.entries))], []


def _last_round(text: CupText, reader: PersonId) -> list[str]:
    cup, entry = text.cup, text.cup.entry_of(reader)
    over = same_cards.rounds_over(cup)
    if entry is None or not over:
        return []
    place = text.words("cup-your-place", place=text.places[entry], of=len(cup.entries))
    return [
        *_side_by_side(text, entry, over - 1),
        text.words.side_by_side(place, text.points(entry)),
    ]


def _side_by_side(text: CupText, entry: int | None, index: int) -> list[str]:
    cup, words = text.cup, text.words
    lines = [
        words(
            "cup-you-took" if each.others else "cup-you-took-alone",
            number=hand + 1,
            tricks=each.tricks,
            against=each.against,
            others=words.decimal(each.others[0] if each.others else 0),
            theirs=words.decimal(each.others[1] if each.others else 0),
            points=words.decimal(each.points, signed=True),
        )
        for hand in range(cup.terms.hands)
        for each in same_cards.tries(cup, index, hand)
        if each.entry == entry
    ]
    for fixture in cup.rounds[index] if entry is not None else ():
        if entry in fixture.sides and (count := same_cards.unplayed(cup, fixture)):
            points = words.decimal(count if entry == fixture.winner else -count, signed=True)
            lines.append(words("cup-unplayed", points=points))
    return lines
