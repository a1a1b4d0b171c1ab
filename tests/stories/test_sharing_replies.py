"""One member cannot silence the bot."""

from benchmarks import spam
from tests.support.people import plain


async def test_under_spam_everyone_else_is_answered(paced):
    report = await spam.run(paced, minutes=2)
    assert len(report.waits) >= 5 and not report.dropped
    assert max(report.waits) <= 15 and report.refusals == 0


async def test_a_second_person_who_asks_the_same_is_answered_too(paced):
    await paced.deal()
    for person in paced.people[4:6]:
        await person.says("/score")
        await paced.wait(5)
    assert sum("Score" in plain(post.text) for post in paced.posts()) == 2


async def test_one_persons_answer_does_not_take_the_place_of_anothers(paced):
    admin, *others = paced.people
    for person, command in zip(others, ("/help", "/tips", "/privacy", "/rules"), strict=False):
        await person.says(command)
    await admin.says("/timezone Tehran")
    await others[5].says("/timezone nowhere")
    await paced.wait(30)
    assert all(any(said in p.text for p in paced.posts()) for said in ("is now", "no such time"))
