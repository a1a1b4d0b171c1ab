from random import Random

from bot.daily.scores import Field, Merit, Parting, parting


def field(par, *tries):
    made = Field(Merit(*par))
    for each in tries:
        made.add(Merit(*each))
    return made


def test_the_days_first_player_is_measured_against_par():
    scores = [field((2, 95), own).score(Merit(*own)) for own in ((3, 10), (2, 95), (1, 100))]
    assert scores == [100, 50, 0]


def test_tricks_come_first_and_accuracy_breaks_ties():
    tries = [(3, 60), (1, 99), (1, 80), (1, 80)]
    made = field((-1, 100), *tries)
    assert [made.score(Merit(*own)) for own in tries] == [100, 75, 37.5, 37.5]


def test_the_scores_of_a_deal_with_pars_come_to_half_on_average():
    rng = Random(0)
    par, *tries = [Merit(rng.randint(-2, 2), rng.choice((90, 100))) for _ in range(50)]
    made = field(par, *tries)
    assert round(sum(map(made.score, [par, *tries])) / 50, 6) == 50


def test_two_tries_part_at_their_first_different_move():
    own = "S AS 2S 3S 4S KH"
    assert parting(own, "H AS") == Parting(0, "S", "H")
    assert parting(own, "S AS 2S 3S 5S") == Parting(1, "4S", "5S")
    assert parting(own, "S AS 2S 3S 4S QH") == Parting(2, "KH", "QH")
    assert parting(own, own) is None
