"""After a hand, anyone can ask who threw it away."""

import asyncio
import re

from bot import coach
from bot.storage import schema
from tests.support.club import quick_expert
from tests.support.people import cards_in, find_button, labels, plain


async def first_result(club, command="/newgame to 5"):
    """Player D holds the ace, and lets the king take the first trick."""
    await club.deal("3H", "4H", "KH", "AH 2H 5H AS KS QS AC", command=command)
    for person, card in zip(club.people, ("3♥", "4♥", "K♥", "2♥"), strict=False):
        await person.taps(card, person.hand)
    await club.fast_forward(lambda table: table.match.deals == 2)
    await club.until(lambda: club.mover)
    return find_button(club.posts(), "🎓")[0]


async def review_for(person, result):
    await person.taps("🎓", result)
    return person.sees(person.private)[-1]


def counted(club):
    """How many cards have been weighed."""
    calls, real = [], club.evaluator
    club.evaluator = lambda: calls.append(1) or real()
    return calls


async def test_a_review_opens_for_the_asker_alone_and_costs_the_group_nothing(club):
    result, watcher, player = await first_result(club), club.people[5], club.people[0]
    calls = []
    club.stand_in.on_exchange = lambda exchange: calls.append(exchange.call.get("chat_id"))
    review = await review_for(watcher, result)
    text = plain(review.text)
    mistakes = re.findall(r"❌ Trick (\d+): Player [A-D] played \S+\n\S+ was better", text)
    assert "Review of hand 1" in text and 1 <= len(mistakes) <= 2
    assert "chance of winning the hand fell from about" in text and "⭐" in text
    assert len(re.findall(r"Player [A-D]: \d+%", text)) == 4

    own = await review_for(player, result)
    await watcher.taps(f"Trick {mistakes[0]}", review)
    assert f"trick {mistakes[0]} of" in review.text and "was better" in review.text
    await watcher.taps("Back", review)
    await watcher.taps("all cards up", review)
    assert len(set(cards_in(review.text))) == 52
    assert "Your accuracy" in own.text and "any clock" in own.text
    assert club.group.id not in calls and watcher.user.id in calls

    assert await player.taps("Back to my cards", own) == ""
    await club.until(lambda: player.hand is not own)
    assert player.sees(player.private)[-1] is player.hand


async def test_a_review_is_made_once_and_outlives_a_restart(club):
    result, weighed = await first_result(club), counted(club)
    text = (await review_for(club.people[4], result)).text
    cards = len(weighed)
    await club.stop()
    await club.start()
    assert (await review_for(club.people[5], result)).text == text
    assert len(weighed) == cards >= 28


async def test_no_review_is_given_of_the_hand_in_play(club):
    result, player = await first_result(club), club.people[0]
    forged = {"callback_data": result.keyboard[0][0]["callback_data"].removesuffix("1") + "2"}
    assert "only once it is over" in await player.presses(result, forged)
    review = await review_for(player, result)
    page = find_button([review], "all cards up")[1]["callback_data"]
    code, before = page.split(":")[1], review.text
    assert "only once it is over" in await player.presses(review, {"callback_data": f"rp:{code}:2"})
    assert "only once it is over" in await player.says(f"/start review-2-{code}", player.private)
    assert "names no match" in await player.says("/start review-1-guess", player.private)
    assert "not one of mine" in await player.presses(result, {"callback_data": page})
    assert review.text == before


async def test_one_person_gets_only_so_many_new_reviews_an_hour(club, monkeypatch):
    monkeypatch.setattr(coach, "REVIEWS_AN_HOUR", 1)
    await first_result(club)
    await club.fast_forward(lambda table: table.match.deals == 3)
    results = [post for post in club.posts() if "🎓 Review" in labels(post)]
    eager, other = club.people[4:6]
    assert "was better" in (await review_for(eager, results[0])).text
    assert "in an hour" in (await review_for(eager, results[1])).text
    await review_for(other, results[1])
    assert "in an hour" not in (await review_for(eager, results[1])).text  # It is kept by now.


async def test_your_own_mistakes_come_first_and_your_accuracy_joins_your_record(club):
    result, loser = await first_result(club), club.people[3]
    assert "Accuracy" not in await loser.says("/stats")
    text = plain((await review_for(loser, result)).text)
    accuracy = re.search(r"You (won|lost) \d–\d.\nYour accuracy: (\d+)%", text)[2]
    assert "❌ Trick 1: you played 2♥.\nA♥ was better.\nIt would have taken the trick." in text
    assert text.rindex("you played") < text.index("Player ")
    for chat in (club.group, loser.private):
        assert f"Accuracy: {accuracy}% in the last reviewed hand" in await loser.says(
            "/stats", chat
        )
    assert "Accuracy" not in await loser.says("/stats", club.add_group("Another", [loser]))


async def test_a_loser_who_could_do_nothing_is_told_so(club):
    await club.deal("AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", command="/newgame to 1")
    await club.fast_forward()
    luck = "lopsided: Player A, Player C got 2 of the 4 aces and 13 of the 13 trumps."
    assert club.posts()[-1].text.endswith(luck)
    review = await review_for(club.people[1], club.posts()[-2])
    assert "You lost 0–7.\nYour accuracy: 100%\nI found no clear mistake" in plain(review.text)


async def test_without_the_expert_the_hand_can_still_be_stepped_through(open_club):
    async def broken():
        raise ImportError("no Numba")

    club = await open_club(start=False)
    club.load_expert = broken
    await club.start()
    review = await review_for(club.people[0], await first_result(club))
    assert "cannot run on this server" in review.text
    await club.people[0].taps("all cards up", review)
    assert len(set(cards_in(review.text))) == 52


async def test_a_hint_is_the_experts_and_is_searched_once(open_club):
    searched = []

    async def load():
        return lambda seen, rng, effort: searched.append(seen.seat) or seen.moves[-1]

    club = await open_club(start=False)
    club.load_expert = load
    await club.start()
    await club.seat(club.people[:4], options={"hints": True})
    hakem = club.mover
    hints = {await hakem.taps("Hint", hakem.hand) for _ in range(3)}
    assert len(hints) == len(searched) == 1 and hints.pop().startswith("💡 Call ♦")


async def test_a_card_that_the_clock_played_is_not_blamed_on_the_person(open_club):
    async def load():
        return lambda seen, rng, effort: "2H"

    club = await open_club(start=False)
    club.load_expert = load
    await club.start()
    await club.deal("3H", "4H", "KH", "AH 2H 5H AS KS QS AC", command="/newgame to 3")
    for person, card in zip(club.people, ("3♥", "4♥", "K♥"), strict=False):
        await person.taps(card, person.hand)
    await club.wait(70)
    await club.fast_forward(lambda table: table.match.deals == 2)
    review = await review_for(club.people[3], find_button(club.posts(), "🎓")[0])
    assert "Your accuracy" in review.text and "Trick 1:" not in review.text


async def test_a_busy_coach_says_so_holds_up_no_table_and_charges_nothing(open_club, monkeypatch):
    monkeypatch.setattr(coach, "REVIEWS_AN_HOUR", 1)
    loaded = asyncio.Event()

    async def load():
        await loaded.wait()
        return await quick_expert()

    club = await open_club(start=False, turn_seconds=0)
    club.load_expert = load
    await club.start()
    result, asker = await first_result(club), club.people[5]
    for _ in range(coach.MOST_WAITING_A_PERSON):
        await asker.taps("🎓", result)
    assert "still on your earlier reviews" in (await review_for(asker, result)).text
    await club.play(4)
    await club.wait(2 * coach.PATIENCE_SECONDS + 5)
    assert "tables in play come first" in asker.sees(asker.private)[-1].text
    loaded.set()
    assert "was better" in (await review_for(asker, result)).text


async def test_a_stored_review_that_is_damaged_is_made_again(club):
    result, a = await first_result(club), club.people[0]
    whole = (await review_for(a, result)).text
    await club.server.database.execute(schema.reviews.update().values(findings={"cut": 1}))
    await club.restart()
    calls = counted(club)
    assert (await review_for(a, result)).text == whole and calls
