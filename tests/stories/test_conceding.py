"""A beaten side gives up, and the winners get their due."""

import pytest

from bot.ratings.records import Records
from tests.support.people import labels, plain

SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


async def test_a_hand_is_conceded_once_both_partners_agree(club):
    a, b, _, d = await club.deal(SPADES)
    await club.play(2)
    assert "2 marks to the other side" in await b.says("/concede")
    assert "must agree too" in await b.taps("hand", club.posts()[-1])
    assert "give up the hand? Agreed: 1 of 2" in club.table
    assert "2 marks to the other side" in d.hand.text
    assert not any("I agree" in label for label in labels(b.hand))
    assert "other side's choice" in await a.taps("I agree", club.table_message())
    await d.taps("play on", d.hand)
    assert "Agreed" not in club.table and "Player D said no" in b.hand.text
    assert "not playing" in await club.people[5].says("/concede")
    await b.says("/concede")
    await b.taps("Give up this hand")
    await club.restart()
    await d.taps("I agree", d.hand)
    assert "Hand 2" in club.table and "🔵 2 marks" in club.table
    assert any("Player B, Player D conceded" in plain(post.text) for post in club.posts())
    assert "kot · conceded" in await a.says("/score")


async def test_a_conceded_match_is_an_ordinary_loss(club):
    await club.prefer("Picture table")
    a, b, _, d = await club.deal(trump=None)
    await b.says("/concede")
    question = club.posts()[-1]
    await b.taps("match", question)
    assert not question.keyboard and "asked their side to give up" in question.text
    await d.taps("I agree")
    assert "The match goes to Player A, Player C" in plain(club.posts()[-1].text)
    assert "Player B, Player D conceded the match" in plain(club.posts()[-1].text)
    assert "won 1 of 1" in await a.says("/stats")
    assert "Rating" in await b.says("/stats")
    [exported] = [each async for each in Records(club.server.tables).export(pytest.fail)]
    assert (exported["winner"], exported["conceded_by"], exported["hands"]) == (0, 1, [])


async def test_a_lone_person_decides_at_once_even_before_the_call(open_club):
    club = await open_club(pause_seconds=1)
    a = club.people[0]
    await a.says("/newgame 2", a.private)
    await a.taps("Start")
    await a.says("/concede", a.private)
    assert await a.taps("Give up this hand") == "Your side has conceded."
    await a.says("/concede", a.private)
    assert labels(a.sees()[-1]) == ["🏳 Give up the match", "Cancel"]
    await a.taps("Give up the match")
    await club.restart()
    await a.says("/history", a.private)
    await a.taps("Match 1")
    assert "hokm –" in plain(a.sees()[-1].text)
    await a.taps("1", a.sees()[-1])
    assert "the deal" in plain(a.sees()[-1].text)


async def test_the_question_can_be_cancelled_by_whoever_asked(club):
    a, b, *_ = await club.deal()
    await a.says("/concede")
    question = club.posts()[-1]
    assert "whoever asked" in await b.taps("Cancel")
    await a.taps("Cancel")
    assert question.text.startswith("Cancelled") and not question.keyboard


async def test_a_private_hand_tells_of_the_concession_that_ended_the_match(club):
    a, b = club.people[:2]
    await club.seat([a, b], "/newgame 2 to 1")
    await b.says("/concede")
    await b.taps("this hand")
    assert "🏳 Player B conceded the hand." in a.hand.text and "goes to Player A" in a.hand.text
    assert "conceded the hand" in club.posts()[-1].text


async def test_a_cancelled_question_can_be_asked_again_at_once(paced):
    a, *_ = await paced.deal()
    for _ in range(2):
        await a.says("/concede")
        await paced.until(lambda: "concede?" in paced.posts()[-1].text, within=10)
        await a.turns(paced.posts()[-1], "Cancel")
