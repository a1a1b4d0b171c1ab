"""The stand-in enforces Telegram's rules, and speaks as aiogram's models say that Telegram does."""

import aiohttp
import pytest

from bot.chat.handlers import inline
from bot.sandbox.flood import Budgets
from bot.sandbox.server import StandIn
from bot.sandbox.world import World


@pytest.fixture
async def api():
    world = World(Budgets(), now=lambda: call.now)
    async with StandIn(world) as stand_in, aiohttp.ClientSession() as session:

        async def call(method, **parameters):
            url = f"{stand_in.url}/bot{world.token}/{method}"
            async with session.post(url, json={"chat_id": call.group.id} | parameters) as response:
                return await response.json()

        call.now, call.world, call.user = 1000.0, world, world.add_user("Player A")
        call.group = world.add_group("Group", [call.user])
        yield call


def keyboard(*rows):
    return {"inline_keyboard": [[{"text": "x", "callback_data": d} for d in row] for row in rows]}


@pytest.mark.parametrize(
    ("parameters", "error"),
    [
        ({"text": "😀" * 2049}, "too long"),
        ({"text": "<b>x", "parse_mode": "HTML"}, "can't parse entities"),
        ({"text": "a < b", "parse_mode": "HTML"}, "can't parse entities"),
        ({"text": "<b><i>x</b></i>", "parse_mode": "HTML"}, "can't parse entities"),
        ({"reply_markup": keyboard(["é" * 33])}, "BUTTON_DATA_INVALID"),
        ({"reply_markup": keyboard("123456789")}, "too long"),
        ({"reply_markup": keyboard(*"x" * 101)}, "too long"),
        ({"message_thread_id": 4}, "message thread not found"),
    ],
)
async def test_bad_messages_are_refused(api, parameters, error):
    assert error in (await api("sendMessage", **{"text": "x"} | parameters))["description"]


async def test_a_private_chat_needs_start(api):
    assert (await api("sendMessage", chat_id=api.user.id, text="x"))["error_code"] == 403
    api.world.say(api.user, api.world.chats[api.user.id], "/start")
    assert (await api("sendMessage", chat_id=api.user.id, text="x"))["ok"]


async def test_edits_share_the_groups_twenty_a_minute_and_five_in_five_seconds(api):
    await api("sendMessage", text="x")
    burst = [await api("editMessageText", message_id=1, text=str(n)) for n in range(5)]
    assert [reply["ok"] for reply in burst] == [True] * 4 + [False]
    for n in range(16):
        api.now += 2.5 if n else 5
        reply = await api("editMessageText", message_id=1, text=f"later {n}")
        assert reply["ok"] == (n < 15)
    assert reply["parameters"] == {"retry_after": 18}


async def test_private_chats_and_basic_groups_share_one_sequence_of_ids(api):
    private = api.world.chats[api.user.id]
    basic = api.world.add_group("Basic", [api.user], type="group")
    chats = (private, basic, api.group, private)
    assert [api.world.say(api.user, chat, "x").id for chat in chats] == [1, 2, 1, 3]


async def test_a_block_stops_new_messages_but_not_edits(api):
    api.world.say(api.user, api.world.chats[api.user.id], "/start")
    sent = (await api("sendMessage", chat_id=api.user.id, text="x"))["result"]["message_id"]
    api.world.set_blocked(api.user, True)
    assert (await api("editMessageText", chat_id=api.user.id, message_id=sent, text="y"))["ok"]
    assert (await api("sendMessage", chat_id=api.user.id, text="x"))["error_code"] == 403


async def test_overrides_are_dropped_and_isolates_pass(api):
    sent = await api("sendMessage", text="\u202ea\u200e\u200f\u2068b\u2069")
    assert sent["result"]["text"] == "a\u200f\u2068b\u2069"


async def test_a_tap_is_answerable_briefly_and_kept_for_150_seconds(api):
    await api("sendMessage", text="x")
    tap = api.world.tap(api.user, api.group.messages[1], "data")
    api.now += 16
    assert "too old" in (await api("answerCallbackQuery", callback_query_id=tap.id))["description"]
    assert len((await api("getUpdates"))["result"]) == 1
    api.now += 135
    assert (await api("getUpdates"))["result"] == []


@pytest.mark.slow  # Importing aiogram takes longer than all the rest.
async def test_calls_replies_and_updates_match_an_independent_description(open_club):
    methods = pytest.importorskip("aiogram.methods")
    from pydantic import BaseModel, TypeAdapter

    club, exchanges = await open_club(start=False), []
    club.stand_in.on_exchange = exchanges.append
    await club.start()
    a, b = club.people[:2]
    club.world.set_bot_status(club.group, a.user, "member", was="left")
    await club.prefer("Picture table", anonymously=True)
    await club.deal(command="/newgame to 1", private=False)
    await b.taps("In private")
    await club.wait(31)
    club.world.leave(b.user, club.group)
    await club.play_to_the_end()
    forum = club.add_group("Forum", club.people, forum=True)
    await a.says("/newgame", forum, topic=5)
    await a.says("/newgame", forum, topic=5)
    club.world.pick_command(a.user, forum, "help", topic=5)
    await a.says("/table", reply_to=club.world.publish(club.group, "Post"))
    club.group.hidden_admins.add(a.user.id)
    await a.says("/settings")
    query = club.world.type_inline(a.user)
    await club.settle()
    invitation = club.world.send_result(a.user, forum, club.world.inline_answers[query][0])
    await a.taps("Join", invitation)
    table = club.server.tables.active[max(club.server.tables.active)]
    assert await inline.prepare(club.server.api, a.user.id, table, "en")
    club.world.set_blocked(b.user, True)
    club.world.upgrade(club.group, a.user)
    for status in ("restricted", "kicked"):
        club.world.set_bot_status(forum, a.user, status)
    await club.settle()

    def assert_no_unknown_fields(value):
        if isinstance(value, BaseModel):
            assert not value.model_extra, type(value)
            value = list(value.__dict__.values())
        for item in value if isinstance(value, list) else ():
            assert_no_unknown_fields(item)

    for exchange in exchanges:
        model = getattr(methods, exchange.method[0].upper() + exchange.method[1:])
        call = {k: v for k, v in exchange.call.items() if not isinstance(v, bytes)}
        assert_no_unknown_fields(
            model(**call, **{"photo": "file"} if model is methods.SendPhoto else {})
        )
        if exchange.reply["ok"]:
            result = TypeAdapter(model.__returning__).validate_python(exchange.reply["result"])
            assert_no_unknown_fields(result)
    assert len({exchange.method for exchange in exchanges}) >= 16
