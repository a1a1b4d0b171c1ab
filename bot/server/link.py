"""Getting through to Telegram: patient calls, the command menu, and long polling."""

import asyncio
import contextlib
import logging
from typing import Any
from urllib.parse import urlsplit

from bot.chat.api import Api, ApiError
from bot.chat.failures import Failure
from bot.chat.intake import Intake
from bot.chat.menu import menus
from bot.chat.updates import KINDS
from bot.clock import Clock
from bot.concurrency import Channel
from bot.errors import SetupError
from bot.settings import Settings

log = logging.getLogger(__name__)

POLL_SECONDS = 20
LONGEST_BACKOFF_SECONDS = 10
BETWEEN_PROBES_SECONDS = 2
TOKEN_REJECTED = "Telegram rejected BOT_TOKEN: copy it again from @BotFather."


def describe(error: ApiError, settings: Settings) -> str:
    if error.failure is Failure.BAD_TOKEN:
        return TOKEN_REJECTED
    if error.failure is Failure.SECOND_COPY:
        return "Another copy of the bot, or a webhook, is using this token: stop it."
    host = urlsplit(settings.telegram_api_url).netloc.rpartition("@")[2]
    return (
        f"Cannot reach the Bot API at {host} ({error}): "
        "check the network, TELEGRAM_API_URL and PROXY_URL."
    )


class Link:
    def __init__(self, api: Api, settings: Settings, clock: Clock) -> None:
        self._api = api
        self._settings = settings
        self._clock = clock
        self.up = True
        self.changed: Channel[bool] = Channel()  # Tells the new value of `reachable`.
        self._failing: set[str] = set()

    @property
    def reachable(self) -> bool:
        """Whether players' taps can reach us. Only calls that concern no one chat can tell."""
        return not self._failing

    async def watch(self) -> None:
        """When some chat's call gets no reply, find out whether the fault is that chat's alone."""
        in_doubt = asyncio.Event()
        with self._api.unanswered.subscribe(lambda _: in_doubt.set()):
            while True:
                await in_doubt.wait()
                with contextlib.suppress(SetupError):
                    await self.insist("getMe")
                self._note("getMe", failing=False)
                in_doubt.clear()
                await self._clock.sleep(BETWEEN_PROBES_SECONDS)

    async def insist(self, method: str, **parameters: Any) -> Any:
        """Retry until the call is answered. A refusal is the operator's to fix."""
        failures = 0
        while True:
            try:
                result = await self._api.call(method, **parameters)
            except ApiError as error:
                if error.failure is Failure.BAD_TOKEN:
                    raise SetupError(TOKEN_REJECTED) from None
                if not (error.passing or method == "getUpdates"):
                    raise SetupError(f"Telegram refused {method}: {error}") from None
                if failures % 30 == 0:
                    log.warning("%s Retrying.", describe(error, self._settings))
                failures += 1
                self._note(method, failing=True)
                if "timeout" in parameters:  # A long poll would be slow to tell us of recovery.
                    parameters["timeout"] = 0
                self.up = failures < 3
                backoff = min(0.1 * 2 ** min(failures - 1, 9), LONGEST_BACKOFF_SECONDS)
                await self._clock.sleep(
                    error.retry_after if error.failure is Failure.FLOOD else backoff
                )
            else:
                if not self.up:
                    log.info("The Bot API answers again")
                self.up = True
                self._note(method, failing=False)
                return result

    async def register_menu(self) -> None:
        for menu in menus():
            try:
                await self.insist("setMyCommands", **menu)
            except SetupError as error:
                log.warning("The command menu was not registered: %s", error)

    async def set_webhook(self) -> None:
        url, secret = self._settings.webhook_url, self._settings.webhook_secret
        await self.insist("setWebhook", url=url, secret_token=secret, allowed_updates=KINDS)

    async def poll(self, intake: Intake) -> None:
        """An offset confirms every earlier update, so it moves only once they are durable."""
        await self.insist("deleteWebhook")
        offset: int | None = None
        try:
            while True:
                updates = await self.insist(
                    "getUpdates", offset=offset, timeout=POLL_SECONDS, allowed_updates=KINDS
                )
                offset = None  # Confirmed. After a silent week, ids may even start lower.
                if not updates:
                    continue
                accepting = asyncio.ensure_future(intake.accept(updates))
                try:
                    await asyncio.shield(accepting)
                finally:
                    if await accepting:
                        offset = updates[-1]["update_id"] + 1
                if offset is None:  # They will come again at once, so give the database a moment.
                    await self._clock.sleep(1)
        finally:
            self._note("getUpdates", failing=False)
            if offset:
                with contextlib.suppress(ApiError, TimeoutError):
                    async with asyncio.timeout(0.5):
                        await self._api.call("getUpdates", offset=offset, timeout=0, limit=1)

    def _note(self, method: str, failing: bool) -> None:
        if method in ("getMe", "getUpdates") and failing != (method in self._failing):
            before = self.reachable
            self._failing ^= {method}
            if self.reachable != before:
                self.changed.publish(self.reachable)
