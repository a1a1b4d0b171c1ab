import pytest

from bot.game import match as matches
from bot.game.cards import cards, winning_index
from bot.game.refusals import MustFollowSuit, NotHeld, NotNow, NotYourTurn
from bot.game.view import view
from tests.support.matches import after, dealt

NO_HEARTS = "4S 3D 5S 6S 7S 8S 9S TS JS QS KS AS 2S"


@pytest.mark.parametrize(
    ("trump", "trick", "winner"),
    [
        ("S", "AH 3H 2H 4S", "4S"),
        ("S", "KH AH 3H 2H", "AH"),
        ("S", "QD 3S 5D 2D", "3S"),
        ("S", "2D AC AH KC", "2D"),
        ("S", "2D 3S 4S AD", "4S"),
        ("sars", "KH AH 2H AS", "AH"),
        ("nars", "AH KH 3H 2S", "3H"),
        ("nars", "AH 3H 2H KH", "2H"),
        ("tak-nars", "2H AH 3H KH", "AH"),
        ("tak-nars", "KH 3H 2H QH", "2H"),
    ],
)
def test_who_wins_a_trick(trump, trick, winner):
    assert cards(trick)[winning_index(cards(trick), trump)] == winner


def test_of_two_equal_cards_the_first_wins():
    assert winning_index(cards("9H AH 5H AH KH KH"), "S") == 1


def test_the_winner_leads_any_card():
    match = after(dealt("AH", "3H", "2H", NO_HEARTS), "S AH 3H 2H 4S 3D")
    assert (match.hand.leader, match.hand.trick) == (3, ("3D",))


@pytest.mark.parametrize(
    ("seat", "move", "refusal"),
    [(1, "AC", MustFollowSuit), (2, "2H", NotYourTurn), (1, "2H", NotHeld), (1, "H", NotHeld)],
)
def test_illegal_moves_say_why(seat, move, refusal):
    match = after(dealt("AH", "3H AC", "2H", ""), "S AH")
    with pytest.raises(refusal):
        matches.apply(match, seat, move)


@pytest.mark.parametrize("move", ["sars", "redeal", "2H"])
def test_the_standard_hakem_can_only_name_a_suit(move):
    with pytest.raises(NotNow):
        after(dealt("2H 3H 4H 5H 6H", "", "", ""), move)


def test_a_redeal_needs_five_low_cards_and_comes_once_a_hand():
    assert "redeal" not in view(dealt("2H 3H 4H 5H JH", "", "", "", redeal=True), 0).moves
    low = dealt("2H 3H 4H 5H TH", "", "", "", redeal=True)
    again = matches.deal_again(after(low, "redeal"), low.hand.deal)
    assert (len(again.hands), again.hand.hakem) == (1, 0)
    assert "redeal" not in view(again, 0).moves


def test_two_players_discard_then_draw_to_thirteen():
    match = after(dealt("AS KS 2H 3H 4H", "AD KD QD 2C 3C"), "S 2H 3H 4H 2C 3C")
    first, second, third, fourth = match.hand.stock[:4]
    assert (view(match, 0).offered, view(match, 1).offered) == (first, None)
    match = after(match, "keep pass")
    assert match.hand.held == (("AS", "KS", first), ("AD", "KD", "QD", fourth))
    assert (view(match, 0).discarded[-1], view(match, 1).discarded[-1]) == (second, third)
    match = after(match, "keep " * 19)
    assert [len(held) for held in match.hand.held] == [13, 13]
    assert (match.hand.phase, match.hand.turn) == ("play", 0)
