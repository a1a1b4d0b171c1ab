from collections import Counter

import pytest

from bot.game.cards import PACK, cards
from bot.game.dealing import deal, draw_aces
from bot.game.rules import Rules


def test_the_first_ace_makes_the_hakem():
    draw = draw_aces(Rules(), cards("2S 3S AH AS"), first_seat=3)
    assert (draw.hakem, draw.turned, draw.seating) == (1, 3, (0, 1, 2, 3))


def test_the_second_ace_skips_the_hakem_and_seats_the_partner_opposite():
    draw = draw_aces(Rules(partners="aces"), cards("AS 2S 3S 4S AH"), first_seat=0)
    assert (draw.hakem, draw.seating) == (0, (0, 2, 1, 3))


def test_with_six_a_third_ace_completes_the_side():
    draw = draw_aces(Rules(players=6, partners="aces"), cards("5S AS AH AD"), first_seat=0)
    assert (draw.hakem, draw.seating[1::2]) == (1, (1, 2, 3))


def test_cards_come_in_packets_of_five_four_and_four_from_the_hakem():
    assert deal(Rules(), PACK, hakem=2).hands[2] == PACK[:5] + PACK[20:24] + PACK[36:40]


def test_the_packs():
    assert set(PACK) - set(Rules(players=3).variant.pack) == {"2C"}
    six = Counter(Rules(players=6).variant.pack)
    assert (six.total(), six["5C"], six["5D"], six["5S"], six["4S"]) == (78, 1, 1, 2, 0)


@pytest.mark.parametrize("rules", [{"players": 5}, {"points": True}, {"bam": 1}, {"jokers": 2}])
def test_unknown_rules_are_named(rules):
    with pytest.raises(ValueError, match=next(iter(rules))):
        Rules.from_dict(rules)
