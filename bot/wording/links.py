"""Links into the private chat, which both frontends hand out."""

import re
from collections.abc import Sequence
from urllib.parse import quote, urlencode

from bot.cups.store import CODE
from bot.locales import Words

# What `/start` is given.
INVITES = "join-"  # Before the invitation.
PAIRS = "pair-"  # Before the code by which a friend joins the pool as one's partner.
CUP = "cup-"  # Before its code. After that comes a page, as in `cup-CODE-partner`.
TO_A_CUP = re.compile(f"{CUP}({CODE.pattern}.*)")
DAILY, PLAY_DAILY, LEARN, TIPS = "daily", "daily-play", "learn", "tips"
FEEDBACK, NICKNAME = "feedback", "nickname"


def private_link(bot: str, payload: str) -> str:
    return f"https://t.me/{bot}?start={payload}"


def invitation(bot: str, secret: str) -> str:
    return private_link(bot, INVITES + secret)


def to_a_cup(bot: str, code: str, route: Sequence[str] = ()) -> str:
    return private_link(bot, CUP + "-".join((code, *route)))


def to_ask_a_partner(bot: str, code: str, words: Words) -> str:
    return sharing(private_link(bot, PAIRS + code), words("pair-text"))


def to_share(link: str, words: Words) -> str:
    return sharing(link, words("invitation-text"))


def sharing(link: str, text: str) -> str:
    """It opens Telegram's list of chats to send the link to."""
    return f"https://t.me/share/url?{urlencode({'url': link, 'text': text}, quote_via=quote)}"
