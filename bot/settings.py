"""The operator's settings, from the environment or `.env`."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any, Literal, get_args
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationError,
    create_model,
)
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from bot.addresses import BadAddress, checked_url, is_host, is_loopback
from bot.env_file import read_env_file
from bot.errors import SetupError

_On = Literal["on", "true", "yes", "1"]
_Off = Literal["off", "false", "no", "0"]
_LogLevel = Literal["DEBUG", "INFO", "WARNING", "ERROR"]

# A longer value may be a secret in the wrong place, or two lines run together.
_LONGEST_QUOTED = 6
# Past these a budget overflows, or a turn's length cannot be put into words.
_HIGHEST_RATE, _MOST_SECONDS = 1e300, 1e20
_SHORTEST_TURN = 0.01  # A timer may be out by this much.


def _rule(accepts: object, fix: str) -> dict[str, object]:
    """A field's metadata: the type pydantic checks its text against, and a refusal's advice."""
    return {"accepts": accepts, "fix": fix}


def _number(least: float, most: float, *, or_off: bool = False) -> dict[str, object]:
    def read(text: str) -> float:
        if or_off and text.lower() == "off":
            return 0
        # Python's float reads Persian digits, and pydantic's does not.
        number = float(text.replace("٫", "."))
        if not (least <= number <= most or (or_off and number == 0)):
            raise ValueError("out of range")
        return number

    fix = f"use a number from {least:g} to {most:g}, as in 1.5"
    return _rule(Annotated[float, BeforeValidator(read)], f"{fix}, or off" if or_off else fix)


def _port_digits(text: str) -> int:
    if not text.isdecimal() or len(text) > 5:
        raise ValueError("not up to five digits")
    return int(text)


def _api_url(text: str) -> str:
    url = checked_url(text, ("https", "http"), called=True)
    if "#" in url:
        raise BadAddress("has a #, which would cut every call short: remove it and what follows")
    return url.rstrip("/")


def _proxy_url(text: str) -> str:
    return checked_url(text, ("http", "socks5", "socks5h", "socks4"), called=True)


def _webhook_url(text: str) -> str:
    return checked_url(text, ("https", "http"), called=False)


def _web_app_url(text: str) -> str:
    url = checked_url(text, ("https", "http"), called=False)
    parts = urlsplit(url)
    if parts.scheme == "http" and not is_loopback(parts.hostname or ""):
        raise BadAddress("is not https, which Telegram requires: put an HTTPS proxy in front")
    if "@" in parts.netloc or re.search(r"[?#{}\s]", url):
        raise BadAddress("has a login, a ?, a # or a space: give only the host and any path")
    return url.rstrip("/") + "/"  # The page's addresses are relative to it.


def _address(check: Callable[[str], str]) -> dict[str, object]:
    return _rule(Annotated[str, AfterValidator(check)], "type it again")


def _encodable(text: str) -> str:
    text.encode()  # A byte that is not text reaches us from the environment as a surrogate.
    return text


def _zone(text: str) -> str:
    from bot.ratings import zones  # It is slow to load, and most commands have no need of it.

    if (zone := zones.find(text)) is None:
        raise ValueError("no such zone")
    return str(zone)


def _ids(text: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,،;\[\]\"']+", text)
    if not all(word.isdecimal() and 0 < int(word) < 2**62 for word in words):
        raise ValueError("not ids")
    return tuple(map(int, words))


_IDS = _rule(
    Annotated[tuple[int, ...], BeforeValidator(_ids)],
    "use people's Telegram ids, which are numbers and not usernames, as in 1234567,7654321",
)
_ZONE = _rule(
    Annotated[str, AfterValidator(_zone)], "name a zone, as in Asia/Tehran, Berlin or UTC+3:30"
)
_SECRET = _rule(Annotated[str, AfterValidator(_encodable)], "copy it again")
_RATE = _number(1, _HIGHEST_RATE)
_PORT = _rule(
    Annotated[int, Field(ge=1, le=65535), BeforeValidator(_port_digits)],
    "use a port from 1 to 65535",
)
# Pydantic's bool would also take y, n, t and f.
_SWITCH = _rule(
    Annotated[
        Literal[_On, _Off],
        BeforeValidator(str.lower),
        AfterValidator(lambda word: word in get_args(_On)),
    ],
    "use on or off",
)
_LOG_LEVEL = _rule(
    Annotated[_LogLevel, BeforeValidator(str.upper)], f"use one of {', '.join(get_args(_LogLevel))}"
)


@dataclass(frozen=True, slots=True)
class Settings:
    """`load` and `parse` check text against each field's rule. The constructor checks nothing."""

    bot_token: str = field(default="", repr=False, metadata=_SECRET)
    database_url: str = field(default="sqlite:///hokm.db", repr=False)
    telegram_api_url: str = field(default="https://api.telegram.org", metadata=_address(_api_url))
    group_messages_per_minute: float = field(default=20, metadata=_RATE)
    private_messages_per_minute: float = field(default=60, metadata=_RATE)
    messages_per_second: float = field(default=30, metadata=_RATE)
    pause_seconds: float = field(default=1, metadata=_number(0, _MOST_SECONDS))
    turn_seconds: float = field(
        default=60, metadata=_number(_SHORTEST_TURN, _MOST_SECONDS, or_off=True)
    )
    hands_in_group: bool = field(default=True, metadata=_SWITCH)
    proxy_url: str | None = field(default=None, repr=False, metadata=_address(_proxy_url))
    webhook_url: str | None = field(default=None, metadata=_address(_webhook_url))
    webhook_secret: str | None = field(default=None, repr=False, metadata=_SECRET)
    host: str = "0.0.0.0"
    port: int = field(default=8080, metadata=_PORT)
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = field(default=None, metadata=_PORT)
    log_level: str = field(default="INFO", metadata=_LOG_LEVEL)
    web_app_url: str | None = field(default=None, metadata=_address(_web_app_url))
    daily_timezone: str = field(default="Asia/Tehran", metadata=_ZONE)
    play_now: bool = field(default=True, metadata=_SWITCH)
    owner_ids: tuple[int, ...] = field(default=(), metadata=_IDS)

    @classmethod
    def load(cls) -> "Settings":
        """The environment wins over `.env`. An empty value is as good as none."""
        sources = (read_env_file(Path(".env")), os.environ)
        return cls.parse({k: v for source in sources for k, v in source.items() if v.strip()})

    @classmethod
    def parse(cls, values: Mapping[str, str]) -> "Settings":
        # Docker's --env-file, unlike .env, leaves the quotes on.
        texts = {name: values.get(name, "").strip().strip("\"'").strip() for name in _FIELDS}
        given: dict[str, Any] = {name: text for name, text in texts.items() if text}
        try:
            checked = _Checked(**given)
        except ValidationError as error:
            refusal = _refusal(error, given)
        else:
            settings = cls(**{name.lower(): getattr(checked, name) for name in given})
            settings._check_hosts()
            return settings
        # Raised out here so that pydantic's error, which holds the value, is not attached.
        raise SetupError(refusal)

    def _check_hosts(self) -> None:
        """Only those in use: shells and hosting services set HOST for their own ends."""
        for name, host, in_use in (
            ("HOST", self.host, self.webhook_url or self.web_app_url),
            ("METRICS_HOST", self.metrics_host, self.metrics_port),
        ):
            if in_use and host != "*" and not is_host(host):
                raise SetupError(
                    f"{name} is not a host: use a name or an IP address, with no port or brackets."
                )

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


def _refusal(error: ValidationError, given: Mapping[str, str]) -> str:
    first = error.errors()[0]
    name = str(first["loc"][0])
    if isinstance(fault := first.get("ctx", {}).get("error"), BadAddress):
        return f"{name} {fault}."
    setting, text = _FIELDS[name], given[name]
    quotable = setting.repr and len(text) <= _LONGEST_QUOTED
    return f"{name} is {repr(text) if quotable else 'not valid'}: {setting.metadata['fix']}."


class _GivenOnly(BaseSettings):
    """Takes only its arguments, so that the environment cannot leak into `Settings.parse`."""

    model_config = SettingsConfigDict(
        case_sensitive=True, hide_input_in_errors=True, validate_default=False
    )

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return (init_settings,)


# Programs rely on Settings being a dataclass, so pydantic's model is derived from its fields.
_FIELDS = {setting.name.upper(): setting for setting in fields(Settings)}
_DEFINITIONS: dict[str, Any] = {
    name: (setting.metadata.get("accepts", str), Field(setting.default, repr=setting.repr))
    for name, setting in _FIELDS.items()
}
_Checked = create_model("_Checked", __base__=_GivenOnly, **_DEFINITIONS)
