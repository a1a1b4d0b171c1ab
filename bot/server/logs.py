"""Logging that cannot show a secret, and keeps each event's message on its own line."""

import logging
from urllib.request import getproxies_environment

from bot.chat.telegram.redaction import hide, secrets_in
from bot.settings import Settings


class _Formatter(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secrets = secrets

    def formatMessage(self, record: logging.LogRecord) -> str:
        return " ".join(super().formatMessage(record).splitlines())

    def format(self, record: logging.LogRecord) -> str:
        return hide(super().format(record), self._secrets)


def secrets_of(settings: Settings) -> list[str]:
    proxies = [settings.proxy_url, *getproxies_environment().values()]
    found = secrets_in(
        settings.bot_token, settings.telegram_api_url, settings.webhook_url, *proxies
    )
    return [*found, settings.webhook_secret] if settings.webhook_secret else found


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(secrets_of(settings)))
    # The libraries stay at WARNING whatever is asked: their debug lines quote whole messages.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(settings.log_level)
