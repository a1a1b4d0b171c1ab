"""A person's home in the private chat, and the menus that are theirs alone."""

from tests.support.people import find_button, labels, plain


async def test_alone_the_first_cards_are_two_taps_from_start(club):
    a = club.people[0]
    await a.opens_the_bot()
    await a.taps("computers")
    lobby = plain(a.hand.text)
    assert all(said in lobby for said in ("to 3 marks", "Computers: Normal", "Turn clock: off"))
    await a.taps("Start")
    await club.until(a.offered)


async def test_the_next_match_with_computers_remembers_the_choices(club):
    a = club.people[0]
    await a.opens_the_bot()
    await a.taps("computers")
    await a.sets(await a.opens(a.taps("Options")), "Marks to win: 1", "Computers: Easy", "Bam")
    await a.taps("Start")
    await club.fast_forward()
    await a.taps("Rematch")
    assert "Turn clock: off" in await a.says("/rules", a.private)
    await a.says("/leave", a.private)

    await a.sets(await a.opens(a.says("/settings", a.private)), "Computers: Expert")
    await a.taps("Home")
    await a.taps("With computers")
    lobby = plain(a.hand.text)
    assert "to 1 mark" in lobby and "Bam: on" in lobby and "Easy" not in lobby


async def test_only_what_was_chosen_is_remembered(club):
    a = club.people[0]
    await a.says("/newgame", a.private)
    await a.taps("Start")
    await a.says("/leave", a.private)
    await a.opens_the_bot()
    await a.taps("computers")
    assert "to 3 marks" in a.hand.text


async def test_with_friends_goes_straight_to_the_link(club):
    a, b = club.people[:2]
    await a.opens_the_bot()
    await a.taps("friends")
    assert "to 7 marks" in a.hand.text and "url" in find_button([a.hand], "Invite")[1]
    club.world.follow_link(b.user, a.hand.text.split()[-1])
    await club.until(lambda: "Player B" in a.hand.text)
    assert "open already" in await a.taps("With computers")


async def test_a_match_in_play_comes_first_and_its_hand_stays_at_the_bottom(club):
    a, *_ = await club.deal()
    await a.opens_the_bot()
    home, hand = a.sees(a.private)
    assert labels(home)[0] == "▶ Back to your table" and hand is a.offered()[0]
    await a.taps("Back to your table")
    assert a.offered()[0].order > hand.order


async def test_own_settings_show_their_present_values(club):
    a = club.people[0]
    await a.opens_the_bot()
    page = a.hand
    await a.turns(page, "Settings")
    assert labels(page)[:2] == ["🌐 My language: automatic", "👆 Confirm each card: off"]
    await a.sets(page, "Confirm each card", "My language: فارسی")
    assert labels(page)[:2] == ["🌐 زبان من: فارسی", "👆 تأیید هر ورق: روشن"]


async def test_browsing_the_options_leaves_the_lobby_to_the_others(club):
    a, b = club.people[:2]
    await a.says("/newgame")
    lobby = club.table_message()
    before = lobby.text, lobby.keyboard
    first = await a.opens(a.taps("Options"))
    assert (lobby.text, lobby.keyboard) == before and b.sees() == [lobby]
    second = await a.opens(a.taps("Options", lobby))
    await a.sets(second, "My language: فارسی")
    assert first not in a.sees() and "گزینه‌ها" in second.text and "Tap Join" in lobby.text


async def test_with_no_ephemeral_messages_the_options_are_a_message_of_their_own(open_club):
    club = await open_club(hands_in_group=False)
    a = club.people[0]
    await a.says("/newgame")
    await a.sets(await a.opens(a.taps("Options")), "Hints: on")
    await a.turns(club.posts()[-1], "Back")
    await club.people[1].taps("Done")
    await a.taps("Done")
    [lobby] = club.posts()
    assert "Hints: on" in lobby.text


async def test_a_group_chooses_its_language_among_its_settings(club):
    assert "تنظیمات" in (await club.prefer("Language: فارسی")).text


async def test_a_rematch_says_when_its_rules_are_no_longer_the_groups(club):
    a, b = club.people[:2]
    await club.seat([a, b], "/newgame 2 to 3")
    await club.prefer("Marks to win: 5")
    await club.concede(b)
    await a.taps("Rematch")
    assert "The group's settings are now: 🏁 Marks to win: 5." in club.table
