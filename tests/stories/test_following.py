"""Whole matches at Telegram's budgets, by people who never scroll."""

import re

import pytest

from bot.sandbox.model import Message
from tests.support.people import find_button, plain
from tests.support.phone import buttons_in_sight

LINES_OF_TALK_A_TRICK = 5


class Watcher:
    """Remembers the lines that each person's hand has shown them since their own last card."""

    def __init__(self, club, people):
        self.unseen = {person.user: [] for person in people}
        self.lines = {person.user: set() for person in people}
        club.world.watchers.append(self._saw)

    def _saw(self, event):
        if isinstance(event, Message) and event.receiver:
            self.lines[event.receiver].update(plain(event.text).splitlines())

    def played(self, person, label):
        self.unseen[person.user], self.lines[person.user] = [], set()
        for user, cards in self.unseen.items():
            if user is not person.user:
                cards.append(f"{label} {person.name}")

    def missed_by(self, person):
        shown = self.lines[person.user]
        return [p for p in self.unseen[person.user] if not any(s.startswith(p) for s in shown)]


async def reach_the_hand(club, person):
    """Returns the taps that it took, with a button that came by half of the turn."""

    def hand_in_sight():
        return buttons_in_sight(person.offered()[0], person.user)

    def button_in_sight():
        return find_button(
            [post for post in club.posts() if buttons_in_sight(post, person.user)], "My cards"
        )

    await club.until(lambda: hand_in_sight() or button_in_sight(), within=31)
    if hand_in_sight():
        return 0
    await person.presses(*button_in_sight())
    await club.until(lambda: person.offered() and hand_in_sight(), within=2)
    return 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "group"),
    [
        (4, "talkative"),
        (4, "quiet, with pictures"),
        (3, "quiet"),
        (2, "talkative, with the bot an admin"),
    ],
)
async def test_each_turn_finds_the_hand_within_reach_and_every_card_named(paced, players, group):
    club, people = paced, paced.people[:players]
    if "admin" in group:
        club.group.members[club.world.bot.id] = "administrator"
    if "pictures" in group:
        await club.prefer("Picture table")
    watcher, taps, talk = Watcher(club, people), [], 0
    # What moves a hand in a quiet group is a new deal, so those matches are longer.
    points = 3 if group == "quiet" else 1
    await club.seat(people, f"/newgame {players} to {points}", private=False)
    while True:
        await club.until(lambda: club.mover or club.finished())
        if club.finished():
            break
        if "talkative" in group:
            talk += LINES_OF_TALK_A_TRICK
            for _ in range(talk // players):
                club.world.say(club.people[6].user, club.group, "What a card!")
            talk %= players
            for old in [m for m in club.group.messages.values() if not m.sender.is_bot][:-15]:
                club.world.remove(old)  # Far out of sight, it would only slow the story down.
        await club.wait(1)
        person = club.mover
        taps.append(await reach_the_hand(club, person))
        assert watcher.missed_by(person) == []

        await club.wait(club.choices.choice([1, 1, 3, 7]))
        hand, moves = person.offered()
        button = club.choices.choice(moves)
        if button["text"].startswith("▸") and "discard" not in hand.text:
            watcher.played(person, plain(button["text"]).lstrip("▸"))
        if "moved your cards" in await person.presses(hand, button):
            await club.until(lambda hand=hand: find_button([hand], "Yes"))
            hand, [button] = person.offered()
            assert await person.presses(hand, button) == ""
        await club.until(lambda p=person, b=button: not p.offered() or b not in p.offered()[1])

    assert len(taps) > 20
    assert (max(taps) == 0) == (group != "talkative")
    assert club.world.flood.refusals == 0
    assert not any(post.text.endswith(" to play") for post in club.posts())


async def test_talk_brings_the_table_down(paced):
    await paced.deal(private=False)
    for _ in range(20):
        last_word = paced.world.say(paced.people[6].user, paced.group, "Who has the ace?")
    await paced.wait(31)  # The nudge's id tells how much has been said.
    await paced.play(1)
    await paced.until(lambda: paced.table_message().order > last_word.order, within=4)
    await paced.wait(1)
    assert sum(post.text.startswith("Hand 1") for post in paced.posts()) == 1


async def test_a_tap_on_a_hand_that_missed_an_edit_brings_a_fresh_one(club):
    a, b, *_ = await club.deal("KH", "2H", private=False)
    await club.wait(20)
    hand, card = find_button([a.hand], "K♥")
    lost = iter([True])
    club.world.ephemeral.lose = lambda: next(lost, False)
    await a.presses(hand, card)
    club.world.ephemeral.lose = lambda: False
    assert not b.offered()
    await b.taps("2♥", b.hand)
    assert "2♥ You" in plain(b.hand.text)


async def test_a_refused_fresh_hand_leaves_the_old_one_working(club):
    a, *_ = await club.deal("KH", private=False)
    hand = a.hand
    club.world.ephemeral.mode = "refused"
    await a.taps("K♥")
    assert a.hands == [hand]
    assert "K♥ You" in plain(hand.text)


async def test_a_cut_and_the_winner_are_marked_and_a_hand_speaks_to_its_holder(club):
    diamonds = ["QD", "5D", "9D", "2D", "3D", "4D", "6D", "7D", "8D", "TD", "JD", "KD", "AD"]
    hands = [" ".join(diamonds[n::3]) for n in range(3)]
    a, b, c, d = await club.deal(*hands, "3S")
    for person, card in ((a, "Q♦"), (b, "5♦"), (c, "9♦"), (d, "3♠")):
        await person.taps(card)
    assert "Last trick\nQ♦ Player A\n5♦ Player B\n9♦ Player C\n3♠ Player D ✓ took it" in club.table
    hand = plain(b.hand.text)
    assert "Q♦ Player A\n5♦ You\n9♦ Player C\n3♠ Player D (partner) ✓ took it" in hand
    assert "🔴 Us: 0 marks · 1 trick\n" in hand and hand.endswith("Waiting for Player D (partner)")


async def test_a_timeout_is_told_with_what_the_next_would_cost(club):
    a, b, *_ = await club.deal()
    await club.wait(61)
    assert "One more miss, and you count as away" in a.hand.text
    assert "The computer played for Player A" in club.table
    assert "The computer played for Player A" in b.hand.text
    await club.play(9)
    assert "computer played" not in club.table + a.hand.text


async def test_what_is_done_in_private_is_told_at_the_table(club):
    a, b, c, d = await club.deal()
    await b.says("/leave", b.private)
    assert "Player B left" in club.table
    await club.people[4].taps("Get a seat")
    assert "Player E took a seat" in a.hand.text
    assert "Which table" in await c.says("/endgame", c.private)
    await c.taps("Table 1: Player A")
    assert "End the match? Votes: 1 of the 2" in club.table
    assert "Only those who began" in await club.people[4].taps("I agree", club.table_message())
    await d.taps("I agree", d.hand)
    assert "ended early" in club.posts()[-1].text


async def test_nothing_that_has_happened_changes_its_name(club):
    spades = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
    a, b, *_ = await club.deal(spades, command="/newgame to 1")
    await a.taps("A♠")
    await a.says("/leave")
    await club.people[4].taps("Get a seat")
    assert "A♠ 🔵 Player A" in club.table
    assert "A♠ Player A (your seat)" in plain(club.people[4].hand.text)
    await club.play(3)
    assert "A♠ Player A ✓" in club.table
    await club.fast_forward()
    ending = plain(club.posts()[-1].text)
    assert "The match goes to Player E, Player C" in ending
    assert "no win for Player A, after a walk-out" in ending
    assert "Hakem was Player A" in await b.says("/score")


async def test_three_players_counts_say_whose_they_are(club):
    await club.seat(club.people[:3], "/newgame 3 to 1", options={"three_ending": "unbeatable"})
    assert "⚙ Until unbeatable" in club.table
    await club.fast_forward()
    counts = re.findall(r"(Player .): \d marks? · (\d+) trick", plain(club.posts()[0].text))
    assert [name for name, _ in counts] == ["Player A", "Player B", "Player C"]
    most, second, _ = sorted((int(tricks) for _, tricks in counts), reverse=True)
    played = sum(int(tricks) for _, tricks in counts)
    assert played == 17 or most > second + 17 - played


async def test_namesakes_differ_in_the_ranking_and_nobody_is_a_best_partner_for_losing(club):
    a, b = club.people[:2]
    a.user.name = b.user.name = "Sam"
    await club.deal("AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", command="/newgame to 1")
    await club.fast_forward()
    assert re.findall(r"Sam \(no. \d\)", await a.says("/top")) == ["Sam (no. 1)", "Sam (no. 2)"]
    stats = await b.says("/stats")
    assert "Sam (no. 2)" in stats
    assert "Best partner" not in stats
