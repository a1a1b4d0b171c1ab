"""The published record of a cup."""

from typing import Any

from bot.cups import same_cards
from bot.cups.model import Cup, Fixture, Stage
from bot.cups.store import CupView
from bot.table.people import PersonId

FORMAT = 1


def record(view: CupView) -> dict[str, Any]:
    cup = view.cup
    assert cup.stage is Stage.FINISHED and cup.ended_at

    def name(person: PersonId) -> str:
        return view.people[person].name

    places = view.scores.places
    standings = view.scores.standings if cup.terms.same_cards else ()
    points = {each.entry: {"points": round(each.points, 3)} for each in standings}
    return {
        "format": FORMAT,
        "id": cup.id,
        "name": cup.terms.name,
        "kind": cup.terms.format.value,
        "ended_at": int(cup.ended_at),
        "entries": [{"names": [*map(name, entry)]} for entry in cup.entries],
        "rounds": [_round(cup, index) for index in range(len(cup.rounds))],
        "places": [
            {"place": places[entry], "entry": entry, **points.get(entry, {})}
            for entry in sorted(places, key=lambda entry: (places[entry], entry))
        ],
    }


def _round(cup: Cup, index: int) -> list[dict[str, Any]]:
    points = same_cards.points_in(cup, index) if cup.terms.same_cards else None

    def of(fixture: Fixture) -> dict[str, Any]:
        found: dict[str, Any] = {
            "entries": fixture.sides,
            "result": fixture.verdict,
            "winner": fixture.winner,
            "scores": [game.score for game in fixture.games],
        }
        if points is not None:
            found["points"] = [round(points[e], 3) for e in fixture.entries if e in points]
        return found

    return [*map(of, cup.rounds[index])]
