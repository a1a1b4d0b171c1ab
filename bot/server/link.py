"""Getting through to Telegram: patient calls, the command menu, and long polling."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from typing import Any

from bot.chat.intake import Intake
from bot.chat.telegram.api import OVERDUE_SECONDS, Api, ApiError
from bot.chat.telegram.failures import Failure
from bot.chat.telegram.menu import profile
from bot.chat.telegram.updates import KINDS
from bot.clock import Clock
from bot.errors import SetupError
from bot.server.advice import describe
from bot.server.link_state import LinkState
from bot.settings import Settings

log = logging.getLogger(__name__)

POLL_SECONDS = 20  # Well within a call's time limit.
BETWEEN_PROBES_SECONDS = 2
HEARTBEAT_SECONDS = 30
HASTY_POLLS = 3

# The refusals of setWebhook that no amount of waiting will mend.
_HOPELESS_WEBHOOK = ("https url must", "only on ports", "invalid webhook url", "secret token")

Hopeless = Callable[[ApiError], bool]


class Link:
    def __init__(self, api: Api, settings: Settings, clock: Clock) -> None:
        self._api = api
        self._settings = settings
        self._clock = clock
        self._state = LinkState(settings, clock)
        self.changed = self._state.changed  # Tells the new value of `reachable`.
        self.outage_ended = self._state.outage_ended
        self._in_doubt = asyncio.Event()
        self._polling = False

    @property
    def reachable(self) -> bool:
        """Whether players' taps can reach us. Only calls that concern no one chat can tell."""
        return self._state.reachable

    @property
    def up(self) -> bool:
        """For the health check, which overlooks a failure or two."""
        return self._state.up

    async def identify(self) -> Any:
        """Wait for getMe. This is the only call whose rejection of the token ends the process."""
        return await self._insist("getMe", lambda error: error.failure is Failure.BAD_TOKEN)

    async def watch(self) -> None:
        """When some chat's call goes wrong, find out whether the fault is that chat's alone."""
        with self._api.in_doubt.subscribe(lambda _: self._in_doubt.set()):
            while True:
                await self._in_doubt.wait()
                await self._insist("getMe")
                self._in_doubt.clear()
                await self._clock.sleep(BETWEEN_PROBES_SECONDS)

    async def heartbeat(self) -> None:
        """A worker that does not poll may make no call for hours, and so notice nothing."""
        if not self._polling:
            self._in_doubt.set()

    async def register_menu(self) -> None:
        for method, parameters in profile(self._settings.web_app_url):
            try:
                await self._insist(method, lambda error: not error.passing, **parameters)
            except SetupError as error:
                self._state.forget(method)
                log.warning("The bot's menus or descriptions were not all set. %s", error)

    async def offer_webhook(self) -> None:
        """One try, since the webhook of an earlier run may be bringing updates already."""
        url, secret = self._settings.webhook_url, self._settings.webhook_secret
        await self._try(
            "setWebhook", _hopeless_webhook, url=url, secret_token=secret, allowed_updates=KINDS
        )

    async def insist_on_webhook(self) -> None:
        while self._state.failing("setWebhook"):
            await self._back_off("setWebhook")
            await self.offer_webhook()

    async def poll(self, intake: Intake) -> None:
        """An offset confirms every earlier update, so it moves only once they are durable."""
        offset: int | None = None
        hasty = 0  # Polls in a row that came back at once with nothing new.
        self._polling = True
        try:
            await self._try("deleteWebhook")
            while True:
                asked_at, asked_from = self._clock.now(), offset
                updates = await self._next_updates(offset)
                offset = None  # Confirmed. After a silent week, ids may even start lower.
                if updates:
                    accepting = asyncio.ensure_future(intake.accept(updates))
                    try:
                        await asyncio.shield(accepting)
                    finally:
                        if await accepting:
                            offset = updates[-1]["update_id"] + 1
                barren = offset in (None, asked_from) and self._clock.now() - asked_at < 1
                hasty = hasty + 1 if barren else 0
                # Spare a database that took none of them, or a relay that does not hold a poll.
                if (updates and offset is None) or hasty >= HASTY_POLLS:
                    await self._clock.sleep(1)
        finally:
            self._polling = False
            self._state.forget("deleteWebhook")
            self._state.forget("getUpdates")
            if offset:
                with contextlib.suppress(ApiError, TimeoutError):
                    async with asyncio.timeout(0.5):
                        await self._api.call("getUpdates", offset=offset, timeout=0, limit=1)

    async def _next_updates(self, offset: int | None) -> Any:
        state, how = self._state, {"timeout": POLL_SECONDS}
        while True:
            updates = await self._try("getUpdates", offset=offset, allowed_updates=KINDS, **how)
            if updates is not None:
                if state.failing("deleteWebhook"):  # There was none to delete.
                    state.forget("deleteWebhook")
                return updates
            # A long poll would be slow to tell us of recovery, and a full one may be too large.
            how = {"timeout": 0, "limit": 1}
            await self._back_off("getUpdates")
            if state.failing("deleteWebhook") and not state.wait_before("deleteWebhook"):
                await self._try("deleteWebhook")

    async def _insist(
        self, method: str, hopeless: Hopeless | None = None, /, **parameters: Any
    ) -> Any:
        while (result := await self._try(method, hopeless, **parameters)) is None:
            await self._back_off(method)
        return result

    async def _try(
        self, method: str, hopeless: Hopeless | None = None, /, **parameters: Any
    ) -> Any:
        """The result, or None after a failure. A hopeless failure raises SetupError."""
        # Telegram never sleeps on getMe, so the clocks need not run until the call times out.
        overdue = (
            self._clock.call_later(OVERDUE_SECONDS, self._silent) if method == "getMe" else None
        )
        try:
            result = await self._api.call(method, **parameters)
        except ApiError as error:
            if hopeless and hopeless(error):
                raise SetupError(describe(method, error, self._settings)) from None
            self._state.failed(method, error)
            return None
        finally:
            if overdue:
                overdue.cancel()
        self._state.worked(method)
        return result

    def _silent(self) -> None:
        silence = ApiError(Failure.UNCERTAIN, f"no reply in {OVERDUE_SECONDS} s")
        self._state.failed("getMe", silence)

    async def _back_off(self, method: str) -> None:
        await self._clock.sleep(self._state.wait_before(method))


def _hopeless_webhook(error: ApiError) -> bool:
    return error.code == 400 and any(phrase in str(error).lower() for phrase in _HOPELESS_WEBHOOK)
