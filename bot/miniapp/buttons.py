"""The page's buttons for what a table offers: in plain sight, in the menu, or among the rules."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.game import scoring
from bot.game.hand import Phase
from bot.game.rules import Rules
from bot.locales import Words
from bot.miniapp.protocol import Button, Option
from bot.miniapp.text import PageText
from bot.table.action import Action
from bot.table.actions import encode, in_sight, offered
from bot.table.conceding import Concede, PlayOn
from bot.table.events import Stake
from bot.table.lobby import Browse, SetOption, Start
from bot.table.next_match import NextDeal, Rematch, ToTheEvent
from bot.table.options import CHOICES
from bot.table.people import NOT_STORED, Actor, Person, PersonId, Role
from bot.table.play import Move, PutBack
from bot.table.seating import ComeBack, Sit
from bot.table.shortcuts import LayDown, TakeBack
from bot.table.view import OwnCards, TableView, cost_of_conceding
from bot.table.votes import Ballot, EndMatch, Replace, Resume
from bot.wording import options
from bot.wording.actions import label
from bot.wording.results import price_of

_SHOWN_ELSEWHERE = Move | PutBack | SetOption | Browse
_NO_TRICKS: dict[str, Any] = dict.fromkeys(
    (
        "move_number",
        "cards_held",
        "trick",
        "last_trick",
        "last_mover",
        "leader",
        "takers",
        "tricks_won",
        "too_short",
        "draws_left",
    )
)


class Controls(NamedTuple):
    in_sight: tuple[Button, ...]
    menu: tuple[Button, ...]
    options: tuple[Option, ...]


class Labelled:
    """One table's controls. They cost more than the rest of a picture, so outlast its tricks."""

    def __init__(self) -> None:
        self.found: dict[tuple[Words, PersonId | None], Controls] = {}
        self._offers: dict[PersonId | None, tuple[Sequence[Action], Sequence[Action]]] = {}
        self._buttons: dict[tuple[Words, Action, bool, bool], Button] = {}
        self._good_for: TableView | None = None
        self._costs: object = None

    def keep_for(self, table: TableView) -> None:
        if (standing := _apart_from_the_tricks(table)) != self._good_for:
            self._good_for, self.found, self._offers, self._buttons = standing, {}, {}, {}
        # Of the tricks, buttons show only what giving up the hand would cost.
        costs = table.match and _costs(table.rules, table.match.hakem, table.match.takers)
        if costs != self._costs:
            self._costs, self.found = costs, {}
            self._buttons = {k: b for k, b in self._buttons.items() if type(k[1]) is not Concede}

    def offers(
        self, table: TableView, person: PersonId | None
    ) -> tuple[Sequence[Action], Sequence[Action]]:
        """All of them, and those in plain sight."""
        if person not in self._offers:
            # Whether a watcher is a member is found out only if they try to sit down.
            actor = Actor(Person(person or NOT_STORED, ""), Role.MEMBER)
            self._offers[person] = offered(table, actor), _one_question(in_sight(table, actor))
        return self._offers[person]

    def button(self, action: Action, text: PageText, seated: bool, agreeing: bool) -> Button:
        """Most of a menu is the same for each player."""
        key = text.words, action, seated, agreeing
        if (button := self._buttons.get(key)) is None:
            button = self._buttons[key] = _button(action, text, seated, agreeing)
        return button


def controls(
    person: PersonId | None, own: OwnCards | None, text: PageText, labelled: Labelled
) -> Controls:
    table, seat = text.table, text.table.seat_of(person)
    if (found := labelled.found.get((text.words, person))) is None:
        found = labelled.found[text.words, person] = _controls(person, text, labelled)
    hint = seat is not None and table.turn == seat and table.hints and not table.seats[seat].away
    extra = [Button(text.words("button-hint"), "hint", small=True)] if hint else []
    if own and (own.sure_tricks or own.may_take_back):
        extra += _shortcuts(own, text)
    return Controls((*found.in_sight, *extra, *_review(text)), found.menu, found.options)


def _shortcuts(own: OwnCards, text: PageText) -> Iterator[Button]:
    """They hang on the viewer's cards, which the rest of the buttons know nothing of."""
    table, actor = replace(text.table, own=own), Actor(None)
    for lay_down in LayDown.offers(table, actor, own.seat):
        said = text.words("button-lay-down", count=own.sure_tricks)
        yield Button(said, ":".join(encode(lay_down)), primary=True)
    for take_back in TakeBack.offers(table, actor, own.seat):
        yield Button(text.words("button-take-card-back"), ":".join(encode(take_back)), small=True)


def _apart_from_the_tricks(table: TableView) -> TableView:
    match = table.match and replace(table.match, **_NO_TRICKS)
    return replace(table, match=match, turn=None, awaited=None, clock=None, news=())


@lru_cache(maxsize=4096)
def _costs(rules: Rules, hakem: int, takers: tuple[int, ...]) -> list[scoring.Result]:
    return [scoring.concession(rules, hakem, takers, side) for side in (0, 1) if rules.sides == 2]


def _controls(person: PersonId | None, text: PageText, labelled: Labelled) -> Controls:
    seated = text.table.seat_of(person) is not None
    offers, plain = labelled.offers(text.table, person)
    rest = (each for each in offers if not isinstance(each, _SHOWN_ELSEWHERE))
    # Conceding does not leave the menu by being proposed.
    menu = (each for each in rest if each not in plain or isinstance(each, Concede))
    return Controls(
        tuple(labelled.button(each, text, seated, agreeing=True) for each in plain),
        tuple(labelled.button(each, text, seated, agreeing=False) for each in menu),
        _options([each for each in offers if isinstance(each, SetOption)], text),
    )


def _one_question(actions: Sequence[Action]) -> list[Action]:
    """The answers to any other wait in the menu."""

    def question(action: Action) -> object:
        if isinstance(action, Ballot):
            return action.person or EndMatch
        return Concede if isinstance(action, Concede | PlayOn) else None

    first = next(filter(None, map(question, actions)), None)
    return [each for each in actions if question(each) in (None, first)]


def _button(action: Action, text: PageText, seated: bool, agreeing: bool) -> Button:
    words = text.words
    if isinstance(action, Sit) and action.side is not None:
        key = "app-change-side" if seated else "app-join-side"
        said = words(key, side=words(f"app-side-{action.side}"))
    else:
        said = label(action, text, agreeing)
    if seated:
        primary = isinstance(action, Start | ComeBack | Resume | Rematch | NextDeal | ToTheEvent)
    else:
        primary = isinstance(action, Sit) and text.table.match is None
    caution = _caution(action, text) if action.grave(text.table) else None
    yes = caution and words("app-yes", deed=said)
    return Button(said, ":".join(encode(action)), primary, caution=caution, yes=yes)


def _caution(action: Action, text: PageText) -> str:
    words = text.words
    match action:
        case Concede(Stake.HAND, side=int(side)) if cost := cost_of_conceding(text.table, side):
            return words("app-ask-hand", price=price_of(cost, side, words))
        case Concede():
            return words("app-ask-match")
        case Replace(person):
            return words("app-ask-replace", name=text.on_a_button(person))
        case Ballot(person=int(target)):
            return words("app-vote-for-replace", name=text.on_a_button(PersonId(target)))
        case Ballot():
            return words("app-vote-for-end")
    return words("app-ask-end" if isinstance(action, EndMatch) else "app-ask-leave")


def _review(text: PageText) -> list[Button]:
    """For as long as a result is shown. Later it is on the score sheet."""
    table, match = text.table, text.table.match
    if not (match and match.finished):
        return []
    shown = match.phase in (Phase.OVER, Phase.CALL) or not table.status.is_open
    return (
        [Button(text.words("button-review"), f"review:{len(match.finished)}", small=True)]
        if shown
        else []
    )


def _options(settings: Sequence[SetOption], text: PageText) -> tuple[Option, ...]:
    keys = sorted(dict.fromkeys(each.key for each in settings), key=options.SWITCHES.__contains__)
    return tuple(
        Option(
            text.words(f"option-{key}") if key in options.PICKED else None,
            text.words(f"about-{key}"),
            _values(key, settings, text),
        )
        for key in keys
    )


def _values(key: str, settings: Sequence[SetOption], text: PageText) -> tuple[Button, ...]:
    current = text.table.options.get(key)
    if key in options.PICKED:
        choices = (SetOption(key, str(value)) for value in options.in_order(key))
        return tuple(
            Button(label(each, text), ":".join(encode(each)), chosen=each.word == str(current))
            for each in choices
            if each in settings
        )
    other = SetOption(key, str(next(value for value in CHOICES[key] if value != current)))
    on = options.is_on(key, current)
    return (Button(text.words(f"option-{key}"), ":".join(encode(other)), chosen=on),)
