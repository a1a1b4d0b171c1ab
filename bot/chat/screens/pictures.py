"""Describes the pictures that go with the table and the end of a match."""

from collections.abc import Sequence

from bot.chat.screens.scene import Scene
from bot.game.cards import NO_TRUMP_ORDERS, Card, Trump, winning_index
from bot.pictures.specs import Name, ScoreSheet, SeatSpot, SheetRow, TablePicture


def table(scene: Scene) -> TablePicture:
    view = scene.view
    leader, cards, note = view.leader, view.trick, ""
    if view.tricks and not view.trick:
        leader, cards = view.tricks[-1].leader, view.tricks[-1].cards
        note = scene.words("picture-last")
    seats = _seats(scene, view.hakem, scene.turn, leader, cards, view.trump)
    return _picture(scene, view.number, view.trump, seats, note, view.tricks_won, view.score)


def result(scene: Scene, number: int) -> TablePicture:
    if number > len(scene.results):
        return table(scene)
    hand = scene.results[number - 1]
    seats = _seats(scene, hand.hakem, None, hand.last_leader, hand.last_cards, hand.trump)
    note = scene.words("picture-last")
    return _picture(scene, number, hand.trump, seats, note, hand.tricks, scene.score_after(number))


def score_sheet(scene: Scene) -> ScoreSheet:
    words, rules = scene.words, scene.rules
    rows = tuple(
        SheetRow(
            tuple(_name(scene, seat) for seat in range(side, rules.players, rules.sides)),
            marks,
            words.number(marks),
            won=side == scene.view.winner,
        )
        for side, marks in enumerate(scene.view.score)
    )
    return ScoreSheet(words.rtl, words("picture-sheet", points=rules.points), rows)


def _name(scene: Scene, seat: int) -> Name:
    return Name(scene.plain_names[seat], scene.words("unnamed", number=seat + 1))


def _seats(
    scene: Scene,
    hakem: int,
    turn: int | None,
    leader: int,
    cards: Sequence[Card],
    trump: Trump | None,
) -> tuple[SeatSpot, ...]:
    rules = scene.rules
    played = {rules.seat_after(leader, step): card for step, card in enumerate(cards)}
    best = rules.seat_after(leader, winning_index(cards, trump)) if cards else None
    return tuple(
        SeatSpot(_name(scene, n), rules.side_of(n), played.get(n), n == hakem, n == turn, n == best)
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
