"""/history: recent matches, a match's hands, and a finished hand trick by trick."""

from collections.abc import Sequence

from bot.chat.callbacks import Action, data
from bot.chat.screens.scene import Scene, card_face, card_faces, trump_sign
from bot.chat.screens.score import score_lines
from bot.chat.screens.screen import Button, Screen, in_rows
from bot.game.cards import in_order, without
from bot.game.hand import Hand
from bot.game.record import starting_cards
from bot.locales import Words


def recent(scenes: Sequence[Scene], words: Words) -> Screen:
    if not scenes:
        return Screen(words.lines(words("no-results")))
    lines, buttons = [words("history-title")], []
    for scene in scenes:
        number, label = scene.table.booked, words("history-in-play")
        if number:
            side = min(scene.winners)
            score = scene.versus(scene.view.score, side)
            names = "🏆 " + scene.side_names(side)
            lines.append(words("history-line", number=number, names=names, score=score))
            label = words("button-match", number=number)
        buttons.append(Button(label, data(Action.HISTORY, scene.table.id)))
    return Screen(words.lines(*lines), in_rows(buttons, 3))


def hands(scene: Scene) -> Screen:
    words = scene.words
    buttons = [
        Button(words.number(number), data(Action.HISTORY, scene.table.id, number, 0))
        for number in range(1, len(scene.results) + 1)
    ]
    rows = [*in_rows(buttons, 6), [Button(words("button-back"), data(Action.HISTORY, 0))]]
    return Screen(words.lines(*score_lines(scene), "", words("history-pick")), rows)


def trick(scene: Scene, hand: Hand, number: int, step: int) -> Screen:
    """Step 0 is the deal. Each later step shows a trick and the cards left after it."""
    words, rules = scene.words, scene.rules
    rounds = [(each.leader, each.cards, each.winner) for each in hand.tricks]
    rounds += [(hand.leader, hand.trick, -1)] * bool(hand.trick)
    step = min(step, len(rounds))
    held = starting_cards(hand)
    for leader, cards, _ in rounds[:step]:
        for place, card in enumerate(cards):
            seat = rules.seat_after(leader, place)
            held[seat] = without(held[seat], [card])

    trump = trump_sign(hand.trump, words)
    leader, cards, winner = rounds[step - 1] if step else (hand.hakem, (), -1)
    if step:
        lines = [words("history-trick", number=number, trump=trump, trick=step, tricks=len(rounds))]
    else:
        lines = [words("history-deal", number=number, trump=trump)]
    for place in range(rules.players):
        seat = rules.seat_after(leader, place)
        parts = [scene.side_sign(seat), *["👑"] * (seat == hand.hakem), scene.names[seat]]
        if place < len(cards):
            parts += [f" <b>{card_face(cards[place], words)}</b>", *["✅"] * (seat == winner)]
        lines += ["", " ".join(parts), card_faces(in_order(held[seat], hand.trump), words)]

    steps = [("button-previous", step - 1), ("button-next", step + 1)]
    row = [scene.button(k, Action.HISTORY, number, to) for k, to in steps if 0 <= to <= len(rounds)]
    rows = [row[::-1] if words.rtl else row, [scene.button("button-back", Action.HISTORY)]]
    return Screen(words.lines(*lines).rstrip(), rows)
