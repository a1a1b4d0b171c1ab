"""Lines about how the hand began, and about a pause."""

from bot.chat.screens.scene import Scene
from bot.game.hand import Phase
from bot.table.status import Status


def of_the_deal(scene: Scene) -> list[str]:
    words, match, told = scene.words, scene.match, []
    if match.hand_number == 1 and match.phase is Phase.CALL and (ace := match.first_ace):
        told.append(words("first-ace", name=scene.name(ace.person, ace.seat)))
        if scene.rules.has_partners and scene.rules.partners == "aces":
            told.append(words("aces-partners"))
        if scene.table.options.hints and None not in scene.table.starters:
            told.append(words("lobby-unrated"))
    if match.phase is Phase.THROWN_IN:
        told.append(words("redealing"))
    if match.phase is Phase.DRAW:
        told.append(words("draws-left", count=match.draws_left))
    return told


def pause_line(scene: Scene) -> list[str]:
    paused = scene.table.status is Status.PAUSED
    why = "series" if scene.table.solitaire else scene.table.reason
    return [scene.words(f"paused-{why}")] if paused else []
