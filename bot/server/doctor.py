"""`hokm doctor`: checks the set-up and changes nothing."""

import importlib.util
from collections.abc import AsyncIterator

from bot.chat.api import Api, ApiError
from bot.chat.failures import Failure
from bot.errors import SetupError
from bot.server.link import describe
from bot.settings import Settings
from bot.storage import migrate
from bot.storage.database import Database

OK, NOTE, FAIL = "ok", "note", "FAIL"
Finding = tuple[str, str, str]


async def doctor(settings: Settings) -> bool:
    healthy = True
    for checks in (_telegram(settings), _database(settings)):
        async for verdict, subject, detail in checks:
            print(f"{verdict:4} {subject}: {detail}")
            healthy &= verdict != FAIL
    if importlib.util.find_spec("numba") is None:
        print(f"{NOTE} expert: Numba is not installed, so normal plays for it.")
    return healthy


async def _telegram(settings: Settings) -> AsyncIterator[Finding]:
    try:
        settings.check_for_telegram()
        api = Api(settings.bot_token, settings.telegram_api_url, settings.proxy_url)
        async with api:
            me = await api.call("getMe")
            hook = await api.call("getWebhookInfo")
    except SetupError as error:
        yield FAIL, "settings", str(error)
        return
    except ApiError as error:
        subject = "token" if error.failure is Failure.BAD_TOKEN else "API"
        yield FAIL, subject, describe(error, settings)
        return
    yield OK, "API", "it answers."
    yield OK, "token", f"it belongs to @{me['username']}."
    if hook["url"] != (settings.webhook_url or ""):
        yield NOTE, "webhook", "Telegram's differs from WEBHOOK_URL; hokm run will change it."
    elif hook.get("last_error_message") and hook["pending_update_count"]:
        yield FAIL, "webhook", f"Telegram cannot deliver to it ({hook['last_error_message']})."
    else:
        yield OK, "webhook", "it is set." if hook["url"] else "none is set, so the bot polls."


async def _database(settings: Settings) -> AsyncIterator[Finding]:
    try:
        database = Database(settings.database_url)
        try:
            migrate.check_writable(database)
            revision = await migrate.stored_revision(database)
        finally:
            await database.close()
    except SetupError as error:
        yield FAIL, "database", str(error)
        return
    yield OK, "database", f"{database} can be used."
    if revision == migrate.revisions()[0]:
        yield OK, "schema", f"it is current ({revision})."
    else:
        yield NOTE, "schema", f"hokm run will {'upgrade' if revision else 'create'} it."
