"""The page's buttons for what a table offers: in plain sight, in the menu, or among the rules."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.game.hand import Phase
from bot.locales import Words
from bot.miniapp.protocol import Button, Option
from bot.miniapp.text import PageText
from bot.table.action import Action
from bot.table.actions import encode, in_sight, offered
from bot.table.conceding import Concede
from bot.table.events import Stake
from bot.table.lobby import Browse, SetOption, Start
from bot.table.next_match import Rematch
from bot.table.options import CHOICES
from bot.table.people import NOT_STORED, Actor, Person, PersonId, Role
from bot.table.play import Move, PutBack
from bot.table.seating import ComeBack, Sit
from bot.table.view import TableView, TrickView, cost_of_conceding
from bot.table.votes import EndMatch, Replace, Resume
from bot.wording import options
from bot.wording.actions import label
from bot.wording.results import price_of

_SHOWN_ELSEWHERE = Move | PutBack | SetOption | Browse


class Controls(NamedTuple):
    in_sight: tuple[Button, ...]
    menu: tuple[Button, ...]
    options: tuple[Option, ...]


class Labelled:
    """One table's controls. They cost more than the rest of a picture, so last for a trick."""

    def __init__(self) -> None:
        self.found: dict[tuple[Words, PersonId | None], Controls] = {}
        self._buttons: dict[tuple[Words, Action, bool, bool], Button] = {}
        self._good_for: TableView | None = None

    def keep_for(self, table: TableView) -> None:
        if (standing := _apart_from_the_trick(table)) != self._good_for:
            self._good_for, self.found, self._buttons = standing, {}, {}

    def button(self, action: Action, text: PageText, seated: bool, agreeing: bool) -> Button:
        """Most of a menu is the same for each player."""
        key = text.words, action, seated, agreeing
        if key not in self._buttons:
            self._buttons[key] = _button(action, text, seated, agreeing)
        return self._buttons[key]


def controls(person: PersonId | None, text: PageText, labelled: Labelled) -> Controls:
    table, seat = text.table, text.table.seat_of(person)
    if (found := labelled.found.get((text.words, person))) is None:
        # Whether a watcher is a member is found out only if they try to sit down.
        actor = Actor(Person(person or NOT_STORED, ""), Role.MEMBER)
        found = labelled.found[text.words, person] = _controls(actor, text, labelled)
    hint = seat is not None and table.turn == seat and table.hints and not table.seats[seat].away
    extra = [Button(text.words("button-hint"), "hint")] if hint else []
    return Controls((*found.in_sight, *extra, *_review(text)), found.menu, found.options)


def _apart_from_the_trick(table: TableView) -> TableView:
    match = table.match and replace(
        table.match, move_number=0, cards_held=(), trick=TrickView((), None), last_mover=None
    )
    return replace(table, match=match, turn=None, awaited=None, clock=None)


def _controls(actor: Actor, text: PageText, labelled: Labelled) -> Controls:
    table, seated = text.table, text.table.seat_of(actor.id) is not None
    offers, plain = offered(table, actor), in_sight(table, actor)
    rest = (each for each in offers if not isinstance(each, _SHOWN_ELSEWHERE))
    # Conceding does not leave the menu by being proposed.
    menu = (each for each in rest if each not in plain or isinstance(each, Concede))
    return Controls(
        tuple(labelled.button(each, text, seated, agreeing=True) for each in plain),
        tuple(labelled.button(each, text, seated, agreeing=False) for each in menu),
        _options([each for each in offers if isinstance(each, SetOption)], text),
    )


def _button(action: Action, text: PageText, seated: bool, agreeing: bool) -> Button:
    words = text.words
    if isinstance(action, Sit) and action.side is not None:
        key = "app-change-side" if seated else "app-join-side"
        said = words(key, side=words(f"app-side-{action.side}"))
    else:
        said = label(action, text, agreeing)
    if seated:
        primary = isinstance(action, Start | ComeBack | Resume | Rematch)
    else:
        primary = isinstance(action, Sit) and text.table.match is None
    return Button(said, ":".join(encode(action)), primary, caution=_caution(action, text))


def _caution(action: Action, text: PageText) -> str | None:
    words = text.words
    if isinstance(action, Concede) and action.stake is Stake.HAND and action.side is not None:
        cost = cost_of_conceding(text.table, action.side)
        assert cost
        return words("app-sure-at", price=price_of(cost, action.side, words))
    if isinstance(action, EndMatch | Replace):
        return words("app-sure-vote", what=label(action, text))
    return words("app-sure") if action.grave(text.table) else None


def _review(text: PageText) -> list[Button]:
    """For as long as a result is shown. Later it is on the score sheet."""
    table, match = text.table, text.table.match
    if not (match and match.finished):
        return []
    shown = match.phase in (Phase.OVER, Phase.CALL) or not table.status.is_open
    return [Button(text.words("button-review"), f"review:{len(match.finished)}")] if shown else []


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
