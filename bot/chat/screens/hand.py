"""One player's hand. It speaks to its holder, is enough to play from, and ends with what to do."""

from bot.chat.screens import buttons, hand_keys, news, questions, results, tricks
from bot.chat.screens.scene import SIDES, Scene, card_faces, trump_name
from bot.chat.screens.screen import Button, Screen
from bot.game.cards import in_order
from bot.game.hand import Phase
from bot.locales import Words
from bot.table.people import PersonId
from bot.wording import names
from bot.wording.options import house_line


def placeholder(words: Words, dealt: bool) -> Screen:
    """Holds no cards, because an old server would show it to the whole group."""
    return Screen(words.lines(words("hand-blank" if dealt else "hand-coming")))


def heading(group: str, words: Words) -> str:
    """For a hand that is shown outside its table's group."""
    title = names.clean(group) or words("unnamed-group")
    return words("hand-of", group=names.marked_up(title, words))


def hand(
    scene: Scene,
    top: list[str],
    app: Button | None,
    *,
    beside_the_table: bool = False,
    confirming: bool = False,
) -> Screen:
    words, table = scene.words, scene.table
    if table.match is None:
        said = words("hand-coming") if table.status.is_open else scene.closed_lobby()
        rows = [[app]] if app and table.status.is_open else []
        return Screen(words.lines(*top, scene.numbered(said)), rows)
    if not table.status.is_open:
        return _ended(scene, top)

    in_sight = buttons.in_sight_of(scene, scene.viewer)
    question = questions.first(scene, in_sight)
    told = [*scene.news(scene.viewer), *scene.unreached("table-guest-unreached")]
    told += [words("gives-way")] * scene.gives_way
    told += [*question.lines, *_prompt(scene)]
    if scene.match.phase is Phase.OVER:
        verdict, *rest = results.result_blocks(scene, scene.match.hand_number)
        text = words.blocks(
            [*top, *map(scene.numbered, _how_it_went(scene)), *verdict], *rest, told
        )
    else:
        text = words.blocks(_so_far(scene, top, beside_the_table), [*tricks.so_far(scene), *told])
    others = (each for each in in_sight if not isinstance(each, questions.ANSWERS))
    pressing = [question.answers, *buttons.rows(scene, others)]
    return Screen(text, hand_keys.keyboard(scene, pressing, confirming, app))


def farewell(scene: Scene, person: PersonId | None) -> Screen:
    """What a hand becomes once its holder has no seat."""
    match, words = scene.table.match, scene.words
    put_out = match and any(each.id == person for each in match.put_out)
    return Screen(words.lines(scene.numbered(words("hand-put-out" if put_out else "hand-gone"))))


def _ended(scene: Scene, top: list[str]) -> Screen:
    """The table's own last word is in another chat, so this tells how the last hand went too."""
    number, blocks = scene.match.hand_number, [top]
    if number <= len(scene.results):
        verdict, trick, _ = results.result_blocks(scene, number)
        blocks = [[*top, scene.title(number, scene.match.trump), *verdict], trick]
    headline, *rest = results.ending_lines(scene)
    text = scene.words.blocks(*blocks, [scene.numbered(headline), *rest])
    review = [[results.review_button(scene, number)]] * bool(scene.table.series and scene.results)
    return Screen(text, [*review, *results.ways_on(scene)])


def _so_far(scene: Scene, top: list[str], beside_the_table: bool) -> list[str]:
    """All that came before this trick."""
    words, match = scene.words, scene.match
    title = scene.title(match.hand_number, match.trump)
    if top and not scene.table.series:
        trump = [words("hand-trump", trump=trump_name(match.trump, words))] if match.trump else []
        title = scene.numbered(words.side_by_side(*top, *trump))
    lines = [title, *scene.order_line(), *scene.counts(match.score, match.tricks_won, named=True)]
    if not match.last_trick:
        lines += _how_it_went(scene) if match.phase is Phase.CALL else []
        lines += [*news.of_the_deal(scene), *_who_is_who(scene)]
        return [*lines, *house_line(scene.table.options, words)]
    if scene.rules.players <= 4:
        return [*lines, *tricks.last(scene, match.last_trick)]
    # Two tricks of six cards are more than a small phone shows.
    if beside_the_table:
        return [*lines, *tricks.last_in_brief(scene)]
    return [*tricks.last(scene, match.last_trick), "", *lines]


def _who_is_who(scene: Scene) -> list[str]:
    """Until a whole trick has shown it."""
    words, rules, own = scene.words, scene.rules, scene.own.seat
    hakem = scene.table.seats[scene.match.hakem].player
    name = scene.to_the_viewer(hakem, scene.match.hakem)
    lines = [words("hand-hakem-is", name=name)] if scene.match.trump else []
    if rules.has_partners:
        side = rules.side_of(own)
        partners = [scene.names[n] for n in range(side, rules.players, rules.sides) if n != own]
        who = words.joined(partners)
        lines.append(words("hand-partner", side=SIDES[side], count=len(partners), names=who))
        lines.append(words("hand-against", side=SIDES[1 - side], names=scene.side_names(1 - side)))
    return lines


def _prompt(scene: Scene) -> list[str]:
    words, match, own = scene.words, scene.match, scene.own
    lines = [*scene.missed_turn(own.seat), *scene.last_draw(own)]
    if match.phase is Phase.CALL and own.held:
        lines.append(card_faces(in_order(own.held, None), words))
    if scene.table.seats[own.seat].away:
        lines.append(scene.away(own.seat, "hand-away"))
    elif scene.turn == own.seat:
        lines += [words("hand-hurry")] * scene.table.nudged
        lines.append(_your_turn(scene))
    elif scene.turn is not None:
        key = "hand-waiting-call" if match.phase is Phase.CALL else "hand-waiting"
        to_move = scene.table.seats[scene.turn].player
        lines.append(words(key, name=scene.to_the_viewer(to_move, scene.turn)))
    return lines + news.pause_line(scene)


def _how_it_went(scene: Scene) -> list[str]:
    """The latest finished hand, in a word."""
    if not scene.results:
        return []
    won = scene.results[-1].result.points[scene.rules.side_of(scene.own.seat)]
    return [scene.words("hand-won" if won else "hand-lost", number=len(scene.results))]


def _your_turn(scene: Scene) -> str:
    words, own = scene.words, scene.own
    if own.picked:
        return scene.revoke_warning(own) or words("hand-confirm", card=scene.card(own.picked))
    task, values = scene.task(own)
    return words(f"hand-your-{task}", **values)
