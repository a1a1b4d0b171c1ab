"""A hand's result, and the end of a match."""

from bot.chat.callbacks import Code
from bot.chat.screens import buttons, pictures, tricks
from bot.chat.screens.scene import SIDES, Scene
from bot.chat.screens.screen import Button, Screen
from bot.game.hand import Phase
from bot.table.status import Status
from bot.table.view import HandSummary
from bot.wording.coaching import luck
from bot.wording.results import of_a_single_deal, remarks


def result(scene: Scene, number: int, as_picture: bool) -> Screen:
    """What a hand's table becomes, and stays."""
    words = scene.words
    picture = pictures.result(scene, number) if as_picture else None
    if number > len(scene.results):
        stopped = scene.numbered(words("hand-stopped", number=number))
        said = scene.title(number, None) if scene.table.series else stopped
        return Screen(words.lines(said), (), picture)
    title = scene.title(number, scene.results[number - 1].trump)
    verdict, *rest = result_blocks(scene, number)
    return Screen(words.blocks([title, *verdict], *rest), [[review_button(scene, number)]], picture)


def review_button(scene: Scene, number: int) -> Button:
    return scene.button("button-review", Code.REVIEW, number)


def result_blocks(scene: Scene, number: int) -> list[list[str]]:
    words, rules, hand = scene.words, scene.rules, scene.results[number - 1]
    outcome, score = hand.result, scene.score_after(number)
    verdict = _remarks(scene, hand)
    for side, points in enumerate(outcome.points):
        if points and not scene.table.series:
            names = scene.side_names(side, hand.players)
            verdict.append(words("result-won", side=SIDES[side], names=names, points=points))
    verdict += scene.counts(score, hand.tricks, named=rules.sides > 2, people=hand.players)

    after = []
    last_hand = scene.table.status is Status.FINISHED and number == len(scene.results)
    if not (outcome.hakem_stays or last_hand):
        hakem = rules.seat_after(hand.hakem)
        after.append(words("result-new-hakem", name=scene.name(hand.players[hakem], hakem)))
    return [verdict, tricks.last(scene, hand.last_trick), after]


def ending_lines(scene: Scene) -> list[str]:
    words, result, sides = scene.words, scene.table.result, range(scene.rules.sides)
    assert result
    if scene.table.series:
        return of_a_single_deal(scene)
    if scene.table.reason:
        lines = [words(f"match-{scene.table.reason}")]
    else:
        lines = [words("match-won", names=scene.side_names(scene.winners[0]))]
    lines += [
        words("side-marks", side=SIDES[side], names=scene.side_names(side), count=marks)
        for side, marks in zip(sides, scene.match.score, strict=True)
    ]
    return [*lines, *scene.counts_for()]


def match_heading(scene: Scene) -> list[str]:
    """The number and date of a match that counts. A guest is not told its number."""
    result, words = scene.table.result, scene.words
    if result is None or not result.winners:
        return []
    date = words.date(result.ended_at, scene.zone)
    if result.match_number:
        return [words("match-title", number=result.match_number, date=date)]
    host = scene.table.host
    return [words("match-title-guest", name=scene.name_of(host), date=date)] if host else []


def ending(scene: Scene, as_picture: bool) -> Screen:
    words, lines = scene.words, ending_lines(scene)
    if scene.table.series:
        return Screen(words.lines(*lines), ways_on(scene))
    # Beside a table's number, a match's would be taken for one.
    numbered = scene.table.number
    heading = [scene.numbered(words("match-over"))] if numbered else match_heading(scene)
    if scene.winners and scene.match.phase is Phase.OVER:
        lines += _remarks(scene, scene.results[-1])
    picture = pictures.score_sheet(scene) if as_picture else None
    return Screen(words.blocks([*heading, *lines], luck(scene)), ways_on(scene), picture)


def ways_on(scene: Scene) -> buttons.Rows:
    readers = buttons.ONLOOKER, *buttons.players(scene)
    return buttons.rows(scene, buttons.in_sight_of(scene, *readers))


def _remarks(scene: Scene, hand: HandSummary) -> list[str]:
    return remarks(
        scene.rules, hand, lambda seat: scene.name(hand.players[seat], seat), scene.words
    )
