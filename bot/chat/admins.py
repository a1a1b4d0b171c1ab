"""Whether someone is a member or an admin of a group, as far as Telegram will say."""

from contextlib import suppress
from dataclasses import dataclass

from bot.chat.telegram.api import Api, ApiError
from bot.clock import Clock
from bot.directory import TelegramId
from bot.table.people import Role

ATTEMPTS = 2
PATIENCE_SECONDS = 4  # The chat's other commands and taps wait meanwhile.
MENU_SECONDS = 300  # How long an anonymous admin's menu obeys them.

_ADMINS = ("creator", "administrator")
_NOT_FOUND = ("user not found", "member not found")  # Any other error leaves it unknown.


@dataclass(slots=True)
class _Menu:
    until: float
    tapper: TelegramId | None = None


class Admins:
    """An anonymous admin commands as the group, but taps as a person whom Telegram may hide.

    So their menu goes to the first to tap it whom Telegram does not find in the group.
    """

    def __init__(self, api: Api, clock: Clock) -> None:
        self._api = api
        self._clock = clock
        self._menus: dict[tuple[TelegramId, str], _Menu] = {}

    def opened_anonymously(self, chat: TelegramId, buttons: str) -> None:
        now = self._clock.now()
        self._menus = {key: menu for key, menu in self._menus.items() if menu.until > now}
        self._menus[chat, buttons] = _Menu(now + MENU_SECONDS)

    async def role(self, chat: TelegramId, user: TelegramId, wanted: Role) -> Role | None:
        """None if Telegram does not say."""
        with suppress(TimeoutError, ApiError):
            async with self._clock.within(PATIENCE_SECONDS):
                status = await self._status(chat, user)
                if status not in (None, "left", "kicked"):
                    return Role.REFEREE if status in _ADMINS else Role.MEMBER
                if wanted < Role.REFEREE:
                    return None if status is None else Role.WATCHER
                # The list leaves out only those who command anonymously.
                listed = await self._api.call("getChatAdministrators", chat_id=chat)
                is_listed = any(member["user"]["id"] == user for member in listed)
                return Role.REFEREE if is_listed else Role.WATCHER
        return None

    async def owns_menu(self, chat: TelegramId, user: TelegramId, tapped: str) -> bool:
        menu = self._menus.get((chat, tapped))
        if menu is None or menu.until <= self._clock.now() or menu.tapper not in (None, user):
            return False
        with suppress(TimeoutError):
            async with self._clock.within(PATIENCE_SECONDS):
                if await self._status(chat, user) == "left":
                    menu.tapper = user
        return menu.tapper == user

    async def _status(self, chat: TelegramId, user: TelegramId) -> str | None:
        for _ in range(ATTEMPTS):
            try:
                member = await self._api.call("getChatMember", chat_id=chat, user_id=user)
                return str(member["status"]) if member.get("is_member", True) else "kicked"
            except ApiError as error:
                if any(phrase in str(error).lower() for phrase in _NOT_FOUND):
                    return "left"
                if not error.passing or error.retry_after:
                    break
        return None
