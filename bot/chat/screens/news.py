"""What has just happened at a table, and what is being put to the vote."""

from bot.chat.screens.scene import Scene, trump_name
from bot.game.hand import Phase
from bot.table.events import Stake
from bot.table.status import Status
from bot.table.view import cost_of_conceding
from bot.wording.results import price_of


def lines(scene: Scene) -> list[str]:
    """A hand tells its holder of their own doings in its own words, so those are left out."""
    told = scene.news(scene.viewer)
    for wish in scene.table.concessions:
        count, side = {"have": len(wish.agreed), "need": wish.need}, scene.deciders(wish.side)
        told.append(scene.words(f"vote-{wish.stake}", names=side, **count))
        if wish.stake is Stake.HAND and (cost := cost_of_conceding(scene.table, wish.side)):
            told.append(price_of(cost, wish.side, scene.words))
    return told


def of_the_deal(scene: Scene) -> list[str]:
    """Until the first trick is taken: how this hand began."""
    words, match = scene.words, scene.match
    if match.last_trick:
        return []
    told = []
    if match.hand_number == 1 and (ace := match.first_ace):
        told.append(words("first-ace", name=scene.name(ace.person, ace.seat)))
        if scene.rules.has_partners and scene.rules.partners == "aces":
            told.append(words("aces-partners"))
    if match.trump:
        caller = scene.name(match.caller, match.hakem)
        told.append(words("news-call", name=caller, trump=trump_name(match.trump, words)))
    if match.phase is Phase.THROWN_IN:
        told.append(words("redealing"))
    if match.phase is Phase.DRAW:
        told.append(words("draws-left", count=match.draws_left))
    return told


def pause_line(scene: Scene) -> list[str]:
    paused = scene.table.status is Status.PAUSED
    return [scene.words(f"paused-{scene.table.reason}")] if paused else []
