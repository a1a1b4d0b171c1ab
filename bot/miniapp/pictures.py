"""Makes the page's picture of a table from the public view and one viewer's own cards."""

from collections.abc import Sequence
from functools import cached_property

from bot.game.cards import PACK, Card, Trump, in_order
from bot.game.hand import Phase
from bot.locales import Words
from bot.miniapp import buttons, protocol
from bot.miniapp.text import PageText
from bot.table.actions import encode
from bot.table.people import Person, PersonId
from bot.table.play import PutBack
from bot.table.status import Reason, Status
from bot.table.view import FirstAce, HoldView, OwnCards, TableView
from bot.table.waiting import HeldFor
from bot.wording import names, options
from bot.wording.options import call_name
from bot.wording.results import feat_of

REACTIONS = ("well-played", "thanks", "lucky", "oops", "next-time")
_HELD = [{card: protocol.Held(card, playable) for card in PACK} for playable in (False, True)]
SHORT_NAME = 8  # Three of them share the top of a small phone.


def position(code: str, move_number: int | str) -> str:
    return f"{code}:{move_number}"


def between_hands(table: TableView) -> bool:
    return table.match is not None and (table.match.phase is Phase.OVER or not table.status.is_open)


def _held(
    cards: Sequence[Card], playable: Sequence[Card], trump: Trump | None
) -> tuple[protocol.Held, ...]:
    return tuple([_HELD[card in playable][card] for card in in_order(cards, trump)])


class Renderer:
    """What is the same for every viewer who reads one language is worked out once."""

    def __init__(
        self, table: TableView, words: Words, rematch: TableView | None, labelled: buttons.Labelled
    ) -> None:
        """`rematch` is the lobby that has been opened after this match, if any."""
        self._rematch = rematch
        self._labelled = labelled
        labelled.keep_for(table)
        self._table = table
        self._words = words
        self._rules = table.options.rules
        self._text = PageText(table, words)
        self.sheet = self._text.sheet()

    def picture(
        self, person: PersonId | None, seat: int | None, own: OwnCards | None
    ) -> protocol.Picture:
        table, words, text, match = self._table, self._words, self._text, self._table.match
        if not table.status.is_open:
            own = None
        controls = buttons.controls(person, own, text, self._labelled)
        may_react = seat is not None and not table.series and between_hands(table)
        return protocol.Picture(
            code=table.code,
            at=position(table.code, match.move_number if match else 0),
            status=table.status,
            title=text.title,
            you=seat,
            seats=self._seats,
            sides=self._sides(seat),
            game=self._game,
            prompt=self._prompt(seat, own),
            notes=text.notes(seat, own) or self._rematch_note(),
            house_rules="".join(options.house_line(table.options, words)),
            result=text.result(seat),
            hand=self._hand(own) if own else (),
            offered=own.offered if own else None,
            choices=self._choices(own) if own else (),
            warning=self._warning(own) if own else None,
            buttons=controls.in_sight,
            menu=controls.menu,
            options=controls.options,
            reactions=tuple(
                protocol.Button(words(f"reaction-{key}"), f"react:{key}")
                for key in (REACTIONS if may_react else ())
            ),
            undrawn=match is None and (table.among_strangers or not self._rules.picks_sides),
        )

    @cached_property
    def _seats(self) -> tuple[protocol.Place, ...]:
        table = self._table
        return tuple(
            protocol.Place(
                self._name(seat.player, number)
                if seat.person or seat.computer
                else self._free_seat(seat.hold),
                self._rules.side_of(number),
                "person" if seat.player else "computer" if seat.person or seat.computer else "free",
                seat.away and not seat.joining,
                table.match.cards_held[number] if table.match else 0,
            )
            for number, seat in enumerate(table.seats)
        )

    def _name(self, person: Person | None, seat: int) -> str:
        """Among strangers, a face with a badge is too little to tell a computer by."""
        name = self._text.plain_name(person, seat)
        return f"{names.COMPUTER} {name}" if self._table.among_strangers and not person else name

    def _free_seat(self, hold: HoldView | None) -> str:
        if hold is None:
            return self._words("free-seat")
        if hold.why is HeldFor.PARTNER:
            return self._words("app-held-partner")
        return self._words("app-held", name=self._text.plain_name(hold.person, 0))

    def _sides(self, seat: int | None) -> tuple[protocol.Side, ...]:
        rules, match, words = self._rules, self._table.match, self._words
        if rules.has_partners:
            ours = None if seat is None else rules.side_of(seat)
            keys = ("app-side-0", "app-side-1") if ours is None else ("us", "them")[:: 1 - 2 * ours]
            labels = short = tuple(map(words, keys))
        else:
            labels = tuple(words("you") if n == seat else p.name for n, p in enumerate(self._seats))
            short = names.abbreviated(labels, SHORT_NAME)
        marks, tricks = (match.score, match.tricks_won) if match else ((0,) * rules.sides,) * 2
        return tuple(map(protocol.Side, labels, short, marks, tricks))

    @cached_property
    def _game(self) -> protocol.Game | None:
        match = self._table.match
        if match is None:
            return None
        feat = match.phase is Phase.OVER and feat_of(self._rules, match.finished[-1])
        return protocol.Game(
            phase=match.phase,
            deal=match.deal_number,
            points=0 if self._table.series else self._rules.points,
            hakem=match.hakem,
            turn=self._table.turn,
            trump=match.trump,
            trump_name=call_name(match.trump, self._words) if match.trump else None,
            trick=self._text.trick(match.trick),
            last_trick=self._text.trick(match.last_trick) if match.last_trick else None,
            clock=self._countdown(),
            ace=self._ace(match.first_ace) if match.first_ace and not match.move_number else None,
            feat=self._words(f"app-feat-{feat}") if feat else None,
        )

    def _countdown(self) -> protocol.Countdown | None:
        clock, seconds = self._table.clock, self._table.options.turn_seconds
        if clock is None:
            return None
        if clock.running_since is None:
            return protocol.Countdown(seconds, None, seconds - clock.used)
        return protocol.Countdown(
            seconds, round(clock.running_since + seconds - clock.used, 1), None
        )

    def _rematch_note(self) -> tuple[str, ...]:
        if self._rematch is None:
            return ()
        text = PageText(self._rematch, self._words)
        waiting = [text.name_of(seat.person) for seat in self._rematch.seats if seat.person]
        return (self._words("app-rematch", names=self._words.joined(waiting)),) if waiting else ()

    def _ace(self, ace: FirstAce) -> protocol.AceDraw:
        name = self._text.name(ace.person, ace.seat)
        return protocol.AceDraw(
            ace.seat, ace.turned, self._words("first-ace", name=name), tuple(map(tuple, ace.cards))
        )

    def _hand(self, own: OwnCards) -> tuple[protocol.Held, ...]:
        match = self._table.match
        assert match
        # Where a revoke forfeits, any card may be played after a warning.
        any_card = own.moves and match.phase is Phase.PLAY and self._rules.revoke == "forfeit"
        playable = own.held if any_card else own.moves
        return _held(own.held, playable, match.trump)

    def _choices(self, own: OwnCards) -> tuple[protocol.Choice, ...]:
        assert self._table.match
        words, phase = self._words, self._table.match.phase
        return tuple(
            protocol.Choice(
                move,
                call_name(move, words) if move in self._rules.calls else words(f"button-{move}"),
            )
            for move in (own.moves if phase in (Phase.CALL, Phase.DRAW) else ())
        )

    def _warning(self, own: OwnCards) -> protocol.RevokeWarning | None:
        words, text = self._words, self._text.revoke_warning(own)
        if not (own.picked and text):
            return None
        cancel = protocol.Button(words("button-cancel"), ":".join(encode(PutBack())))
        return protocol.RevokeWarning(own.picked, text, words("button-revoke"), cancel)

    def _lobby_prompt(self, seat: int | None) -> str:
        table, words = self._table, self._words
        if table.among_strangers:
            return self._text.looking_for_players()
        if table.host and (seat is None or table.seats[seat].person != table.host):
            return words("lobby-guest", name=self._text.name_of(table.host))
        if table.holds and (table.expected or (seat is None and not table.has_room_for(None))):
            return self._text.held_seats()[0]
        return words("app-take-a-seat" if seat is None else "lobby-help")

    def _prompt(self, seat: int | None, own: OwnCards | None) -> str:
        table, words, match, turn = self._table, self._words, self._table.match, self._table.turn
        if table.status is Status.LOBBY:
            return self._lobby_prompt(seat)
        if match is None and any(table.starters):
            return words("app-sealed")
        if seat is not None and table.seats[seat].away and table.status.is_open:
            return self._text.away(seat, "app-away")
        if table.status is Status.PAUSED:
            return words(
                "paused-unreachable" if table.reason is Reason.UNREACHABLE else "app-paused"
            )
        if match is None or turn is None:
            return words("redealing") if match and match.phase is Phase.THROWN_IN else ""
        if own is None or turn != seat:
            key = "hand-waiting-call" if match.phase is Phase.CALL else "hand-waiting"
            return words(key, name=self._text.name(table.seats[turn].player, turn))
        task, values = self._text.task(own)
        return words(f"app-your-{task}", **values)
