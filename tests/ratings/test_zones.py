import pytest

from bot.ratings import zones


@pytest.mark.parametrize(
    ("zone", "spellings"),
    [
        ("Asia/Tehran", "Asia/Tehran|asia / tehran|TEHRAN|تهران|ايران|Iran|به وقت تهران|IRST"),
        ("America/Toronto", "Toronto|تورنتو|Toronto, Canada|toronto time"),
        ("America/Los_Angeles", "Los Angeles|los-angeles|لس‌آنجلس|لس آنجلس|PST"),
        ("America/New_York", "EST|new york|نیویورک"),
        ("America/Sao_Paulo", "São Paulo"),
        ("Europe/Berlin", "Germany|آلمان|CET"),
        ("UTC", "utc|GMT"),
        ("UTC+03:00", "GMT+3|Etc/GMT+3|utc +3|+03:00"),
        ("UTC+03:30", "+3:30|UTC+0330|GMT+3.5|+۳:۳۰|۳:۳۰+"),
        ("UTC-05:00", "GMT-5|UTC−5"),
    ],
)
def test_a_zone_is_read_as_people_type_it(zone, spellings):
    for typed in spellings.split("|"):
        found = zones.find(typed)
        assert str(found) == zone, typed
        assert zones.zone_named(str(found)) == found


@pytest.mark.parametrize("typed", ["Narnia", "Canada", "+15", "+3:10", "3", "../etc", "localtime"])
def test_what_names_no_one_zone_is_not_guessed_at(typed):
    assert zones.find(typed) is None
