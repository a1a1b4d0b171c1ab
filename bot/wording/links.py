"""The link that seats a host's friends, which both frontends hand out."""

from urllib.parse import quote, urlencode

from bot.locales import Words

INVITES = "join-"  # Before the invitation, in the link to the private chat.


def invitation(bot: str, secret: str) -> str:
    return f"https://t.me/{bot}?start={INVITES}{secret}"


def to_share(link: str, words: Words) -> str:
    """It opens Telegram's list of chats to send the link to."""
    query = urlencode({"url": link, "text": words("invitation-text")}, quote_via=quote)
    return f"https://t.me/share/url?{query}"
