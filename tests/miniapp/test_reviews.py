async def test_a_finished_hand_is_reviewed_for_the_page_that_asks(club, open_app):
    await club.deal("3H", "4H", "KH", "AH 2H 5H AS KS QS AC", command="/newgame to 5")
    for person, card in zip(club.people, ("3♥", "4♥", "K♥", "2♥"), strict=False):
        await person.taps(card, person.hand)
    asker = await open_app(club.people[5])
    other = await open_app(club.people[6])
    assert "only once it is over" in await asker.does("review:1")
    await club.fast_forward(lambda table: table.match.deals == 2)
    await club.until(lambda: asker.picture["game"]["phase"] == "call")
    assert await asker.taps("Review") == ""
    at_once, whole = asker.all("review")
    assert at_once == whole | {"remarks": None} and not other.all("review")
    assert len({card for held in whole["deal"] for card in held}) == 52
    mistake = next(remark for remark in whole["remarks"] if remark["better"])
    assert mistake["better"] in whole["deal"][mistake["seat"]]
    assert f"Trick {mistake['trick']}:" in mistake["lines"][0]
    assert "only once it is over" in await asker.does("review:2")

    assert asker.all("sheet")[-1]["luck"] == []
    await club.people[0].says("/endgame")
    await club.until(lambda: asker.picture["status"] == "closed")
    assert "aces" in asker.all("sheet")[-1]["luck"][0]
