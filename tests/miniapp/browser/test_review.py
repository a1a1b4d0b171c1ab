"""A finished hand, stepped through on the page."""

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_review_leads_to_its_trick_and_steps_on_from_there(venue):
    venue.stack(4, ["3H", "4H", "KH", "AH 2H 5H AS KS QS AC"])
    await venue.seat(venue.people[:4], "/newgame to 1")
    await venue.mover.taps("♠")
    for person, card in zip(venue.people, ("3♥", "4♥", "K♥", "2♥"), strict=False):
        await venue.until(lambda person=person: venue.mover is person)
        await person.taps(card, person.hand)
    await venue.play(4)
    view = await venue.open_app(venue.people[5])
    await venue.concede_the_hand(*venue.people[1:4:2])
    await view.taps("Review")
    await view.sees("The deal")
    assert await view.page.locator(".chip").count() == 52
    await view.until(lambda: view.all("review")[-1]["remarks"])
    await view.page.locator("button.remark.mistake").first.tap()
    assert await view.page.locator(".chip.was-played").count() == 4
    assert await view.page.locator(".chip.was-better").count() >= 1
    before = await view.page.locator(".chip").count()
    await view.taps("Earlier" if before < 52 else "Later")
    assert abs(await view.page.locator(".chip").count() - before) == 4
