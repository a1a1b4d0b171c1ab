"""Lines that tell a trick. A card comes first, and always shares its line with its player."""

from bot.chat.screens.scene import Scene, card_face
from bot.game.hand import Phase
from bot.table.view import Play, TrickView

CUT, TOOK = "✂", "✓"


def at_the_table(scene: Scene) -> list[str]:
    """Every seat in this trick's order of play, whether it has played or not."""
    words, match, lines = scene.words, scene.match, []
    for step in range(scene.rules.players):
        seat = scene.rules.seat_after(match.leader, step)
        sitter, play = scene.table.seats[seat], None
        if step < len(match.trick.plays):
            play = match.trick.plays[step]
            parts = [card_face(play.card, words)]
        elif seat == scene.turn:
            parts = ["⏰" if scene.table.nudged else "⏳"]
        else:
            parts = ["▫️"]
        person = play.person if play else sitter.person
        name = scene.name(person, seat)
        parts += [scene.side_sign(seat), name if person else f"🤖 {name}"]
        if seat == match.hakem:
            parts.append("👑")
        if play:
            parts += _marks(play, match.trick, words("sign-winning"))
        elif seat == scene.turn and match.phase is not Phase.PLAY:
            parts.append(words(f"doing-{match.phase}"))
        if sitter.away:
            parts.append(words("seat-away"))
        lines.append(" ".join(parts))
    return lines


def so_far(scene: Scene) -> list[str]:
    return _played(scene, scene.match.trick, scene.words("sign-winning"))


def last(scene: Scene, trick: TrickView | None) -> list[str]:
    return (
        [scene.words("last-trick"), *_played(scene, trick, TOOK)] if trick and trick.plays else []
    )


def _played(scene: Scene, trick: TrickView, best_sign: str) -> list[str]:
    return [
        " ".join(
            [
                card_face(play.card, scene.words),
                scene.to_the_viewer(play.person, play.seat),
                *_marks(play, trick, best_sign),
            ]
        )
        for play in trick.plays
    ]


def _marks(play: Play, trick: TrickView, best_sign: str) -> list[str]:
    marks = [CUT] if play.cut else []
    return [*marks, best_sign] if play.seat == trick.best else marks
