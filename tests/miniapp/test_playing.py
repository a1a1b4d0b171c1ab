"""The whole game over the socket, beside people on keyboards."""

import json
import re

import pytest

from tests.support.app import with_the_app
from tests.support.people import cards_in, find_button


def cards_of(frames):
    text = json.dumps(frames, ensure_ascii=False)
    return {*re.findall(r'"([2-9TJQKA][SHDC])"', text), *cards_in(text)}


async def finish(club, apps):
    """Those in the app play there, and the others on keyboards."""
    keyboards = [person for person in club.people if person not in apps]

    def on_a_keyboard():
        return next(((p, p.offered()) for p in keyboards if p.offered()), None)

    while True:
        await club.until(
            lambda: club.finished() or on_a_keyboard() or any(a.moves for a in apps.values())
        )
        if club.finished():
            return
        if app := next((app for app in apps.values() if app.moves), None):
            assert await app.plays(club.choices.choice(app.moves)) == ""
        else:
            person, (hand, moves) = on_a_keyboard()
            await person.presses(hand, club.choices.choice(moves))


async def test_a_lobby_is_joined_and_set_up_in_the_app(club, open_app):
    a, b = club.people[:2]
    await a.says("/newgame")
    first, second = await open_app(a), await open_app(b)
    await first.taps("Join")
    assert second.labels == ["Join Blue", "Join Red"]
    await second.taps("Red")
    await first.does("option:points:3")
    await first.taps("Bam")
    await second.taps("Seat a computer")
    assert [seat["kind"] for seat in first.picture["seats"]].count("computer") == 1
    assert "to 3" in club.table and "Player B" in club.table and "📭" not in club.table
    await second.taps("Start")
    assert (first.picture["status"], first.picture["house_rules"]) == ("playing", "⚙ Bam")
    assert [side["label"] for side in second.picture["sides"]].count("Us") == 1


@pytest.mark.parametrize("players", [4, pytest.param(2, marks=pytest.mark.slow)])
async def test_app_and_keyboard_players_finish_a_match_and_have_another(club, open_app, players):
    people = club.people[:players]
    await club.seat(people, f"/newgame {players} to 1")
    apps = {person: await open_app(person) for person in people[::2]}
    await finish(club, apps)
    app = apps[people[0]]
    assert app.picture["result"][0].startswith(("🏆 You won", "The match goes to"))
    assert len(app.all("sheet")[-1]["hands"]) == 1
    old = app.picture["code"]
    await app.taps("Rematch")
    assert (app.picture["status"], app.picture["code"] != old) == ("lobby", True)
    assert "Player A" in club.table
    for other in list(apps.values())[1:]:
        assert other.picture["notes"] == ["Waiting for a rematch: Player A"]


async def test_the_app_follows_a_rematch_that_is_tapped_in_the_chat(club, open_app):
    a = club.people[0]
    await club.seat([a], "/newgame to 1")
    app = await open_app(a)
    await club.fast_forward()
    await a.taps("Rematch", club.posts()[-1])
    assert app.picture["status"] == "playing"


async def test_without_a_main_app_the_way_is_through_the_private_chat(open_club, open_app):
    club = await open_club(**with_the_app())
    a, *_ = await club.deal()
    assert "?start=" in find_button([club.table_message()], "Mini App")[1]["url"]
    assert "web_app" in find_button([a.hand], "Mini App")[1]
    assert sorted((await open_app(a)).cards) == sorted(cards_in(" ".join(a.hands[0].labels)))
    assert (await open_app(club.people[5])).picture["you"] is None


async def test_with_no_address_there_is_no_button(open_club):
    club = await open_club()
    a, *_ = await club.deal()
    assert not find_button(a.sees(), "Mini App")


async def test_a_move_is_made_once_and_a_refusal_says_why(club, open_app):
    a, b, *_ = await club.deal("KH QH", "2H AS")
    first, second = await open_app(a), await open_app(b)
    assert await second.plays("2H") == "It is Player A's turn."
    at = first.picture["at"]
    assert await first.plays("KH") == ""
    assert "moved on" in await first.plays("QH", at=at)
    assert "hearts" in await second.plays("AS")
    assert "no longer hold" in await second.plays("QH")
    assert "cannot do that" in await second.plays("S")
    assert [play["name"] for play in second.picture["game"]["trick"]["plays"]] == ["Player A"]


async def test_a_revoke_waits_for_a_yes_that_nobody_else_hears_of(club, open_app):
    a, b, *_ = await club.deal("KH", "2H AS", options={"revoke": "forfeit"})
    first, second = await open_app(a), await open_app(b)
    await first.plays("KH")
    heard = len(first.frames)
    await second.plays("AS")
    assert "forfeits the hand" in second.picture["warning"]["text"]
    await second.does(second.picture["warning"]["no"]["do"])
    await second.plays("AS", confirmed=True)
    assert "AS" in second.cards
    assert len(first.frames) == heard
    await second.plays("AS", confirmed=True)
    assert sum(side["marks"] for side in first.picture["sides"]) == 2


async def test_a_hint_names_a_legal_move(club, open_app):
    a, *_ = await club.deal(options={"hints": True})
    app = await open_app(a)
    assert await app.taps("Hint")
    assert app.all("done")[-1]["move"] in app.moves


async def test_the_clock_counts_down_and_an_absent_player_comes_back(club, open_app):
    a = club.people[0]
    await club.deal(people=1)
    app = await open_app(a)
    assert app.picture["game"]["clock"]["ends_at"] == pytest.approx(club.clock.now() + 60, abs=1)
    await club.until(lambda: "I'm back" in app.labels, within=130)
    await app.taps("I'm back")
    assert app.picture["status"] == "playing"


async def test_reactions_pass_only_between_hands(open_club, open_app):
    club = await open_club(pause_seconds=1, **with_the_app())
    a, b, *_ = await club.deal("KH", "2H AS", options={"revoke": "forfeit"})
    first, second, watcher = [await open_app(p) for p in (a, b, club.people[5])]
    assert "until the hand is over" in await first.does("react:thanks")
    await first.plays("KH")
    await second.plays("AS")
    await second.plays("AS", confirmed=True)
    assert await first.taps("Thanks") == ""
    assert "Wait a moment" in await first.taps("Thanks")
    assert "not playing" in await watcher.does("react:thanks")
    assert watcher.all("reaction") == [{"type": "reaction", "seat": 0, "text": "🙏 Thanks"}]


async def test_a_seats_cards_go_only_to_its_holder_and_only_while_they_hold_it(club, open_app):
    a, b, *_, e = [*await club.deal("KH", "2H"), club.people[4]]
    leaver, newcomer = await open_app(b), await open_app(e)
    held = set(leaver.cards)
    assert (cards_of(leaver.frames), cards_of(newcomer.frames)) == (held, set())
    await a.says("/replace")
    leaver.frames.clear()
    await a.taps("Player B")
    await e.taps("Get a seat")
    assert (cards_of(leaver.frames), set(newcomer.cards)) == (set(), held)
    assert "not playing" in await leaver.plays("2H")


async def test_a_link_that_has_left_its_chat_lets_its_holder_watch_but_not_sit(club, open_app):
    a, outsider = club.people[0], club.people[6]
    del club.group.members[outsider.user.id]
    await a.says("/newgame")
    await a.says("/newgame", a.private)
    for lobby in (club.table_message(), a.hand):
        app = await open_app(outsider, lobby)
        for wish in ("sit", "start", "rematch", "add-computer", "option:points:1"):
            assert "You can watch" in await app.does(wish)
        assert await app.does("agree-end") and app.picture["status"] == "lobby"
    assert await club.server.directory.find_account(outsider.user.id) is None


async def test_a_persian_table_speaks_persian_and_names_stay_text(club, open_app):
    a, b = club.people[:2]
    b.user.name = "<img src=x> \u202eB"
    await a.says("/language fa")
    await club.seat([a, b])
    app = await open_app(a)
    assert (app.frames[0]["rtl"], app.picture["title"]) == (True, "دور ۱، تا ۷")
    assert "<img src=x> B" in [seat["name"] for seat in app.picture["seats"]]


async def test_someone_banned_after_a_match_cannot_open_a_table_in_the_group(club, open_app):
    a, admin = club.people[:2]
    await club.seat([a], "/newgame to 1")
    app = await open_app(a)
    await club.fast_forward()
    club.world.leave(a.user, club.group, by=admin.user)
    await club.wait(5)
    said = await app.does("rematch")
    assert (bool(said), app.picture["status"]) == (True, "finished")


async def test_a_watcher_gets_no_seat_from_a_failed_call_and_cannot_repeat_it(club, open_app):
    await club.people[0].says("/newgame")
    app, asked = await open_app(club.people[6]), []
    club.stand_in.fault = lambda method, _: (
        method == "getChatMember" and (asked.append(1) or "flood")
    )
    for _ in range(10):
        assert "will not tell me" in await app.does("sit")
    assert len(asked) == 1


async def test_someone_forgotten_with_the_app_open_comes_back_as_a_newcomer(club, open_app):
    a, b = club.people[:2]
    await club.seat([a, b], "/newgame 2")
    app = await open_app(b)
    await club.concede(b)
    await b.says("/forgetme")
    await b.taps("Yes, forget me")
    await app.taps("Rematch")
    assert "already seated" in await b.taps("Join", club.table_message())
