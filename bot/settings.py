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
    WrapValidator,
    create_model,
)
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from bot.env_file import read_env_file
from bot.errors import SetupError

_On = Literal["on", "true", "yes", "1"]
_Off = Literal["off", "false", "no", "0"]
_LogLevel = Literal["DEBUG", "INFO", "WARNING", "ERROR"]


def _rule(accepts: object, fix: str, cause: str = "is {start!r}") -> dict[str, object]:
    """A field's metadata: the type pydantic checks its text against, and what a refusal says."""
    return {"accepts": accepts, "refusal": f"{cause}: {fix}."}


def _number(least: int, *more: WrapValidator) -> dict[str, object]:
    # Python's float reads Persian digits, and pydantic's does not.
    digits = BeforeValidator(lambda text: float(text.replace("٫", ".")))
    return _rule(
        Annotated[float, Field(ge=least, allow_inf_nan=False), digits, *more],
        f"use a number of {least} or more, as in 1.5",
    )


def _off_is_zero(text: str, read_number: Callable[[str], float]) -> float:
    return 0 if text.lower() == "off" else read_number(text)


def _port_digits(text: str) -> int:
    if not text.isdecimal() or len(text) > 5:
        raise ValueError("not up to five digits")
    return int(text)


def _address(*schemes: str, strip_end: str = "") -> dict[str, object]:
    # Pydantic's URL types would rewrite the address, and refuse some that work.
    def check(text: str) -> str:
        parts = urlsplit(text)
        if parts.scheme not in schemes or not parts.hostname or parts.port == 0:
            raise ValueError("not an address")
        return text.rstrip(strip_end)

    forms = " or ".join(f"{scheme}://" for scheme in schemes)
    # The address is not quoted, because it may hold a password.
    return _rule(
        Annotated[str, AfterValidator(check)], f"give a host after {forms}", "is not an address"
    )


_RATE = _number(1)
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

    bot_token: str = field(default="", repr=False)
    database_url: str = field(default="sqlite:///hokm.db", repr=False)
    telegram_api_url: str = field(
        default="https://api.telegram.org", metadata=_address("https", "http", strip_end="/")
    )
    group_messages_per_minute: float = field(default=20, metadata=_RATE)
    private_messages_per_minute: float = field(default=60, metadata=_RATE)
    messages_per_second: float = field(default=30, metadata=_RATE)
    pause_seconds: float = field(default=1, metadata=_number(0))
    turn_seconds: float = field(default=60, metadata=_number(0, WrapValidator(_off_is_zero)))
    hands_in_group: bool = field(default=True, metadata=_SWITCH)
    proxy_url: str | None = field(
        default=None, repr=False, metadata=_address("http", "socks5", "socks5h", "socks4")
    )
    webhook_url: str | None = field(default=None, metadata=_address("https", "http"))
    webhook_secret: str | None = field(default=None, repr=False)
    host: str = "0.0.0.0"
    port: int = field(default=8080, metadata=_PORT)
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = field(default=None, metadata=_PORT)
    log_level: str = field(default="INFO", metadata=_LOG_LEVEL)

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
            name = str(error.errors()[0]["loc"][0])
            refusal = _FIELDS[name].metadata["refusal"].format(start=given[name][:12])
            raise SetupError(f"{name} {refusal}") from None
        return cls(**{name.lower(): getattr(checked, name) for name in given})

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
