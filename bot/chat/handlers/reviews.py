"""Review: it opens in the asker's private chat, so that it costs the group nothing."""

import re
from collections.abc import Callable

from bot.chat.callbacks import Callback
from bot.chat.handlers.request import Request
from bot.chat.handlers.toasts import Toast
from bot.chat.screens import guides, review
from bot.chat.screens.screen import Screen
from bot.table.refusal import Refused
from bot.table.status import Status
from bot.table.viewing import past_hand
from bot.wording.coaching import Commentator, Remark
from bot.wording.links import private_link
from bot.wording.refusals import explain

LINK = re.compile(r"review-([0-9]{1,3})-(.+)")  # The hand's number, and the table's code.
UNANNOUNCED_SECONDS = 3  # A review that takes longer says that it is coming.


async def ask(request: Request, callback: Callback) -> Toast:
    table, number = await request.table_on_record(callback.number(0)), callback.number(1)
    if past_hand(table, number, request.chat_owner) is None:
        raise Refused("hand-in-play")
    if not request.chat.private:
        payload = f"review-{number}-{table.code}"
        return Toast(url=private_link(request.services.api.username, payload))
    await open_review(request, table.code, number)
    return Toast(request.words("review-coming"))


async def follow_link(request: Request, link: re.Match[str]) -> None:
    await open_review(request, link[2], int(link[1]))


async def turn_page(request: Request, callback: Callback) -> Toast:
    if not request.chat.private:
        raise Refused("unknown-button")
    code, number, step = callback.word(0), callback.number(1), callback.optional_number(2)
    await _show(request, code, number, step, request.change_menu)
    return Toast()


async def open_review(request: Request, code: str, number: int) -> None:
    subject = "review", code, number
    await _show(request, code, number, None, lambda screen: request.reply(subject, screen))


async def _show(
    request: Request, code: str, number: int, step: int | None, show: Callable[[Screen], None]
) -> None:
    """The chat's next update may be a turn at a live table, so it does not wait for the review."""
    services = request.services
    table = await services.tables.by_code(code)
    if table is None or not table.may_be_seen_by(request.chat_owner):
        raise Refused("no-review")
    hand = past_hand(table, number, request.chat_owner)
    if hand is None:
        raise Refused("hand-in-play")
    await request.speak_as(table)
    scene, words = request.scene(table), request.words
    playing = next(
        (each for each in await request.seated_at() if each.status is Status.PLAYING), None
    )

    async def once_made() -> None:
        notice = services.tables.clock.call_later(
            UNANNOUNCED_SECONDS, lambda: show(guides.say("review-coming", words))
        )
        try:
            made = await services.coach.review(table, number, request.sender.telegram_id)
            remarks = Commentator(scene, hand, request.sender.id).remarks(made)
        except Exception as error:
            remarks = [Remark([explain(error, words)])]
        finally:
            notice.cancel()
        if step is None:
            screen = review.verdict(scene, hand, remarks)
        else:
            screen = review.trick(scene, hand, step, remarks)
        if playing:
            cards_in = await services.delivery.hand_placed(playing.id, request.sender.id, within=0)
            here = request.is_home_to(playing) or cards_in == request.message.chat.id
            screen = review.while_playing(screen, scene, playing.id, here)
        show(screen)

    services.tasks.spawn(once_made())
