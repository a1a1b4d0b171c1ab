"""Logging that cannot show the token, and keeps each event's message on its own line."""

import logging
from urllib.parse import quote

from bot.settings import Settings


class _Formatter(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secrets = [form for secret in secrets for form in (secret, quote(secret))]

    def formatMessage(self, record: logging.LogRecord) -> str:
        return " ".join(super().formatMessage(record).splitlines())

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "<secret>")
        return text


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(
        _Formatter([s for s in (settings.bot_token, settings.webhook_secret) if s])
    )
    # The libraries stay at WARNING whatever is asked: their debug lines quote whole messages.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(settings.log_level)
