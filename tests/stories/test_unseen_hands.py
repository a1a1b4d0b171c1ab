"""Hands that are deleted, blocked, cleared away or refused."""

import logging

import pytest
from prometheus_client import REGISTRY

from bot.sandbox.methods import Methods
from bot.sandbox.model import bad_request
from tests.support.people import labels


def counted(outcome):
    return REGISTRY.get_sample_value("hokm_group_hands_total", {"outcome": outcome}) or 0


@pytest.mark.parametrize("error", ["MESSAGE_ID_INVALID", "message not found", "UNHEARD_OF"])
async def test_a_deleted_message_comes_back_at_once_however_telegram_words_it(club, error):
    a, b, *_ = await club.deal("KH")
    b.private.gone_error = club.group.gone_error = error
    club.world.remove(b.hand)
    club.world.remove(club.table_message())
    await a.taps("K♥")
    assert b.offered()
    assert "K♥" in club.table


@pytest.mark.parametrize(
    "error", ["CHAT_WRITE_FORBIDDEN", "have no write access to the chat", "CHAT_RESTRICTED"]
)
async def test_being_shut_out_pauses_however_telegram_words_it(club, error):
    a, b, *_ = await club.deal("KH")
    club.group.muted, club.group.muted_error = True, error
    await a.taps("K♥")
    assert "I cannot post at the table" in b.hand.text


async def test_a_restart_leaves_the_hands_in_the_group_where_they_are(club):
    people = await club.deal(private=False)
    hands = [person.hands for person in people]
    await club.restart(down_for=20)
    assert [person.hands for person in people] == hands


async def test_a_block_is_told_at_once_and_undone_by_unblocking(club):
    a, b, *_ = await club.deal("KH")
    await club.wait(20)
    club.world.set_blocked(b.user, True)
    await a.taps("K♥")
    assert "📭 Player B: tap My cards." in club.table
    club.world.set_blocked(b.user, False)
    await club.settle()
    assert b.offered()[0].chat is b.private
    assert "📭" not in club.table


async def test_as_an_admin_the_bot_moves_a_blocked_hand_by_itself(club):
    club.group.members[club.world.bot.id] = "administrator"
    a, *_ = await club.deal()
    await club.wait(20)
    club.world.set_blocked(a.user, True)
    await club.settle()
    assert a.offered()[0].receiver is a.user


async def test_a_block_pauses_a_lone_players_match_before_it_costs_a_card(club):
    a = club.people[0]
    await club.seat([a], chat=a.private)
    before = a.cards
    club.world.set_blocked(a.user, True)
    await club.settle()
    assert "Paused" in a.hand.text
    await club.wait(600)
    await a.says("/resume", a.private)
    assert a.cards == before


async def test_a_refused_nudge_goes_to_the_group_with_a_way_to_the_cards(club):
    a, *_ = await club.deal()
    a.private.blocked = True  # The news of it was lost.
    await club.wait(31)
    nudge = club.posts()[-1]
    assert "Player A, it is your turn" in nudge.text
    await a.taps("My cards", nudge)
    assert a.offered()[0].receiver is a.user


@pytest.mark.parametrize("alone", [False, True], ids=["group's table", "own table"])
async def test_the_nudge_brings_the_cards_back_to_a_cleared_chat(club, alone):
    a = club.people[0]
    await club.seat([a], chat=a.private if alone else None)
    before = labels(a.hand)
    club.world.clear(a.user)
    await club.wait(31)
    [hand] = a.sees(a.private)
    assert (labels(hand), hand.silent) == (before, False)
    await club.restart()
    await club.play(1)
    assert a.hands == [hand]
    assert "running out" not in hand.text


async def test_a_tap_is_answered_only_after_its_hand_has_a_place(paced):
    a = paced.people[0]
    await a.says("/newgame")
    paced.world.flood.hold(paced.group.id, paced.clock.now() + 8)
    assert await a.taps("Join") == "You are seated."
    assert a.sees(paced.group)[-1].receiver is a.user


async def test_the_log_and_the_metrics_say_why_a_hand_was_refused(club, caplog):
    caplog.set_level(logging.INFO, "bot")
    placed = counted("placed")
    a, b, *_ = await club.deal(private=False)
    assert counted("placed") >= placed + 4
    before = {outcome: counted(outcome) for outcome in ("not-admin", "no-tap")}
    await club.wait(20)
    club.world.ephemeral.mode = "refused"
    await a.taps("My cards")
    club.world.remove(b.hand)
    await a.says("/pause")
    assert {outcome: counted(outcome) - n for outcome, n in before.items()} == {
        "not-admin": 1,
        "no-tap": 1,
    }
    assert "Telegram refused a hand in the group at table 1" in caplog.text
    assert "BOT_NOT_ADMIN" in caplog.text.upper()


async def test_a_hand_whose_cards_are_always_refused_is_not_opened_for_ever(club):
    club.group.members[club.world.bot.id] = "administrator"
    opened = []

    def vanish(message):
        if getattr(message, "receiver", None):
            opened.append(message)
            del club.group.ephemeral[message.receiver.id, message.id]

    club.world.watchers.append(vanish)
    await club.people[0].says("/newgame")
    await club.people[0].taps("Start")
    await club.wait(20)
    assert 1 <= len(opened) <= 2
    assert (
        "📭 Player A" in club.table or club.people[0].offered()
    )  # Start may open the private chat.


@pytest.mark.parametrize("error", ["PEER_ID_INVALID", "USER_IS_BLOCKED"])
async def test_one_players_refused_hand_does_not_pause_everyone(club, monkeypatch, error):
    a, *_, d = await club.deal("KH", private=False)
    edit = Methods.editEphemeralMessageText

    def refuse_d(self, call):
        if int(call["receiver_user_id"]) == d.user.id:
            raise bad_request(error)
        return edit(self, call)

    monkeypatch.setattr(Methods, "editEphemeralMessageText", refuse_d)
    await a.taps("K♥")
    await club.wait(20)
    await a.says("/resume")
    await club.wait(5)
    assert "Paused" not in club.table


async def test_an_unknown_refusal_of_everything_does_not_cost_cards(club):
    a, *_ = await club.deal("KH", private=False)
    club.group.muted, club.group.muted_error = True, "UNHEARD_OF"
    await a.taps("K♥")
    await club.wait(200)
    table = await club.server.tables.get(1)
    assert (table.status, table.move_number) == ("paused", 2)
    assert club.table_message()
