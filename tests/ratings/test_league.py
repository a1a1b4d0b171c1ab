"""A league's books: its lists, void matches and fresh starts."""

import asyncio
from datetime import UTC
from random import Random

import pytest
from sqlalchemy import select

from bot.ratings.calendar import Calendar, Period
from bot.ratings.rankings import Listing
from bot.ratings.records import Records
from bot.storage import schema
from bot.table.conceding import Concede
from bot.table.events import Stake
from bot.table.refusal import Refused
from bot.table.seating import Leave
from tests.support.databases import POSTGRES
from tests.support.quick_sqlite import hasten
from tests.support.simulation import SimulatedClock
from tests.support.tables import PEOPLE, A, B, C, D, E, House, earns_a_win

LISTS = [
    Listing(period, pairs)
    for period in (Period.ALL, Period.WEEK, Period.TONIGHT)
    for pairs in (False, True)
]


class Books:
    def __init__(self, database):
        clock = SimulatedClock()
        self.database, self.house = database, House(database, clock)
        self.records = Records(self.house.tables)
        self.corrections = self.records.corrections

    async def play(self, *people, short=False, leaver=None, **options):
        """The even seats win."""
        house = self.house
        table = await house.seat(*people, **{"players": len(people)} | options)
        if not short:
            table = await house.play_until(table, earns_a_win)
        if leaver:
            await house.does(table, leaver, Leave())
        for loser in people[1::2]:
            table = await house.does(table, loser, Concede(Stake.MATCH, table.match.deals))
        await self.records.book(table)
        return await house.tables.get(table.id)

    async def ranks(self, listing=LISTS[0], league=1):
        span = Calendar(UTC, "monday").span(listing.period, self.house.now)
        return (await self.records.rankings.page(league, listing, span)).ranks

    async def places(self, *which):
        return [
            (rank.place, "".join(p.name[-1] for p in rank.people), rank.wins, rank.matches)
            for rank in await self.ranks(*which)
        ]

    async def everything(self):
        lists = [await self.ranks(listing) for listing in LISTS]
        stored = (schema.standings, schema.tallies, schema.rivals)
        return lists, [await self.database.read(select(t).order_by(*t.primary_key)) for t in stored]

    async def rebuilt(self):
        await self.records.rebuild(pytest.fail)
        return await self.everything()


@pytest.fixture
async def books(furnished):
    hasten(furnished)
    return Books(furnished)


async def test_every_list_counts_the_same_matches_and_equals_share_a_place(books):
    await books.play(A, B, C, D)
    await books.ranks(Listing(Period.WEEK))  # From now on, results are added to it.
    await books.play(A, B, C, D)
    await books.play(B, A, D, C)
    await books.play(A, B, players=4)
    await books.play(A, B, C, D, hints=True)
    for period in Period:
        people = [(1, "A", 2, 3), (1, "C", 2, 3), (3, "B", 1, 3), (3, "D", 1, 3)]
        assert await books.places(Listing(period)) == people
        assert await books.places(Listing(period, pairs=True)) == [(1, "AC", 2, 3), (2, "BD", 1, 3)]


async def test_a_match_given_up_at_once_is_only_a_loss_and_a_walk_out_is_no_win(books):
    for _ in range(3):
        await books.play(A, B, short=True)
    await books.play(A, B, C, D, leaver=C)
    assert await books.places(Listing(Period.WEEK)) == [
        (1, "A", 1, 1),
        (2, "D", 0, 1),
        (3, "B", 0, 4),
    ]
    standing, _ = await books.records.standing(1, C.id)
    assert (standing.wins, standing.walk_outs, standing.rating) == (0, 1, None)


async def test_a_place_is_shared_across_pages(books, monkeypatch):
    monkeypatch.setattr("bot.ratings.rankings.PAGE", 3)
    await books.play(*PEOPLE[:4])
    await books.play(*PEOPLE[4:])
    for period in Period:
        assert [place for place, *_ in await books.places(Listing(period, page=2))] == [1, 5, 5]


async def test_a_long_list_is_cut_short_but_shows_the_askers_place(books, monkeypatch):
    monkeypatch.setattr("bot.ratings.rankings.PAGE", 1)
    monkeypatch.setattr("bot.ratings.rankings.MOST_PAGES", 2)
    await books.play(A, B, C, D)
    page = await books.records.rankings.page(1, Listing(page=9), None, D.id)
    assert (page.number, page.has_more, page.own.place) == (2, False, 3)


async def test_a_record_against_someone_is_the_same_from_both_sides(books):
    await books.play(A, B)
    await books.play(B, A, players=4)
    await books.play(A, B, C, D)
    for person, rivals in ((A, [(B, 2, 3), (D, 1, 1)]), (B, [(A, 1, 3), (C, 0, 1)])):
        page = await books.records.rankings.rivals(person.id, 1)
        assert [(*each.people, each.wins, each.matches) for each in page.ranks] == rivals


@pytest.mark.parametrize("seed", range(1 if POSTGRES else 2))
async def test_voiding_any_match_is_a_rebuild_without_it_and_can_be_undone(books, seed):
    rng, tables = Random(seed), []
    for _ in range(8):
        people = rng.sample(PEOPLE[:5], rng.choice([2, 4, 4]))
        leaver = people[2] if len(people) == 4 and rng.random() < 0.3 else None
        how = {"short": rng.random() < 0.2, "hints": rng.random() < 0.2, "leaver": leaver}
        tables.append(await books.play(*people, **how))
    whole = await books.everything()

    for table in tables:
        await books.corrections.set_void(table, True)
        voided = await books.everything()
        assert voided != whole
        await books.corrections.set_void(table, False)
        assert await books.everything() == whole

        own = schema.tables.update().where(schema.tables.c.id == table.id)
        await books.database.execute(own.values(booked=None))
        assert await books.rebuilt() == voided
        await books.database.execute(own.values(booked=table.match_number))
        assert await books.rebuilt() == whole


async def test_a_rebuild_and_an_export_know_what_is_void(books):
    first, _ = await books.play(A, B), await books.play(B, A)
    await books.corrections.set_void(first, True)
    assert await books.everything() == await books.rebuilt()
    assert [each.get("void") async for each in books.records.export(pytest.fail)] == [True, None]
    with pytest.raises(Refused, match="already-done"):
        await books.corrections.set_void(first, True)


async def test_a_match_that_ends_during_a_void_is_counted(books, monkeypatch):
    monkeypatch.setattr("bot.ratings.corrections.RESULTS_AT_A_TIME", 1)
    first, *_ = [await books.play(A, B) for _ in range(6)]
    await asyncio.gather(books.corrections.set_void(first, True), books.play(E, A))
    assert await books.everything() == await books.rebuilt()


async def test_a_league_starts_afresh_and_the_old_one_is_kept(books):
    old = await books.play(A, B)
    before = await books.ranks()
    await books.corrections.start_afresh(1, 1)
    assert not any([await books.ranks(listing) for listing in LISTS])
    for number, reason in ((1, "already-done"), (2, "league-is-empty")):
        with pytest.raises(Refused, match=reason):
            await books.corrections.start_afresh(1, number)
    with pytest.raises(Refused, match="match-not-in-league"):
        await books.corrections.set_void(old, True)

    await books.play(B, A)
    assert await books.places() == [(1, "B", 1, 1), (2, "A", 0, 1)]
    assert await books.everything() == await books.rebuilt()
    [season] = await books.corrections.seasons(1)
    assert await books.ranks(Listing(), season.archive) == before
