"""Describes the pictures that go with the table and the end of a match."""

from collections.abc import Sequence

from bot.chat.screens.scene import Scene
from bot.game.cards import NO_TRUMP_ORDERS, Trump
from bot.pictures.specs import Name, ScoreSheet, SeatSpot, SheetRow, TablePicture
from bot.table.people import Person
from bot.table.view import TrickView


def table(scene: Scene) -> TablePicture:
    match = scene.match
    trick, note = match.trick, ""
    if match.last_trick and not trick.plays:
        trick, note = match.last_trick, scene.words("picture-last")
    seats = _seats(
        scene, [seat.person for seat in scene.table.seats], match.hakem, scene.turn, trick
    )
    number = match.hand_number
    return _picture(scene, number, match.trump, seats, note, match.tricks_won, match.score)


def result(scene: Scene, number: int) -> TablePicture:
    if number > len(scene.results):
        return table(scene)
    hand = scene.results[number - 1]
    seats = _seats(scene, hand.players, hand.hakem, None, hand.last_trick)
    note = scene.words("picture-last")
    return _picture(scene, number, hand.trump, seats, note, hand.tricks, scene.score_after(number))


def score_sheet(scene: Scene) -> ScoreSheet:
    words, rules = scene.words, scene.rules
    rows = tuple(
        SheetRow(
            tuple(
                _name(scene, scene.table.seats[seat].person, seat)
                for seat in range(side, rules.players, rules.sides)
            ),
            0 if words.rtl else marks,  # Beside Persian digits a bar reads as a one.
            words.number(marks),
            won=side in scene.winners,
        )
        for side, marks in enumerate(scene.match.score)
    )
    return ScoreSheet(words.rtl, words("picture-sheet", points=rules.points), rows)


def _name(scene: Scene, person: Person | None, seat: int) -> Name:
    return Name(scene.plain_name(person, seat), scene.words("unnamed", number=seat + 1))


def _seats(
    scene: Scene, people: Sequence[Person | None], hakem: int, turn: int | None, trick: TrickView
) -> tuple[SeatSpot, ...]:
    rules, best = scene.rules, trick.best
    played = {play.seat: play.card for play in trick.plays}
    named = dict(enumerate(people)) | {play.seat: play.person for play in trick.plays}
    return tuple(
        SeatSpot(
            _name(scene, named[n], n),
            rules.side_of(n),
            played.get(n),
            n == hakem,
            n == turn,
            n == best,
        )
        for n in range(rules.players)
    )


def _picture(
    scene: Scene,
    number: int,
    trump: Trump | None,
    seats: tuple[SeatSpot, ...],
    note: str,
    tricks: Sequence[int],
    score: Sequence[int],
) -> TablePicture:
    words = scene.words
    return TablePicture(
        rtl=words.rtl,
        title=words("picture-hand", number=number, points=scene.rules.points),
        trump_label=words("picture-trump"),
        trump=words(f"call-{trump}") if trump in NO_TRUMP_ORDERS else trump,
        seats=seats,
        note=note,
        counts=(
            (words("picture-tricks"), tuple(map(words.number, tricks))),
            (words("picture-marks"), tuple(map(words.number, score))),
        ),
    )
