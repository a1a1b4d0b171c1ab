import pytest

from bot.coach import Coach, Trend
from bot.storage import reviews
from tests.support.tables import A, B, House


@pytest.mark.parametrize(
    ("accuracies", "trend"),
    [
        ([], None),
        ([60, 70, 80], Trend(3, 70, None)),
        ([0, 60, 70, 80, 90], Trend(2, 85, 65)),
        ([0] * 5 + [90] * 10 + [70] * 10, Trend(10, 70, 90)),
    ],
)
async def test_the_latest_hands_are_set_beside_as_many_before(furnished, accuracies, trend):
    house = House(furnished)
    table = await house.seat(A, B)
    for hand, accuracy in enumerate(accuracies, 1):
        await reviews.save(furnished, table.id, hand, {}, table.league, {A.id: accuracy, B.id: 1})
    assert await Coach(house.tables, None).trend(A.id, table.league) == trend
