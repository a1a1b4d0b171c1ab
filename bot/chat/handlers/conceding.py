"""/concede."""

from bot.chat.callbacks import Action, Callback
from bot.chat.handlers.request import Request
from bot.chat.handlers.taps import tapped_table
from bot.chat.handlers.toasts import Toast
from bot.chat.screens.screen import Screen
from bot.table import conceding
from bot.table.events import Stake
from bot.table.model import Outcome, Table
from bot.table.refusal import Refused
from bot.table.view import cost_of_conceding
from bot.wording.results import price_of


async def ask(request: Request, _: str) -> None:
    table, words = await request.own_table(), request.words
    side, scene = conceding.require_a_side(table, request.sender.id), request.scene(table)
    lines, stakes = [words("concede-ask", names=scene.side_names(side))], [Stake.MATCH]
    if cost := cost_of_conceding(scene.table, side):
        lines.append(price_of(cost, side, words))
        stakes.insert(0, Stake.HAND)
    rows = [
        [scene.button(f"button-concede-{s}", Action.CONCEDE, scene.match.deal_number, s, side)]
        for s in stakes
    ]
    lines.append(words("concede-match-costs"))
    if len(conceding.people_of(table, side)) > 1:
        lines.append(words("concede-together"))
    request.reply(("concede", table.id, side), Screen(words.lines(*lines), rows))


async def agree(request: Request, callback: Callback) -> Toast:
    table, person = await tapped_table(request, callback), request.sender.id
    deal, word, side = callback.number(1), callback.word(2), callback.number(3)
    if word not in tuple(Stake):
        raise Refused("unknown-button")

    def concede(table: Table) -> Outcome:
        if conceding.require_a_side(table, person) != side:
            raise Refused("other-sides-choice")
        return conceding.agree(table, person, Stake(word), deal, request.now)

    table = await request.change(table, concede)
    waiting = conceding.agreed(table, side, Stake(word))
    return Toast(request.words("concede-waiting" if waiting else "conceded"))


async def play_on(request: Request, callback: Callback) -> Toast:
    table = await tapped_table(request, callback)
    await request.change(table, lambda t: conceding.play_on(t, request.sender.id))
    return Toast(request.words("playing-on"))
