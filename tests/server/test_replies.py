"""Whatever answers in Telegram's place ends no process, and is never quoted."""

import gzip
import json
import logging
import re
from base64 import b64encode
from random import Random
from urllib.parse import quote

import pytest

from bot.chat.telegram import transport
from bot.chat.telegram.api import Api
from bot.chat.telegram.failures import Failure
from bot.errors import SetupError
from bot.server.doctor import doctor
from tests.server.wire import TOKEN, by_webhook, failure_of, http, no_expert, refusal, result

HAND = "A♠ 10♥ K♦"
PAGE = b"<html>Not Found</html>"
SECRET_ONLY = {"webhook_secret": "hookword"}
GZIP = "Content-Encoding: gzip"
NEVER_LOGGED = re.compile(
    r"Traceback|[♠♥♦♣]|u266\d|%E2%99|xe2|stand-in-token|hookword|echoed", re.IGNORECASE
)


@pytest.fixture
async def closed(open_club):
    """A club whose bot has not started."""
    return await open_club(start=False)


def answer(club, reply, *methods):
    club.stand_in.gateway = lambda method, _: reply if method in methods or not methods else None


async def failure(club, reply, method="getMe", **parameters):
    answer(club, reply)
    return await failure_of(club.stand_in.url, method=method, **parameters)


async def test_what_is_not_telegram_may_have_worked_and_blames_no_token(closed, caplog):
    for reply in (
        http(200, {"status": "maintenance"}),
        http(404, PAGE),
        http(404, {"message": "no route"}),
        http(401, {"ok": False, "description": "Who are you?"}),
        http(502, {"ok": False, "error_code": 401, "description": "Unauthorized"}),
        http(403, {"error": "bot was kicked"}),
        http(200, b'{"ok": true, "result": {"text": "' + HAND.encode()),
        http(200, b'{"ok": true, "result": ' + b"[" * 100_000),
        http(200, b"{\xff}"),
        http(200, b"{}", GZIP),
        http(302, b"", f"Location: {closed.stand_in.url}"),
        result({"id": 1, "username": "a_bot"})[:-3],
        b"SSH-2.0\r\n\r\n",
    ):
        assert (await failure(closed, reply)).failure is Failure.UNCERTAIN, reply[:80]
    assert not caplog.text


async def test_a_result_without_what_we_read_is_not_passed_on(closed):
    for method, value in (
        ("getMe", {"id": 1}),
        ("getMe", {"id": 1, "username": f"{HAND}\n"}),
        ("getUpdates", {}),
        ("getUpdates", [7, {"update_id": "1"}, {"update_id": True}]),
        ("getWebhookInfo", {"url": "", "last_error_message": "x"}),
        ("sendMessage", True),
        ("sendMessage", {"message_id": 2**63}),
        ("sendPhoto", {"message_id": 0, "ephemeral_message_id": None}),
        ("getChatMember", {"status": 1}),
        ("getChatAdministrators", [{"status": "creator", "user": {}}]),
        ("editMessageText", {"status": "maintenance"}),
        ("setWebhook", {}),
        ("answerCallbackQuery", None),
        ("deleteMessage", False),
    ):
        assert (await failure(closed, result(value), method)).failure is Failure.UNCERTAIN, value


async def test_junk_among_updates_does_not_hold_up_the_rest(closed):
    updates = b'[1, {"update_id": 5, "a": "\\ud83d", "b": "\xff"}, {}]'
    answer(closed, http(200, b'{"ok": true, "result": %s}' % updates))
    async with Api(TOKEN, closed.stand_in.url, None) as api:
        assert [update["update_id"] for update in await api.call("getUpdates")] == [5]


async def test_a_reply_past_the_limit_is_refused_however_it_comes(closed, monkeypatch):
    monkeypatch.setattr(transport, "LARGEST_REPLY", 1000)
    body = b'{"ok": true, "result": true}' + b" " * 1000
    for reply in (
        b"HTTP/1.1 200 OK\r\nContent-Length: 1001\r\n\r\n",
        b"HTTP/1.1 200 OK\r\n\r\n" + body,
        http(200, gzip.compress(body), GZIP),
    ):
        assert "a reply of over" in str(await failure(closed, reply, "deleteMessage"))


async def test_a_backlog_too_large_for_one_reply_still_comes(closed, monkeypatch):
    monkeypatch.setattr(transport, "LARGEST_REPLY", 5000)
    for person in closed.people[:3]:
        closed.world.say(person.user, person.private, "x" * 3000)
    await closed.start()
    await closed.until(lambda: not closed.world.updates, within=5)


async def test_absurd_parameters_are_not_believed(closed):
    for wait, believed in ((2280, 2280), (10**30, 5), (-1, 5), ("1", 5), (float("nan"), 5)):
        assert (
            await failure(closed, refusal(429, "Wait", retry_after=wait))
        ).retry_after == believed
    for old, new in ((-5, -7), (-5, -5), (-5, 7), (-5, -(10**30)), (-5, "x"), (5, -7)):
        moved = refusal(400, "Upgraded", migrate_to_chat_id=new)
        error = await failure(closed, moved, "sendMessage", chat_id=old)
        assert error.new_chat_id == (-7 if (old, new) == (-5, -7) else None)


async def test_an_errors_text_keeps_telegrams_words_and_drops_an_echo(closed):
    for description, text in (
        ("Bad Request: BOT_NOT_ADMIN", "BOT_NOT_ADMIN"),
        ("Conflict: can't use\ngetUpdates", "Conflict: can't use getUpdates"),
        (f"Bad Request: no good: {HAND}", "no good: ..."),
        ("no good: 10 ♥", "no good: ..."),
        ("no good: AS KD", "no good: ..."),
        ("no good: Stand-in-token", "no good: ..."),
        ("long " * 10_000, "long " * 24 + "..."),
    ):
        error = await failure(closed, refusal(400, description))
        assert str(error) == text


@pytest.mark.parametrize("ending", ["/bot", f"/bot{TOKEN}", "/v1"])
async def test_a_wrong_path_is_blamed_on_the_address(closed, ending):
    with pytest.raises(SetupError, match="TELEGRAM_API_URL") as refused:
        await closed.start(telegram_api_url=closed.stand_in.url + ending)
    assert ("stop before /bot" in str(refused.value)) == ("bot" in ending)
    assert TOKEN not in str(refused.value)


@pytest.mark.parametrize(
    ("method", "reply"),
    [
        ("getMe", http(404, {"message": "no route"})),
        ("getMe", refusal(400, "Logged out")),
        ("getMe", refusal(429, "Too Many Requests", retry_after=9)),
        ("setWebhook", refusal(409, "Conflict: terminated by other setWebhook")),
        ("setWebhook", refusal(400, "Bad Request: bad webhook: Failed to resolve host: x")),
        ("setMyCommands", refusal(500, "Internal Server Error")),
    ],
    ids=["gateway", "logged out", "429", "two workers", "no DNS yet", "menu"],
)
async def test_a_start_outlasts_what_can_pass(closed, caplog, method, reply):
    answer(closed, reply, method)
    server = await closed.start(**by_webhook())
    await closed.wait(5)
    assert server.ready.is_set() == (method != "getMe")
    answer(closed, None)
    await closed.wait(10)
    assert closed.world.menus
    assert "Tap Join" in await closed.people[0].says("/newgame")
    assert "BOT_TOKEN" not in caplog.text


async def test_a_webhook_that_telegram_will_never_take_is_the_operators_to_fix(closed):
    answer(closed, refusal(400, "bad webhook: An HTTPS URL must be provided"), "setWebhook")
    with pytest.raises(SetupError, match=r"HTTPS URL must be provided.*WEBHOOK_URL"):
        await closed.start(**by_webhook())


@pytest.mark.parametrize("hooked", [False, True])
async def test_a_failing_deletewebhook_matters_only_while_there_is_a_webhook(closed, hooked):
    closed.world.webhook = {"url": ""} if hooked else None
    answer(closed, refusal(400, "Bad Request: no"), "deleteWebhook")
    await closed.start()
    if hooked:
        answer(closed, None)
        await closed.wait(1)
    assert "Tap Join" in await closed.people[0].says("/newgame")


@pytest.mark.parametrize("updates", [[], [{"update_id": 1}]])
async def test_a_relay_that_answers_every_poll_at_once_is_not_hammered(closed, updates):
    polls = []

    def gateway(method, call):
        if method == "getUpdates" and len(polls) < 50:
            polls.append(call)
            return result(updates)
        return None

    closed.stand_in.gateway = gateway
    await closed.start()
    await closed.wait(10)
    assert len(polls) < 20


def junk(rng, echo, depth=0):
    """Any JSON value, often with the keys that we read."""
    keys = "ok result id username url status user message_id ephemeral_message_id update_id"
    keys += " message pending_update_count last_error_message error_code description parameters"
    kind = rng.randrange(4 if depth < 3 else 2)
    if kind < 2:
        return rng.choice([None, True, False, -1, 1.5, 2**63, 10**30, float("inf"), "\ud83d", echo])
    values = [junk(rng, echo, depth + 1) for _ in range(rng.randrange(6))]
    return values if kind == 2 else {rng.choice(keys.split()): value for value in values}


def malformed(rng, call):
    """A reply that Telegram would not give, which echoes the call, a hand and the token."""
    parts = [HAND, TOKEN, "hookword", json.dumps(call, default=len, ensure_ascii=False)]
    text = " ".join(rng.sample(parts, len(parts)))
    spell = rng.choice([str, quote, json.dumps, lambda text: repr(text.encode())])
    echo = rng.choice(["", "Bad Request: ", "Error at\n"]) + spell(text)
    echo += f" echoed {b64encode(text.encode()).decode()}"
    status = rng.choice([200, 200, 204, 301, 400, 401, 403, 404, 409, 429, 500, 502, 999])
    whole = json.dumps({"ok": True, "result": {"text": echo}}, ensure_ascii=False).encode()
    value = junk(rng, echo)
    absurd = {rng.choice(["retry_after", "migrate_to_chat_id"]): rng.choice([echo, 10**30, [], 0])}
    return rng.choice(
        [
            http(status, junk(rng, echo)),
            http(status, {"ok": False, "description": echo, "error_code": junk(rng, echo)}),
            result(None if value is True else value),  # True would be a well-formed success.
            result([junk(rng, echo), {"update_id": junk(rng, echo)}]),
            refusal(rng.choice([409, 418, 429, 500]), echo),
            refusal(429 if "retry_after" in absurd else 400, echo, **absurd),
            http(status, whole[: rng.randrange(len(whole))]),
            http(status, whole)[: -rng.randrange(1, len(whole))],
            http(status, f"<html>{echo}".encode("utf-16")),
            http(status, b'{"a":' * 5000 + whole),
            http(status, whole, GZIP),
            http(status, whole, f"{echo}: x"),
            rng.randbytes(20) + whole,
        ]
    )


def assert_clean(text):
    assert not NEVER_LOGGED.search(text), text
    assert all(len(line) < 400 for line in text.splitlines())


@pytest.mark.parametrize("seed", range(2))
async def test_malformed_replies_at_the_start_and_in_a_match(closed, seed, caplog, capfd):
    caplog.set_level(logging.DEBUG, "bot")
    club, rng = closed, Random(seed)

    def garble(share):
        club.stand_in.gateway = lambda _, call: (
            malformed(rng, call) if rng.random() < share else None
        )

    garble(0.9)
    await club.start(turn_seconds=5, **(by_webhook() if seed % 2 else SECRET_ONLY))
    await club.wait(200)
    garble(0)
    await club.wait(45)
    await club.deal()
    garble(0.5)
    for _ in range(25):
        if person := club.mover:
            hand, [button, *_] = person.offered()
            club.world.tap(person.user, hand, button["callback_data"])
        await club.wait(2)
    garble(0)
    await club.wait(45)
    assert "Tap Join" in await club.people[5].says("/newgame", club.add_group("B", club.people))
    assert_clean(caplog.text + capfd.readouterr().err)


async def test_malformed_replies_to_the_doctor(closed, caplog, capfd):
    rng = Random(0)
    closed.stand_in.gateway = lambda _, call: malformed(rng, call) if rng.random() < 0.6 else None
    for _ in range(60):
        await doctor(closed.settings, no_expert)
    out, errors = capfd.readouterr()
    assert "FAIL API" in out and "FAIL webhook" in out and "FAIL token" not in out
    assert_clean(out + errors + caplog.text)
