"""`hokm doctor`: checks the set-up and changes nothing."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import Any

import aiohttp

from bot.ai.thinker import load_search
from bot.chat.telegram.api import Api, ApiError
from bot.chat.telegram.redaction import hide, quotable
from bot.chat.telegram.transport import trusted_authorities
from bot.errors import SetupError
from bot.server import proxy
from bot.server.advice import TOKEN_REJECTED, describe
from bot.server.logs import secrets_of
from bot.settings import Settings
from bot.storage import migrate
from bot.storage.database import Database

OK, NOTE, FAIL = "ok", "note", "FAIL"
APP_SECONDS = 5
Finding = tuple[str, str, str]
Loader = Callable[[], Awaitable[object]]


async def doctor(settings: Settings, load_expert: Loader = load_search) -> bool:
    healthy, secrets = True, secrets_of(settings)

    def show(verdict: str, subject: str, detail: str) -> None:
        print(f"{verdict:4} {subject}: {hide(detail, secrets)}", flush=True)

    async for finding in _findings(settings):
        show(*finding)
        healthy &= finding[0] != FAIL
    if healthy:  # Its first load compiles it, which someone with a fault to mend need not wait for.
        show(*await _expert(load_expert))
    else:
        show(NOTE, "expert", "it is tried once the other checks pass.")
    return healthy


async def _findings(settings: Settings) -> AsyncIterator[Finding]:
    me = route = None
    try:
        settings.check_for_telegram()
        route = proxy.chosen(settings)
        async with Api(settings.bot_token, settings.telegram_api_url, route.url) as api:
            me = await api.call("getMe")
            yield OK, "API", "it answers."
            yield OK, "token", f"it belongs to @{me['username']}."
            yield _webhook(await api.call("getWebhookInfo"), settings)
    except SetupError as error:
        yield FAIL, "settings", str(error)
    except ApiError as error:
        if me:
            yield FAIL, "webhook", f"getWebhookInfo failed ({error})."
        else:
            advice = describe("getMe", error, settings)
            yield FAIL, "token" if advice == TOKEN_REJECTED else "API", advice
    async for finding in _database(settings):
        yield finding
    if route:
        yield _proxy(route, worked=me is not None)
    if me:
        for finding in _groups(me):
            yield finding
    if settings.web_app_url:
        yield await _app_address(settings.web_app_url, settings)
        if me:
            yield _main_app(me, settings.web_app_url)


def _webhook(hook: dict[str, Any], settings: Settings) -> Finding:
    if hook["url"] != (settings.webhook_url or ""):
        return NOTE, "webhook", "Telegram's differs from WEBHOOK_URL; hokm run will change it."
    if hook.get("last_error_message") and hook["pending_update_count"]:
        why = quotable(hook["last_error_message"], secrets_of(settings))
        return FAIL, "webhook", f"Telegram cannot deliver to it ({why})."
    return OK, "webhook", "it is set." if hook["url"] else "none is set, so the bot polls."


def _proxy(route: proxy.Route, worked: bool) -> Finding:
    if route.url and not worked:
        return NOTE, "proxy", f"the call that failed went by {route.setting}."
    if route.url:
        return OK, "proxy", f"calls go through {route.setting}."
    if route.setting:
        return OK, "proxy", f"none is used, because {route.setting} covers the API."
    return OK, "proxy", "none is used."


def _groups(me: dict[str, Any]) -> Iterator[Finding]:
    if me.get("can_join_groups", True):
        yield OK, "groups", "the bot can be added to them."
    else:
        yield NOTE, "groups", "the bot cannot be added to any: send /setjoingroups to @BotFather."
    if me.get("supports_inline_queries"):
        yield OK, "inline mode", f"it is on, so @{me['username']} offers an invitation in any chat."
    else:
        fix = "to invite from any chat, send /setinline to @BotFather."
        yield NOTE, "inline mode", f"it is off: {fix}"
    if me.get("can_read_all_group_messages"):
        yield NOTE, "privacy mode", "it is off, so the bot is sent talk that it does not need."
    else:
        yield OK, "privacy mode", f"it is on; in a group, /newgame@{me['username']} always arrives."


async def _app_address(address: str, settings: Settings) -> Finding:
    """No answer is only a note, since the page is there only while the bot runs."""
    page_is_there = False
    try:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(APP_SECONDS)) as session:
            async with session.get(address, ssl=trusted_authorities()) as page:
                if page.history:
                    fix = "set WEB_APP_URL, and the address in @BotFather, to where it leads."
                    return (
                        NOTE,
                        "Mini App",
                        f"it redirects, which can cut it off from Telegram: {fix}",
                    )
                policy = page.headers.get("Content-Security-Policy", "")
                page_is_there = page.status == 200 and "telegram.org" in policy
            async with session.ws_connect(f"{address}ws", ssl=trusted_authorities()) as socket:
                await socket.send_json({"type": "hello", "launch": ""})
                answer = await socket.receive_json(timeout=APP_SECONDS)
                if page_is_there and answer["type"] == "bye":
                    return OK, "Mini App", "its page and its socket answer at WEB_APP_URL."
    except aiohttp.ClientConnectorCertificateError:
        return FAIL, "Mini App", "WEB_APP_URL has a bad certificate, so Telegram will not open it."
    except (aiohttp.ClientError, OSError, LookupError, TypeError, ValueError):
        pass
    if page_is_there:
        return (
            FAIL,
            "Mini App",
            "its page answers but not its socket: let the proxy pass WebSockets.",
        )
    fix = f"start the bot, and proxy that address to port {settings.port}."
    return NOTE, "Mini App", f"it does not answer at WEB_APP_URL: {fix}"


def _main_app(me: dict[str, Any], address: str) -> Finding:
    if me.get("has_main_web_app"):
        return OK, "main Mini App", f"it is set. Check in @BotFather that it is {address}"
    step = "in @BotFather, /mybots > Bot Settings > Configure Mini App > Enable Mini App"
    cost = "none is set, so the Mini App button goes by way of the private chat"
    return NOTE, "main Mini App", f"{cost}. For one tap: {step}, and give {address}"


async def _expert(load: Loader) -> Finding:
    try:
        await load()
    except Exception as error:
        why = str(error).strip().partition("\n")[0][:200] or type(error).__name__
        return NOTE, "expert", f"it cannot load ({why}), so normal plays for it."
    return OK, "expert", "it loads."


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
