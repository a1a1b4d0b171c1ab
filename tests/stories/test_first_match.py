"""From /newgame to Rematch."""

from tests.support.people import cards_in, labels, plain


async def test_added_to_a_group_it_says_how_to_begin(club):
    club.world.set_bot_status(club.group, club.people[0].user, "member", was="left")
    await club.settle()
    [welcome] = club.posts()
    assert "Tap New game" in welcome.text and labels(welcome) == ["🃏 New game"]


async def test_it_registers_a_menu_in_each_language_and_answers_all_of_it(club):
    assert set(club.world.menus) == {"", "fa"}
    someone = club.people[0]
    for entry in club.world.menus[""]:
        said = await someone.says(f"/{entry['command']}", someone.private)
        assert said, entry
        assert "went wrong" not in said


async def test_the_last_join_starts_the_match_and_only_the_hakem_sees_cards(club):
    a, *others = await club.deal("AS KS 9S 2H 3D", trump=None, by_taps=True)
    assert "made Player A hakem" in club.table
    assert "👉 🔵 Player A 👑 naming trump" in club.table
    assert set(cards_in(a.hand.text)) == {"AS", "KS", "9S", "2H", "3D"}
    assert labels(a.hand)[:4] == ["♠", "♥", "♣", "♦"]
    for other in others:
        assert not cards_in(other.sees(other.private)[-1].text)

    await a.taps("♠")
    assert [len(person.cards) for person in (a, *others)] == [13] * 4
    assert a.cards[:2] == ["AS", "KS"]
    assert "Friday Hokm" in a.hand.text


async def test_the_table_and_the_hand_show_the_trick(club):
    a, b, c, d = await club.deal("KH", "AH", "2H 9H", "3H")
    await a.taps("K♥")
    await b.taps("A♥")
    assert club.table.splitlines()[:8] == [
        "Hand 1 · Hokm ♠ spades · to 7",
        "🔵 0 marks · 0 tricks",
        "🔴 0 marks · 0 tricks",
        "",
        "K♥ 🔵 Player A 👑",
        "A♥ 🔴 Player B (winning)",
        "👉 🔵 Player C",
        "▫ 🔴 Player D",
    ]
    assert "Your turn · follow ♥" in plain(c.hand.text)
    assert cards_in(c.hand.text) == ["KH", "AH"]
    assert {label[-1] for label in labels(c.hand) if "▸" in label} == {"♥"}

    await c.taps("2♥")
    await d.taps("3♥")
    assert "Last trick\nK♥ Player A\nA♥ Player B ✓ took it\n2♥ Player C\n3♥ Player D" in club.table
    assert "🔴 0 marks · 1 trick\n" in club.table


async def test_a_kot_gets_its_moment_and_a_line_in_the_score(club):
    a, *_ = await club.deal("AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S")
    await club.fast_forward(lambda table: table.move_number == 28)
    await club.play(1)
    result, table = club.posts()
    assert "💥 Kot!\n🔵 Player A, Player C won: +2\n🔵 2 marks · 7 tricks" in plain(result.text)
    assert labels(result) == ["🎓 Review"]
    assert "Hand 2" in table.text
    score = await a.says("/score")
    assert "2 marks  ||" in score
    assert "1. 🔵 Player A, Player C won: +2\nTricks 🔵 7 · 🔴 0 · kot\nHakem was Player A" in score


async def test_a_finished_match_leaves_a_sheet_totals_and_a_rematch(club):
    a, b, c, d = club.people[:4]
    await club.seat([a, b, c, d], "/newgame to 1")
    await club.fast_forward()
    ending = club.posts()[-1]
    assert ending.photo
    last_word = plain(a.hand.text)
    assert "The match goes to" in last_word and len(cards_in(last_word)) == 4
    assert labels(a.hand) == ["Rematch"]
    totals = await a.says("/score")
    assert "Match 1 · 15 Jan 2027" in totals
    assert "Matches here: 1" in totals

    for person in (d, c, b):
        await person.taps("Rematch", ending)
    await a.taps("Rematch", a.sees(a.private)[0])
    assert "Hand 1 · to 1" in club.table
    assert all(f"{side} {p.name}" in club.table for side, p in [("🔵", a), ("🔴", b)])


async def test_one_person_plays_at_once_in_a_group(club):
    a = club.people[0]
    await a.says("/newgame to 1")
    await a.taps("Start")
    await club.play_to_the_end()
    assert not club.unanswered()


async def test_alone_in_private_the_table_and_the_hand_are_one_message(club):
    a = club.people[0]
    club.stack("AS")
    await a.says("/newgame to 1", a.private)
    await a.taps("Start")
    await a.taps("♠")
    assert len(a.sees(a.private)) == 1
    assert "Your partner: 🤖 Tahmineh" in a.hand.text
    await club.fast_forward()
    await a.taps("Rematch")
    await club.until(a.offered)


async def test_a_newcomer_is_taken_to_the_bot_and_finds_a_seat_waiting(open_club):
    club = await open_club(hands_in_group=False)
    a = club.people[0]
    await a.says("/newgame")
    await a.taps("Join 🔴")
    assert "🔴 Team: Player A" in club.table
    assert "📭" not in club.table
    assert "You are seated" in a.sees(a.private)[-1].text


async def test_people_can_change_sides_and_add_computers(club):
    a, b = club.people[:2]
    await a.says("/newgame")
    await a.taps("Join 🔵")
    assert await a.taps("Join 🔵") == "You are already seated."
    await a.taps("Join 🔴")
    assert await b.taps("Options") == await b.taps("Start") == "Join the table first."
    options = await a.opens(a.taps("Options"))
    await a.finds(options, "Seat a computer")
    await a.taps("Seat a computer")
    assert "🔵 Team: (free), (free)\n🔴 Team: Player A, 🤖 Zal" in club.table


async def test_newgame_during_a_match_points_to_the_table(club):
    a, *_ = await club.deal()
    assert "There is a table here already" in await a.says("/newgame")
    assert club.posts()[-1].reply_to == club.table_message().id


async def test_what_is_not_for_us_gets_no_reply(club):
    for text in ("/newgame@OtherBot", "/dance", "newgame", "hello /newgame"):
        assert await club.people[0].says(text) is None


async def test_an_edited_command_and_a_chain_of_replies_are_not_taken_for_more(club):
    a = club.people[0]
    message = club.world.post(club.group, a.user)
    message.text = "/newgame"
    club.world.push({"edited_message": message.wire()})
    await club.settle()
    assert not club.posts()
    club.world.push({"message": message.wire() | {"message_thread_id": 77}})
    await club.settle()
    assert [post.topic for post in club.posts()] == [0]
