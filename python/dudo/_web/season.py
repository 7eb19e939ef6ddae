"""Everyone's results over the matches in the folder."""

import collections
import dataclasses
import datetime
from collections.abc import Iterable, Iterator

from fastapi import APIRouter

import dudo
from dudo._front.seats import is_shared, seats_of
from dudo._web import standing
from dudo._web.shown import Plain
from dudo._web.store import Store


@dataclasses.dataclass(frozen=True)
class _Outing:
    """One person's part in one match."""

    name: str
    place: int
    players: int


def season_routes(store: Store) -> APIRouter:
    routes = APIRouter(prefix="/season")

    def tables(since: datetime.date | None, alone: bool) -> list[dudo.Table]:
        """The decided matches from a day on: those between friends, or also those `alone`."""
        return [
            sitting.table
            for sitting in store.all().values()
            if standing.is_decided(sitting.table)
            and (alone or is_shared(sitting.table))
            and (since is None or standing.started(sitting).date() >= since)
        ]

    @routes.get("")
    def results(since: datetime.date | None = None, alone: bool = False) -> Plain:
        chosen = tables(since, alone)
        return {"matches": len(chosen), "people": _standings(chosen)}

    return routes


def _outings(table: dudo.Table) -> Iterator[_Outing]:
    """A match is a person's if they made more of their seat's moves than a bot did."""
    movers = [seat for result in table.results for seat in (*result.claimants, result.caller)]
    for number, seat in enumerate(seats_of(table)):
        by_bot = len(seat.stand_in_moves)
        if not (seat.bot or seat.is_open or by_bot > movers.count(number) - by_bot):
            # Whoever still has dice is level at the top.
            place = table.places[number] or 1
            yield _Outing(seat.name, place, len(table.names))


def _standings(tables: Iterable[dudo.Table]) -> list[Plain]:
    """A person is known by their name, in any case."""
    outings = collections.defaultdict(list)
    for table in tables:
        for outing in _outings(table):
            outings[outing.name.casefold()].append(outing)
    lines: list[Plain] = [
        {
            "name": own[-1].name,
            "played": len(own),
            "won": sum(each.place == 1 for each in own),
            "outlasted": sum(e.players - e.place for e in own) / sum(e.players - 1 for e in own),
        }
        for own in outings.values()
    ]
    return sorted(lines, key=lambda line: (-line["won"], -line["outlasted"], line["name"]))
