"""The words on an action's button: `button-` and its tag, unless it is named here."""

from bot.table.action import Action
from bot.table.conceding import Concede
from bot.table.lobby import SetOption, SitAsPartner
from bot.table.next_match import JoinQueue, NextDeal, PairUp
from bot.table.options import chosen_value
from bot.table.seating import CallTime, ComeBack, Sit
from bot.table.status import Status
from bot.table.votes import Ballot, EndMatch, Replace
from bot.wording import options
from bot.wording.table import TableText

NAME_IN_A_SENTENCE = 12


def label(action: Action, text: TableText, agreeing: bool = False) -> str:
    """`agreeing` is for a concession that a partner has proposed."""
    words, key = text.words, f"button-{action.__struct_config__.tag}"
    match action:
        case Sit() if text.table.match and not any(seat.computer for seat in text.table.seats):
            return words("button-take-back")
        case Sit():
            return words("button-take-seat" if text.table.match else "button-join")
        case SitAsPartner(partner) | PairUp(partner):
            return words(key, name=text.on_a_button(partner, NAME_IN_A_SENTENCE))
        case JoinQueue(wants_partner):
            return words("button-next-pair" if wants_partner else "button-next-up")
        case SetOption(option, word):
            return options.label(option, chosen_value(option, word), words)
        case NextDeal() if series := text.table.series:
            more = series.number < series.of and text.table.status is Status.FINISHED
            return words(key if more else "button-home-daily")
        case ComeBack() if any(seat.joining for seat in text.table.seats):
            return words("button-play-at-once")
        case CallTime() if text.table.awaited:
            return words(key, name=text.on_a_button(text.table.awaited, NAME_IN_A_SENTENCE))
        case Concede(stake):
            return words(f"button-{'agree' if agreeing else 'concede'}-{stake}")
        case EndMatch():
            return words("button-end-match" if text.table.match else "button-close-lobby")
        case Replace(person):
            return words("button-replace", name=text.on_a_button(person))
        case Ballot(aye, person):
            return words(
                f"button-agree-{'replace' if person else 'end'}" if aye else "button-oppose"
            )
    return words(key)
