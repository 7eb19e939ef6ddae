"""Everyone's results and profiles, over the matches played here and at a real table."""

import collections
import dataclasses
import datetime
from collections.abc import Iterable, Iterator, Sequence

from fastapi import APIRouter

import dudo
from dudo._front.seats import is_shared, seats_of
from dudo._web import standing
from dudo._web.real_games import RealGames
from dudo._web.shown import Plain
from dudo._web.store import Store


@dataclasses.dataclass(frozen=True)
class _Result:
    """One person's, in one match."""

    name: str
    won: bool
    opponents: int
    outlasted: int


def season_routes(store: Store, real_games: RealGames) -> APIRouter:
    routes = APIRouter(prefix="/season")

    def records(since: datetime.date | None, alone: bool) -> list[dudo.Record]:
        """From a day on. Those of one person against bots are left out, unless `alone` is set."""
        dated = [
            (standing.started(sitting), sitting.table.record)
            for sitting in store.all().values()
            if standing.is_decided(sitting.table) and (alone or is_shared(sitting.table))
        ]
        dated += [(real_games.started(*pair), pair[1]) for pair in real_games.all().items()]
        return [record for started, record in dated if since is None or started.date() >= since]

    @routes.get("")
    def results(since: datetime.date | None = None, alone: bool = False) -> Plain:
        ended = [record for record in records(since, alone) if _has_ended(record)]
        return {"matches": len(ended), "people": _standings(ended)}

    @routes.get("/profiles")
    def profiles(since: datetime.date | None = None, alone: bool = False) -> Plain:
        played = [record for record in records(since, alone) if record.results]
        names = {record.names[seat] for record in played for seat in _own_seats(record)}
        found = dudo.profile(list(map(_with_bots_apart, played)), players=names) if names else {}
        return {
            "labels": dict(dudo.Profile.HABITS),
            "people": [found[name].to_dict() for name in sorted(found, key=str.casefold)],
        }

    return routes


def _has_ended(record: dudo.Record) -> bool:
    """A real game may have been left half entered. A match played here is decided by now."""
    return record.seed is not None or record.winner is not None


def _results(record: dudo.Record) -> Iterator[_Result]:
    """A match is a person's unless a bot made more of their seat's moves than they did."""
    winner, moves = record.winner, collections.Counter(move.seat for move in record.moves())
    lasted = [
        (seat == winner, sum(bool(played.hands[seat]) for played in record.rounds))
        for seat in range(len(record.names))
    ]
    for number, seat in enumerate(seats_of(record)):
        if not (seat.bot or seat.is_open or 2 * len(seat.stand_in_moves) > moves[number]):
            outlasted = sum(other < lasted[number] for other in lasted)
            yield _Result(seat.name, number == winner, len(lasted) - 1, outlasted)


def _standings(records: Iterable[dudo.Record]) -> list[Plain]:
    """A person is known by their name, in any case."""
    by_person = collections.defaultdict(list)
    for record in records:
        for result in _results(record):
            by_person[result.name.casefold()].append(result)
    lines = map(_line, by_person.values())
    return sorted(lines, key=lambda line: (-line["won"], -line["outlasted"], line["name"]))


def _line(own: Sequence[_Result]) -> Plain:
    return {
        "name": own[0].name,
        "played": len(own),
        "won": sum(each.won for each in own),
        "outlasted": sum(each.outlasted for each in own) / sum(each.opponents for each in own),
    }


def _own_seats(record: dudo.Record) -> list[int]:
    """Those whose every move was their person's."""
    seats = enumerate(seats_of(record))
    return [n for n, seat in seats if not (seat.bot or seat.is_open or seat.stand_in_moves)]


def _with_bots_apart(record: dudo.Record) -> dudo.Record:
    """A profile goes by name, and must not take a bot's moves for a person's."""
    own = _own_seats(record)
    names = (name if n in own else f"{name} (with a bot)" for n, name in enumerate(record.names))
    return dataclasses.replace(record, names=tuple(names))
