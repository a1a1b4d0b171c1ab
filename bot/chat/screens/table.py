"""The public table, a hand's result, and the end of a match."""

from collections.abc import Sequence

from bot.chat.callbacks import Action
from bot.chat.screens import pictures
from bot.chat.screens.scene import SIDES, Scene, card_face, card_faces, private_link, trump_sign
from bot.chat.screens.screen import Button, Screen
from bot.directory import TelegramId
from bot.game.cards import NO_TRUMP_ORDERS
from bot.game.hand import Phase
from bot.tables.result import Ending
from bot.tables.status import Status


def table(scene: Scene, bot: str, as_picture: bool, in_private: bool) -> Screen:
    words, match = scene.words, scene.match
    counts = [
        words.side_by_side(
            f"{SIDES[side]} {words('marks', count=marks)}", words("tricks", count=tricks)
        )
        for side, (marks, tricks) in enumerate(zip(match.score, match.tricks_won, strict=True))
    ]
    seats = [seat_line(scene, seat) for seat in range(scene.rules.players)]
    if as_picture:
        counts, seats = [], [] if scene.turn is None else [seats[scene.turn]]
    notes = [*_opening(scene), *last_trick(scene), *pause_line(scene)]
    notes += scene.unreached("table-unreached")
    title = _title(scene, match.hand_number, match.trump)
    blocks = [[title, *order_line(scene), *counts], seats, notes]
    text = words.lines("\n\n".join("\n".join(block) for block in blocks if block))

    rows: list[Sequence[Button]] = []
    if not in_private:
        private = Button(words("button-in-private"), url=private_link(bot, scene.table.code))
        rows.append([scene.button("button-my-cards", Action.MY_CARDS), private])
        if any(seat.computer for seat in scene.table.seats):
            rows.append([scene.button("button-take-seat", Action.JOIN)])
        if scene.table.status is Status.PAUSED:
            rows.append([scene.button("button-resume", Action.RESUME)])
    return Screen(text, rows, pictures.table(scene) if as_picture else None)


def seat_line(scene: Scene, seat: int) -> str:
    words, match, sitter = scene.words, scene.match, scene.table.seats[seat]
    parts = [scene.side_sign(seat), *["👑"] * (seat == match.hakem), *["🤖"] * sitter.computer]
    parts.append(scene.names[seat])
    if card := next((play.card for play in match.trick.plays if play.seat == seat), None):
        parts.append(" " + card_face(card, words))
        if seat == match.trick.best:
            parts.append(words("seat-winning"))
    elif seat == scene.turn:
        parts += [" ⏰" if scene.table.nudged else " ⏳", words(f"doing-{match.phase}")]
    if sitter.away:
        parts.append(words("seat-away"))
    return " ".join(parts)


def last_trick(scene: Scene) -> list[str]:
    trick = scene.match.last_trick
    if trick is None or trick.best is None:
        return []
    taken = scene.words("last-trick", name=scene.names[trick.best])
    return [taken, card_faces((play.card for play in trick.plays), scene.words)]


def order_line(scene: Scene) -> list[str]:
    trump = scene.match.trump
    return [scene.words(f"order-{trump}")] if trump in NO_TRUMP_ORDERS else []


def pause_line(scene: Scene) -> list[str]:
    paused = scene.table.status is Status.PAUSED
    return [scene.words(f"paused-{scene.table.reason}")] if paused else []


def result(scene: Scene, number: int, as_picture: bool) -> Screen:
    """What a hand's table becomes, and stays."""
    words = scene.words
    picture = pictures.result(scene, number) if as_picture else None
    if number > len(scene.results):
        return Screen(words.lines(words("hand-stopped", number=number)), (), picture)
    title = _title(scene, number, scene.results[number - 1].trump)
    return Screen(words.lines(title, *result_lines(scene, number)), (), picture)


def result_lines(scene: Scene, number: int) -> list[str]:
    words, rules, hand = scene.words, scene.rules, scene.results[number - 1]
    outcome = hand.result
    lines = []
    if outcome.revoker is not None:
        lines.append(words("result-revoke", name=scene.names[outcome.revoker]))
    elif outcome.winner is not None and hand.tricks[outcome.winner] == 5:
        lines.append(words("result-tie-cancels"))
    if outcome.bam:
        lines.append(words("result-bam"))
    elif outcome.kot:
        by_hakem = outcome.winner == rules.side_of(hand.hakem)
        lines.append(words("result-kot" if by_hakem else "result-hakem-kot"))
    for side, points in enumerate(outcome.points):
        if points:
            names, tricks = scene.side_names(side), scene.versus(hand.tricks, side)
            lines.append(
                words("result-won", side=SIDES[side], names=names, tricks=tricks, points=points)
            )
    last_cards = [play.card for play in hand.last_trick.plays]
    lines.append(words("last-cards", cards=card_faces(last_cards, words)))
    lines.append(words("result-score", score=scene.by_side(scene.score_after(number))))
    last_hand = scene.table.status is Status.FINISHED and number == len(scene.results)
    if not (outcome.hakem_stays or last_hand):
        lines.append(words("result-new-hakem", name=scene.names[rules.seat_after(hand.hakem)]))
    return lines


def ending_lines(scene: Scene) -> list[str]:
    words, match = scene.words, scene.match
    score = words("result-score", score=scene.by_side(match.score))
    if scene.table.status is Status.FINISHED:
        return [words("match-won", names=scene.side_names(scene.winners[0])), score]
    lines = [words(f"match-{scene.table.reason}"), score]
    if scene.table.result and scene.table.result.ending is Ending.WALKED_OUT:
        [losers] = set(range(scene.rules.sides)) - set(scene.winners)
        lines.append(words("match-walked", names=scene.side_names(losers)))
    return lines


def ending(scene: Scene, as_picture: bool) -> Screen:
    rematch = scene.button("button-rematch", Action.REMATCH, style="primary")
    picture = pictures.score_sheet(scene) if as_picture else None
    return Screen(scene.words.lines(*ending_lines(scene)), [[rematch]], picture)


def nudge(scene: Scene, seat: int, user: TelegramId | None) -> Screen:
    """In a group, `user` is whom to mention."""
    name, rows = scene.names[seat], []
    if user:
        name = f'<a href="tg://user?id={user}">{name}</a>'  # A mention is what notifies.
        rows = [[scene.button("button-my-cards", Action.MY_CARDS)]]
    return Screen(scene.words.lines(scene.words("nudge", name=name)), rows)


def _title(scene: Scene, number: int, trump: str | None) -> str:
    words, points = scene.words, scene.rules.points
    if trump is None:
        return words("table-title-calling", number=number, points=points)
    return words("table-title", number=number, trump=trump_sign(trump, words), points=points)


def _opening(scene: Scene) -> list[str]:
    words, match, ace = scene.words, scene.match, scene.match.first_ace
    lines = []
    if match.hand_number == 1 and not match.last_trick:
        lines.append(words("first-ace", turned=ace.turned, name=scene.names[ace.seat]))
        if scene.rules.has_partners and scene.rules.partners == "aces":
            lines.append(words("aces-partners"))
    if match.phase is Phase.THROWN_IN:
        lines.append(words("redealing"))
    if match.phase is Phase.DRAW:
        lines.append(words("draws-left", count=match.draws_left))
    return lines
