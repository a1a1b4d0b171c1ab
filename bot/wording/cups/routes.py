"""Which page a route leads to."""

from bot.cups import deeds
from bot.cups.deeds import Award, Swap
from bot.cups.model import Spot
from bot.table.people import Actor, PersonId, Role
from bot.table.refusal import Refused
from bot.wording.cups import pages, refereeing
from bot.wording.cups.menu import SURE
from bot.wording.cups.text import CupText
from bot.wording.menu import DO, Choice, Menu, Route, number

_FOR_ADMINS = ("options", "house", "when", "referee", "match", "swap")


def is_for_admins(route: Route) -> bool:
    if route[:1] in ((DO,), (SURE,)):
        return deeds.decode(route[1:]).role is Role.REFEREE
    return bool(route) and route[0] in _FOR_ADMINS


def page(text: CupText, reader: Actor, route: Route, calendar: float) -> Menu:
    if is_for_admins(route):
        if reader.role < Role.REFEREE:
            raise reader.not_admin("cup-admins")
        deeds.require_recent(text.cup, calendar)
    if not route:
        return pages.own(text, reader.id, reader.role is Role.REFEREE)
    if route[0] == SURE:
        return _sure(text, reader, route[1:], calendar)
    match route[0], *map(number, route[1:]):
        case "partner", int(turned):
            return pages.partners(text, reader.id, turned)
        case "watch", int(turned):
            return pages.watch(text, turned)
        case "deals", int(index):
            return pages.deals(text, reader.id, index)
        case "deal", int(index), int(hand), int(turned):
            return pages.deal(text, index, hand, turned)
        case ("options",):
            return refereeing.terms_page(text)
        case ("house",):
            return refereeing.house(text)
        case ("when",):
            return refereeing.when(text, calendar)
        case "referee", int(turned):
            return refereeing.front(text, turned)
        case "match", int(index), int(place):
            return refereeing.fixture(text, Spot(index, place))
        case "swap", int(person), int(turned):
            return refereeing.swap(text, PersonId(person), turned)
    raise Refused("unknown-button")


def _sure(text: CupText, reader: Actor, said: Route, calendar: float) -> Menu:
    deed, words, names = deeds.decode(said), text.words, ["", ""]
    if not deed.grave:
        raise Refused("unknown-button")
    deeds.apply(text.cup, reader, deed, deeds.Moment(0, calendar))  # It may be too late to ask.
    if isinstance(deed, Award):
        names[0] = text.entry(deed.entry)
    elif isinstance(deed, Swap):
        names = [text.name(deed.out), text.name(deed.reserve)]
    question = words(f"cup-sure-{said[0]}", one=names[0], other=names[1])
    yes = Choice(words(f"button-cup-sure-{said[0]}"), (DO, *said), "danger")
    return Menu(text.title, [[question]], [[yes]], refereeing.after(text.cup, deed))
