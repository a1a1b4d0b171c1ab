"""Lines that tell a trick. A card comes first, and always shares its line with its player."""

from bot.chat.screens.scene import Scene, card_face
from bot.game.hand import Phase
from bot.table.view import TrickView


def at_the_table(scene: Scene) -> list[str]:
    """Every seat in this trick's order of play, whether it has played or not."""
    words, match, lines = scene.words, scene.match, []
    for step in range(scene.rules.players):
        seat = scene.rules.seat_after(match.leader, step)
        sitter = scene.table.seats[seat]
        if step < len(match.trick.plays):
            play = match.trick.plays[step]
            sign, name = card_face(play.card, words), scene.name(play.person, seat)
            note = words("sign-winning") if seat == match.trick.best else ""
        elif seat == scene.turn:
            sign, name = words("sign-turn"), f"<b>{scene.names[seat]}</b>"
            note = "" if match.phase is Phase.PLAY else words(f"doing-{match.phase}")
        else:
            sign, name, note = "▫️", scene.names[seat], ""
        crown, away = "👑" * (seat == match.hakem), words("seat-away") * sitter.away
        lines.append(" ".join(filter(None, (sign, scene.side_sign(seat), name, crown, note, away))))
    return lines


def so_far(scene: Scene) -> list[str]:
    return _played(scene, scene.match.trick, scene.words("sign-winning"))


def last(scene: Scene, trick: TrickView | None) -> list[str]:
    if not (trick and trick.plays):
        return []
    heading = "last-trick-cut-short" if trick.best is None else "last-trick"
    return [scene.words(heading), *_played(scene, trick, scene.words("sign-took"))]


def last_in_brief(scene: Scene) -> list[str]:
    trick = scene.match.last_trick
    return [
        scene.words(
            "last-trick-brief",
            card=scene.card(play.card),
            name=scene.to_the_viewer(play.person, play.seat),
        )
        for play in (trick.plays if trick else ())
        if trick and play.seat == trick.best
    ]


def _played(scene: Scene, trick: TrickView, best_sign: str) -> list[str]:
    return [
        f"{scene.card(play.card)} {scene.to_the_viewer(play.person, play.seat)}"
        + f" {best_sign}" * (play.seat == trick.best)
        for play in trick.plays
    ]
