"""Play now, on keyboards."""

import json

from benchmarks.pool_load import beside_groups, cost_of_joining, newcomers
from bot.sandbox.model import Message
from tests.support.people import find_button, plain
from tests.support.pool import last_seen, plays_now


def everything_shown(club):
    """To each private chat, buttons' data and links included."""
    shown = {}

    def note(event):
        if isinstance(event, Message):
            said = [event.text, event.entities, event.keyboard]
            shown.setdefault(event.chat.id, []).append(json.dumps(said, ensure_ascii=False))

    club.world.watchers.append(note)
    return shown


async def four_strangers(club):
    for person in club.people[:4]:
        await plays_now(person)
    await club.until(lambda: club.mover)
    return club.people[:4]


async def test_two_wait_together_and_a_third_joins_at_the_next_deal(paced):
    a, b, c, *_ = paced.people
    await plays_now(a)
    await plays_now(b)
    await paced.until(lambda: "• Player B" in last_seen(a), within=3)
    assert "Looking for players" in last_seen(a) and a.hand.labels == ["Leave"]
    await paced.restart(down_for=5)
    await paced.until(lambda: "Hand 1" in last_seen(a), within=11)
    assert last_seen(a).count("🤖") >= 2

    await paced.fast_forward(lambda table: table.match.hand.tricks)
    await plays_now(c)
    await plays_now(c)
    await paced.until(lambda: "Player C joins at the next deal" in last_seen(a))
    assert "You play from the next deal" in last_seen(c) and c.hand.labels == ["▶ Play this hand"]
    await paced.fast_forward(lambda table: table.match.deals == 2 and table.match.hand.trump)
    await paced.until(lambda: len(c.cards) == 13)
    assert len(paced.server.tables.active) == 1


async def test_a_match_of_four_from_home_to_the_ladder_tells_nobody_who_the_others_are(paced):
    shown, audit = everything_shown(paced), paced.audit()
    names = ("<i>A&</i>", "B @b_secret", "Player C", "Player D")
    for person, name in zip(paced.people, names, strict=False):
        person.user.name, person.user.last_name, person.user.username = name, "Secret", "secret"
    c = paced.people[2]
    assert "cannot hold a username" in await c.says("/nickname t.me/secret", c.private)
    await c.says("/nickname", c.private)
    assert "the limit is 18" in await c.says("x" * 19, c.private)
    assert await c.says("شاه\u200cدل", c.private) == "Strangers see you as شاه\u200cدل."

    a, b, c, d = await four_strangers(paced)
    assert "<i>A&</i>" in last_seen(d) and "شاه\u200cدل" in last_seen(d)
    await paced.wait(5)
    assert "no pauses or votes" in await a.says("/endgame", a.private)
    assert "once you have left" in await c.says("/nickname I hold the ace", c.private)
    b.user.name = "Lead spades"
    await plays_now(b)
    await paced.play(6)
    assert not await audit.leaks(paced.server.database)
    await paced.fast_forward()
    await paced.until(lambda: all(find_button(p.sees(), "Rematch") for p in (a, b, c, d)))
    for command in ("/stats", "/top", "/history", "/score"):
        await d.says(command, d.private)
        await paced.wait(2)
    await d.opens_the_bot()
    await paced.wait(2)
    home = d.sees()[-1]
    await d.turns(home, "Your record")
    await d.turns(home, "Ladder")
    assert "B · " in plain(home.text) and "<i>A&</i> · " in plain(home.text)
    seen = "".join(shown[d.user.id]).replace("Player D Secret", "")
    assert "ecret" not in seen and "Player C" not in seen and "Lead" not in seen
    assert not any(str(person.user.id) in seen for person in (a, b, c))


async def test_avoiding_someone_parts_them_from_a_rematch(paced):
    a, b, c, _ = await four_strangers(paced)
    await paced.fast_forward()
    await paced.until(lambda: all(find_button(p.sees(), "Rematch") for p in (a, b, c)))
    await a.taps("Avoid or report")
    await paced.until(lambda: find_button(a.sees(), "Avoid Player B"))
    await a.turns(menu := a.sees()[-1], "Avoid Player B")
    assert "You avoid Player B" in plain(menu.text)
    for person in (a, c, b):
        await person.taps("Rematch")
    await paced.until(lambda: "• Player C" in last_seen(a) and "Looking" in last_seen(b))
    assert "Player B" not in last_seen(a) and "• Player A" not in last_seen(b)


async def test_two_friends_come_as_partners_by_a_link_that_works_once(paced):
    a, b, c, *_ = paced.people
    await a.opens_the_bot()
    await a.turns(a.sees()[-1], "As a pair")
    link = "/start pair-" + find_button(a.sees(), "Ask a friend")[1]["url"].split("pair-")[1][:18]
    assert "for your friend" in await a.says(link, a.private)
    await b.says(link, b.private)
    assert "has been used" in await c.says(link, c.private)
    await paced.until(lambda: "Your partner: Player B" in last_seen(a), within=20)


async def test_flooding_ones_own_chat_does_not_stretch_ones_turn(paced):
    await four_strangers(paced)
    pest, [table] = paced.mover, paced.server.tables.active.values()
    for command in ["/help", "/stats"] * 12:
        paced.world.say(pest.user, pest.private, command)
        await paced.wait(1)
    assert paced.server.tables.active[table.id].move_number


async def test_nobody_else_can_review_a_hand(club):
    a, b, *_ = club.people
    await plays_now(a)
    await club.until(lambda: club.mover)
    await club.fast_forward(lambda table: table.match.needs_deal)
    code = (await club.server.tables.get(1)).code
    assert "names no match" in await b.says(f"/start review-1-{code}", b.private)


async def test_play_now_can_be_turned_off(open_club):
    club = await open_club(play_now=False)
    a = club.people[0]
    await a.opens_the_bot()
    home = a.sees()[-1]
    assert not find_button([home], "Play now") and not find_button([home], "As a pair")
    for data in ("pl:join", "pl:pair", "pl:ladder:1"):
        assert "turned off" in await a.presses(home, {"callback_data": data})


async def test_joining_asks_the_same_of_the_database_however_many_tables_there_are(open_club):
    club = await open_club(pause_seconds=1)
    few, many = [await cost_of_joining(club, tables, taps=4) for tables in (1, 12)]
    assert few.queries and (few.queries, few.rows) == (many.queries, many.rows)


async def test_a_groups_messages_go_ahead_of_older_ones_to_strangers(open_club):
    club, chats = await open_club(pause_seconds=1), []
    for person in await newcomers(club, 16):
        await plays_now(person)
    friends = await club.deal(trump=None)
    await club.stop()
    club.stand_in.on_exchange = lambda exchange: chats.append(exchange.call.get("chat_id"))
    await club.start(messages_per_second=1)  # Every message is now due for one edit.
    await club.wait(10)
    assert {club.group.id, *(each.user.id for each in friends)} <= {*[*filter(None, chats)][:6]}


async def test_when_the_budget_is_nearly_spent_keyboard_players_are_told(open_club):
    club = await open_club(paced=True, messages_per_second=4)
    found = await beside_groups(club, groups=2, per_second=1, seconds=40)
    assert found.turn < 2 and not found.refusals
    assert found.seated and found.told_to_wait and found.told_at_a_table
