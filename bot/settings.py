"""The operator's settings, from the environment or `.env`."""

import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from bot.env_file import read_env_file
from bot.errors import SetupError

_SWITCH = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),
}
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")


@dataclass(frozen=True, slots=True)
class Settings:
    bot_token: str = field(default="", repr=False)
    database_url: str = field(default="sqlite:///hokm.db", repr=False)
    telegram_api_url: str = "https://api.telegram.org"
    group_messages_per_minute: float = 20
    private_messages_per_minute: float = 60
    messages_per_second: float = 30
    pause_seconds: float = 1
    turn_seconds: float = 60
    hands_in_group: bool = True
    proxy_url: str | None = field(default=None, repr=False)
    webhook_url: str | None = None
    webhook_secret: str | None = field(default=None, repr=False)
    host: str = "0.0.0.0"
    port: int = 8080
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    log_level: str = "INFO"

    @classmethod
    def load(cls) -> "Settings":
        """The environment wins over `.env`. An empty value is as good as none."""
        sources = (read_env_file(Path(".env")), os.environ)
        return cls.parse({k: v for source in sources for k, v in source.items() if v.strip()})

    @classmethod
    def parse(cls, values: Mapping[str, str]) -> "Settings":
        readers = {
            "BOT_TOKEN": _text,
            "DATABASE_URL": _text,
            "TELEGRAM_API_URL": lambda name, text: _url(name, text, "https", "http").rstrip("/"),
            "GROUP_MESSAGES_PER_MINUTE": _rate,
            "PRIVATE_MESSAGES_PER_MINUTE": _rate,
            "MESSAGES_PER_SECOND": _rate,
            "PAUSE_SECONDS": _number,
            "TURN_SECONDS": lambda name, text: 0 if text.lower() == "off" else _number(name, text),
            "HANDS_IN_GROUP": _switch,
            "PROXY_URL": lambda name, text: _url(name, text, "http", "socks5", "socks5h", "socks4"),
            "WEBHOOK_URL": lambda name, text: _url(name, text, "https", "http"),
            "WEBHOOK_SECRET": _text,
            "HOST": _text,
            "PORT": _port,
            "METRICS_HOST": _text,
            "METRICS_PORT": _port,
            "LOG_LEVEL": _log_level,
        }
        # Docker's --env-file, unlike .env, leaves the quotes on.
        texts = {name: values.get(name, "").strip().strip("\"'").strip() for name in readers}
        read = {name.lower(): readers[name](name, text) for name, text in texts.items() if text}
        return cls(**read)  # type: ignore[arg-type]

    def check_for_telegram(self) -> None:
        if not self.bot_token:
            raise SetupError(
                "BOT_TOKEN is not set: get a token from @BotFather and put it in the environment "
                "or in .env."
            )
        if not re.fullmatch(r"[\w:-]+", self.bot_token, re.ASCII):
            raise SetupError("BOT_TOKEN has characters that no token has: copy it again.")
        if self.webhook_url and not re.fullmatch(r"[\w-]{1,256}", self.webhook_secret or "", re.A):
            raise SetupError(
                "WEBHOOK_URL needs a WEBHOOK_SECRET: use up to 256 letters, digits, _ and -."
            )


def _text(name: str, text: str) -> str:
    return text


def _number(name: str, text: str, least: float = 0) -> float:
    try:
        value = float(text.replace("٫", "."))
    except ValueError:
        value = math.nan
    if not least <= value < math.inf:
        raise SetupError(f"{name} is {text[:12]!r}: use a number of {least:g} or more, as in 1.5.")
    return value


def _rate(name: str, text: str) -> float:
    return _number(name, text, least=1)


def _port(name: str, text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and 0 < int(text) < 65536):
        raise SetupError(f"{name} is {text[:12]!r}: use a port from 1 to 65535.")
    return int(text)


def _switch(name: str, text: str) -> bool:
    if text.lower() not in _SWITCH:
        raise SetupError(f"{name} is {text[:12]!r}: use on or off.")
    return _SWITCH[text.lower()]


def _log_level(name: str, text: str) -> str:
    if text.upper() not in _LOG_LEVELS:
        raise SetupError(f"{name} is {text[:12]!r}: use one of {', '.join(_LOG_LEVELS)}.")
    return text.upper()


def _url(name: str, text: str, *schemes: str) -> str:
    try:
        parts = urlsplit(text)
        if parts.scheme in schemes and parts.hostname and parts.port != 0:
            return text
    except ValueError:
        pass
    forms = " or ".join(f"{scheme}://" for scheme in schemes)
    raise SetupError(f"{name} is not an address: give a host after {forms}.")
