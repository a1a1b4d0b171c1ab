import re

from bot.locales import FSI, LRI, PDI, RLM
from bot.sandbox.model import Message
from tests.support.people import CARD, plain

NAMES = ["مینا", "داریوش", "سارا", "نیما"]


def record_everything(club):
    texts, buttons = [], []

    def note(event):
        if isinstance(event, Message):
            texts.append(event.text)
            buttons.extend(event.labels)
        else:
            texts.append(event.answer.get("text", ""))

    club.world.watchers.append(note)
    return texts, buttons


async def seat_in_persian(club, names):
    club.group.title = "حکم جمعه"
    for person, name in zip(club.people, names, strict=False):
        person.user.name, person.user.language, person.private.started = name, "fa-IR", True
    await club.people[0].says("/newgame تا ۳")
    options = await club.people[0].opens(club.people[0].taps("گزینه‌ها"))
    for label in ("💡", "راهنمایی:", "روشن"):
        await club.people[0].turns(options, label)
    for person, side in zip(club.people, "🔵🔴🔵🔴", strict=False):
        await person.taps(f"پایه‌ام {side}")


async def test_a_whole_match_in_persian_shows_no_english(club):
    texts, buttons = record_everything(club)
    await seat_in_persian(club, NAMES)
    await club.play(2)
    await club.mover.taps("راهنمایی")
    await club.wait(61)
    await club.people[4].taps("ورق‌های من")
    await club.play(6)
    await club.fast_forward(lambda table: table.match.deals == 2)
    await club.play(2)
    await club.fast_forward()
    for command in (
        "score",
        "stats",
        "top",
        "history",
        "rules",
        "help",
        "tips",
        "privacy",
        "settings",
        "confirm",
    ):
        assert await club.people[0].says(f"/{command}")
    for text in texts + buttons:
        assert not re.search("[A-Za-z0-9]", re.sub("/[a-z@_]+", "", CARD.sub("", text))), text
    assert all(line.startswith(RLM) for text in texts for line in text.splitlines() if line)


async def test_latin_names_and_cards_are_fenced_off(club):
    texts, _ = record_everything(club)
    await seat_in_persian(club, ["Sam 4", "Al-3", "سارا", "😀"])
    await club.play(7)
    await club.fast_forward()
    for text in texts:
        assert not re.search("[A-Za-z0-9]|[۰-۹]–", re.sub(f"[{LRI}{FSI}][^{PDI}]*{PDI}", "", text))


async def test_the_group_has_one_language_unless_a_player_chooses_another(club):
    a, b, *_ = await club.deal("KH", options={"hints": True})
    await b.says("/language", b.private)
    await b.taps("فارسی")
    assert "منتظر" in b.hand.text
    assert "Hand 1" in club.table
    assert await b.presses(b.hand, b.hand.keyboard[0][0]) == "نوبت Player A است."

    assert "Only an admin" in await b.says("/language fa")
    await a.says("/language fa")
    assert "دور ۱" in club.table
    assert "نوبت شماست" in a.hand.text  # Though A's app is in English.
    assert not re.search("[a-z]", await a.taps("راهنمایی"))
    await a.says("/language en", a.private)
    assert "Your turn" in a.hand.text
    await a.says("/language", a.private)
    await a.taps("Each table's language")
    assert any("نوبت شماست" in hand.text for hand in a.hands)


async def choose_pictures(club):
    await club.prefer("Picture table")


async def test_a_picture_table_is_edited_in_place(club):
    await choose_pictures(club)
    a, *_ = await club.deal("KH")
    table = club.table_message()
    before = table.photo
    await a.taps("K♥")
    assert before and table.photo not in (None, before)
    assert "👉 🔴 Player B" in plain(table.text)
    await club.fast_forward(lambda table: table.match.deals == 2)
    assert table.photo and table.labels == ["🎓 Review"]


async def test_where_photos_are_not_allowed_text_takes_over(club):
    await choose_pictures(club)
    a, *_ = await club.deal("KH", command="/newgame to 1")
    club.group.photos_allowed = False
    await a.taps("K♥")
    assert "K♥ 🔵 Player A" in club.table
    await club.fast_forward()
    assert not any(post.photo for post in club.posts())


async def test_a_picture_that_cannot_be_drawn_becomes_text(club, monkeypatch, caplog):
    monkeypatch.setattr("bot.pictures.render.render", lambda picture: 1 / 0)
    await club.seat(club.people[:1], "/newgame to 1")
    await club.fast_forward()
    assert club.posts()[-1].photo is None
    assert "could not be drawn" in caplog.text
    caplog.clear()
