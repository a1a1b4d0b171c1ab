"""What the chat does for people who have the app open, and once they close it."""

from bot.sandbox import methods
from tests.support.app import with_the_app
from tests.support.people import find_button


def calls_to(club, chat):
    calls = []
    club.stand_in.on_exchange = lambda e: e.call.get("chat_id") == chat.id and calls.append(e)
    return calls


async def test_a_hand_rests_while_the_app_is_open_and_catches_up_in_mid_trick(club, open_app):
    a, b, *_ = await club.deal("KH", "2H")
    app, calls = await open_app(b), calls_to(club, b.private)
    await a.taps("K♥")
    await club.wait(20)
    assert (calls, "2H" in app.moves) == ([], True)
    await app.close()
    assert await b.taps("2♥") == ""


async def test_a_hidden_page_counts_as_closed(club, open_app):
    a, b, *_ = await club.deal("KH")
    app = await open_app(b)
    await app.send({"type": "visible", "visible": False})
    await a.taps("K♥")
    assert b.offered()


async def test_whoever_taps_in_the_chat_is_answered_there(club, open_app):
    a, *_ = await club.deal("KH")
    app = await open_app(a)
    await a.taps("K♥")
    assert "KH" not in [*a.cards, *app.cards]


async def test_someone_who_has_closed_the_app_is_nudged_until_they_play_in_the_chat(club, open_app):
    a, b, *_ = await club.deal("KH", "2H")
    await (await open_app(b)).close()
    old = b.hand
    await a.taps("K♥")
    await club.wait(6)
    [fresh] = b.hands
    assert (fresh is old, fresh.silent) == (False, False)
    await b.taps("2♥")
    await club.play_until(b.offered)
    await club.wait(20)
    assert b.hands == [fresh]


async def test_in_the_group_that_nudge_is_a_mention(club, open_app):
    a, b, *_ = await club.deal("KH", private=False)
    app = await open_app(b)
    await a.taps("K♥")
    await club.wait(10)
    assert club.posts()[-1] is club.table_message()
    await app.close()
    await club.wait(6)
    assert "Player B, it is your turn" in club.posts()[-1].text


async def test_an_app_left_open_does_not_keep_the_halfway_nudge_away(club, open_app):
    a, b, *_ = await club.deal("KH")
    await open_app(b)
    await a.taps("K♥")
    await club.wait(31)
    assert "running out" in b.hand.text


async def test_the_clock_runs_in_the_app_while_telegram_is_away(club, open_app):
    a, *_ = await club.deal()
    app = await open_app(a)
    club.stand_in.fault = lambda method, call: "reset"
    club.world.has_updates.set()
    await club.wait(62)
    assert len(app.cards) == 12


async def test_a_table_that_is_all_in_the_app_gets_only_the_budget_to_spare(open_club, open_app):
    club = await open_club(paced=True, **with_the_app())
    apps = [await open_app(person) for person in await club.deal()]
    await club.wait(60)
    calls = calls_to(club, club.group)
    for _ in range(24):
        app = next(app for app in apps if app.moves)
        await app.plays(app.moves[0])
        await club.wait(1)
    assert 0 < len(calls) < 12
    await club.wait(60)
    assert apps[0].picture["game"]["last_trick"]["plays"][0]["name"] in club.table
    assert club.world.flood.refusals == 0


async def test_an_address_that_telegram_refuses_costs_only_its_button(club, monkeypatch, caplog):
    club.world.main_web_app, parse = None, methods.parse_keyboard
    await club.restart()
    monkeypatch.setattr(methods, "parse_keyboard", lambda markup, private: parse(markup, False))
    a, *_ = await club.deal()
    assert a.offered()[0].chat is a.private
    assert not find_button([a.hand], "Mini App")
    assert "Telegram refuses WEB_APP_URL" in caplog.text


async def test_a_hand_catches_up_when_the_app_is_closed_at_a_paused_table(club, open_app):
    a, *_ = await club.deal("KH")
    app = await open_app(a)
    await app.plays("KH")
    await app.taps("Pause")
    await club.wait(30)
    await app.close()
    await club.wait(120)
    assert "KH" not in a.cards


async def test_a_private_table_shows_its_pause_once_the_app_is_closed(club, open_app):
    a = club.people[0]
    await a.says("/newgame", a.private)
    app = await open_app(a, a.hand)
    await app.taps("Start")
    await club.until(lambda: app.moves)
    await club.wait(5)
    await app.does("pause")
    await club.wait(30)
    await app.close()
    await club.wait(120)
    assert any("Resume" in label for label in a.hand.labels), a.hand.text


async def test_asking_for_ones_cards_in_the_chat_keeps_them_up_to_date(club, open_app):
    a, b, *_ = await club.deal("KH", "2H", private=False)
    await open_app(b)
    await b.taps("My cards", club.table_message())
    await a.taps("K♥")
    await club.wait(20)
    assert b.offered()


async def test_a_link_that_comes_and_goes_is_one_nudge_at_most(club, open_app):
    a, b, *_ = await club.deal("KH", private=False)
    app = await open_app(b)
    await a.taps("K♥")
    await club.wait(6)
    mentions = []
    club.stand_in.on_exchange = lambda e: (
        "it is your turn" in str(e.call.get("text")) and mentions.append(e)
    )
    for _ in range(5):
        await app.close()
        await club.wait(0.3)
        app = await open_app(b)
        await club.wait(1)
    assert len(mentions) <= 1


async def test_slash_table_is_answered_promptly_though_all_are_in_the_app(
    open_club, open_app, monkeypatch
):
    club = await open_club(paced=True, **with_the_app())
    for person in await club.deal():
        await open_app(person)
    await club.wait(20)
    monkeypatch.setattr("bot.chat.sync.delivery.UNWATCHED_SHARE", 0.2 / 1000)  # 1,000 tables.
    old = club.table_message()
    await club.people[5].says("/table")
    await club.wait(8)
    assert club.table_message() is not old


async def test_a_hand_that_has_rested_since_the_lobby_can_be_woken(club, open_app):
    a = club.people[0]
    await a.opens_the_bot()
    await a.says("/newgame")
    app = await open_app(a)
    await app.taps("Join")
    await app.taps("Start")
    await club.until(lambda: app.moves)
    await a.taps("My cards", a.hand)
    assert a.offered()[0].chat is a.private
