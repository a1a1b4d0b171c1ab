"""What has just happened at a table, and what is being put to the vote."""

from collections.abc import Sequence

from bot.chat.callbacks import Action, data
from bot.chat.screens.scene import Scene, trump_name
from bot.chat.screens.screen import Button
from bot.game.hand import Phase
from bot.table.events import Stake
from bot.table.status import Status
from bot.table.view import Concession, Motion, cost_of_conceding
from bot.wording import names
from bot.wording.results import price_of


def lines(scene: Scene) -> list[str]:
    """A hand tells its holder of their own doings in its own words, so those are left out."""
    told = [
        scene.words(f"news-{item.what}", name=scene.name_of(item.person))
        for item in scene.table.news
        if item.person != scene.viewer
    ]
    told += [motion_line(scene, motion) for motion in scene.table.motions]
    for wish in _concessions(scene):
        count, side = {"have": len(wish.agreed), "need": wish.need}, scene.side_names(wish.side)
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
    if match.hand_number == 1:
        ace = match.first_ace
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


def motion_line(scene: Scene, motion: Motion) -> str:
    count = {"have": motion.have, "need": motion.need}
    if motion.against is None:
        return scene.words("vote-end", **count)
    return scene.words("vote-replace", name=scene.name_of(motion.against), **count)


def vote_buttons(scene: Scene) -> list[Sequence[Button]]:
    rows: list[Sequence[Button]] = [[agree_button(scene, each)] for each in scene.table.motions]
    own = scene.table.own
    for wish in _concessions(scene):
        if own is None or scene.rules.side_of(own.seat) == wish.side:
            rows.append(_concession_buttons(scene, wish))
    return rows


def _concession_buttons(scene: Scene, wish: Concession) -> list[Button]:
    play_on = scene.button("button-play-on", Action.PLAY_ON)
    if scene.viewer and scene.viewer.id in wish.agreed:
        return [play_on]
    asked = scene.match.deal_number, wish.stake, wish.side
    return [scene.button(f"button-agree-{wish.stake}", Action.CONCEDE, *asked), play_on]


def _concessions(scene: Scene) -> Sequence[Concession]:
    return scene.table.match.concessions if scene.table.match else ()


def agree_button(scene: Scene, motion: Motion) -> Button:
    if motion.against is None:
        return scene.button("button-agree-end", Action.END)
    name = names.isolated(scene.plain_name_of(motion.against), scene.words)
    label = scene.words("button-agree-replace", name=name)
    return Button(label, data(Action.REPLACE, scene.table.id, motion.against.id))
