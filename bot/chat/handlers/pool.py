"""Play now, its pages, and /nickname."""

from dataclasses import replace

from bot.chat.callbacks import Callback
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides
from bot.chat.screens import pool as screens
from bot.chat.screens.screen import Screen
from bot.chat.sync.display import Display, HandPlace
from bot.table.people import Actor
from bot.table.refusal import Refused
from bot.wording import links, names
from bot.wording import pool as pages
from bot.wording.menu import DO, Route

BACK_TO_A_FIRST_NAME = "-"


async def tap(request: Request, callback: Callback) -> Toast:
    if not request.chat.private:
        raise Refused("unknown-button")
    pool, at, words = request.services.pool, callback.arguments, request.words
    if at == pages.JOIN:
        await _join(request)
        return Toast(words("pool-joined"))
    if at == pages.NICKNAME:
        await nickname(request, "")
    elif at == pages.PAIR:
        code = await pool.players.pair_code((await _introduced(request)).named.id)
        share = links.to_ask_a_partner(request.services.api.username, code, words)
        request.change_menu(screens.as_a_pair(share, words))
    else:
        at = await pages.do(pool, request.sender.person, at[1:]) if at[:1] == (DO,) else at
        request.change_menu(await page(request, at))
    return Toast()


async def page(request: Request, at: Route) -> Screen:
    menu = await pages.page(request.services.pool, await request.actor(), at, request.words)
    return screens.page(menu, request.words)


async def join_as_a_partner(request: Request, code: str) -> None:
    services = request.services
    asker = await services.pool.players.behind_pair_code(code)
    if asker == request.sender.id:
        raise Refused("own-pair-link")
    [account] = await services.directory.accounts_of([asker])
    await _join(request, Actor(account.person, user=account.telegram_id))


async def nickname(request: Request, text: str) -> None:
    request.require_private()
    request.services.pool.require_on()
    if await request.services.pool.table_of(request.sender.id):  # It would be a way to talk.
        raise Refused("nickname-later")
    words, wished = request.words, " ".join(text.split())
    if not wished:
        request.ask_for_text(nickname, guides.say("nickname-ask", words, most=names.LONGEST_NAME))
        return
    if len(wished) > names.LONGEST_NAME:
        raise Refused("too-long", most=names.LONGEST_NAME, length=len(wished))
    if not (name := names.clean(wished)) or names.for_strangers(name) != name:
        raise Refused("bad-nickname")
    chosen = None if name == BACK_TO_A_FIRST_NAME else name
    await request.services.directory.save_account(replace(request.sender, nickname=chosen))
    said = (
        words("known-as", name=names.marked_up(name, words)) if chosen else words("known-by-name")
    )
    request.reply("nickname", Screen(words.lines(said)))


async def _join(request: Request, *partner: Actor) -> None:
    pool, topic = request.services.pool, request.message.thread.topic
    actor = await _introduced(request)
    person, own = actor.named.id, await pool.table_of(actor.named.id)
    if own is None:
        request.give_way_to_groups()
    table = own or await pool.join(actor, *partner)

    def here(shown: Display) -> Display:
        shown = shown.with_private_topic(person, topic)
        return shown.with_fresh_hand(person, HandPlace.PRIVATE) if own else shown

    if own or topic:
        await request.arrange(table, here)


async def _introduced(request: Request) -> Actor:
    pool, directory = request.services.pool, request.services.directory
    first_name = names.for_strangers(request.first_name)
    request.account = await directory.introduce(request.sender, first_name, pool)
    return await request.actor()
