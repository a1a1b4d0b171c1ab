"""What to tell the operator about a failed call that concerns no one chat."""

import os
import re

from bot.chat.telegram.api import ApiError, CertificateError
from bot.chat.telegram.failures import Failure
from bot.server import proxy
from bot.settings import Settings

TOKEN_REJECTED = "Telegram rejected BOT_TOKEN: copy it again from @BotFather."
_ENDS_IN_BOT = re.compile(r"/bot(\d+(:|%3A)[^/]*|[<{]token[>}])?/*$", re.IGNORECASE)


def describe(method: str, error: ApiError, settings: Settings) -> str:
    url = settings.telegram_api_url
    host, _, path = url.partition("://")[2].rpartition("@")[2].partition("/")
    host = re.split("[?#]", host)[0]
    # It is not cut off for them, because a relay may really live at /bot.
    doubled = _ENDS_IN_BOT.search(f"/{path}")
    if error.failure is Failure.BAD_TOKEN:
        if doubled:
            return "TELEGRAM_API_URL must stop before /bot, which the bot adds itself."
        if error.code == 404 and path:
            return f"The Bot API at {host} answers 404: check TELEGRAM_API_URL, then BOT_TOKEN."
        return TOKEN_REJECTED
    if error.failure is Failure.SECOND_COPY and method == "getUpdates":
        return "Another copy of the bot, or a webhook, is using this token: stop it."
    if error.failure is Failure.FLOOD:
        return f"Telegram holds {method} for {error.retry_after:.0f} s."
    if error.failure is Failure.REFUSED and method == "setWebhook":
        return f"Telegram refused setWebhook ({error}): check WEBHOOK_URL."
    if not error.passing:
        return f"Telegram refused {method} ({error})."
    route = proxy.chosen(settings)
    if isinstance(error, CertificateError):
        fix = "check this machine's date, or name the authority's file in SSL_CERT_FILE"
        if (named := os.environ.get("SSL_CERT_FILE")) and not os.access(named, os.R_OK):
            fix = "SSL_CERT_FILE names a file that cannot be read"
    elif doubled and error.failure is Failure.UNCERTAIN:
        fix = "TELEGRAM_API_URL should stop before /bot, which the bot adds itself"
    else:
        fix = f"check the network, TELEGRAM_API_URL and {route.setting or 'PROXY_URL'}"
    return f"Cannot reach the Bot API at {host} ({error}): {fix}."
