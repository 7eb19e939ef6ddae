"""The review of many matches, player by player."""

import dataclasses
import functools
import itertools
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, overload

from dudo._base.errors import InputError
from dudo._coach.charges import Placed, PlayerReview, player_review
from dudo._coach.grading import Review, review_match
from dudo._coach.opponents import NamedOpponents
from dudo._coach.solved import SolutionLike
from dudo._game.names import name_key
from dudo._records.record import Record
from dudo._records.season import RecordsLike, read_season
from dudo._storage.paths import PathLike, as_path
from dudo._storage.spreadsheet import csv_text


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class SeasonReview:
    """The review of many matches.

    Attributes:
        players: By name, and in the order of the names: it is no ranking.
        reviews: Each match's `Review`, by its file's path, or by such as "record 3" for the third
            `Record` given.
        passed_over: Why each of the other files or records was not used, by the same keys.
    """

    players: Mapping[str, PlayerReview]
    reviews: Mapping[str, Review]
    passed_over: Mapping[str, str]

    @property
    def clearly_better(self) -> tuple[tuple[str, str], ...]:
        """The pairs in which all of the first player's interval is below the second's."""
        pairs = itertools.permutations(self.players.values(), 2)
        return tuple((a.name, b.name) for a, b in pairs if a.charge.upper < b.charge.lower)

    def to_csv(self) -> str:
        """The rows of each `Review.to_csv`, with the key of their match in a first column."""
        rows = [
            {"match": source} | row
            for source, review in self.reviews.items()
            for row in review._rows()
        ]
        blank = {column: None for row in sorted(rows, key=len, reverse=True) for column in row}
        return csv_text(blank | row for row in rows)

    def __repr__(self) -> str:
        matches = f"{len(self.reviews)} match{'es' * (len(self.reviews) != 1)}"
        return f"<SeasonReview of {matches}: {', '.join(self.players)}>"


@overload
def review(record: Record, **options: Any) -> Review: ...
@overload
def review(record: PathLike, **options: Any) -> Review | Any: ...
@overload
def review(record: Iterable[Record | PathLike], **options: Any) -> SeasonReview: ...
def review(  # type: ignore[misc]
    record: RecordsLike,
    *,
    players: Iterable[str] | str | None = None,
    rounds: Iterable[int] | None = None,
    solution: SolutionLike = None,
    opponents: NamedOpponents = "unknown",
    seed: int | None = 0,
    progress: Callable[[int, int], object] | None = None,
) -> Review | SeasonReview:
    """Grade every decision that can be graded: a `Review` of a match, or a `SeasonReview` of many.

    A round with a fault is skipped, and so is a move whose player's dice are not remembered.
    Each move is judged by the rounds of its match before it, and never by later ones.

    Args:
        record: A `Record`, or its file, which is read with `strict=False`. For many matches, a
            folder, or a list of records, files and folders. One of those that cannot be read, or
            that repeats a match, is passed over with a `RecordWarning`.
        players: Grade only these, by name.
        rounds: Grade only these, by their numbers from 1. It is for one match.
        solution: A solved match, or its file, to use instead of the shipped or cached one.
        opponents: As for `advise`, with one for each seat in place of each other seat; or a mapping
            from names, such as `profile` gives, where anyone left out is "unknown".
        seed: For the lines of play that are sampled. With 0, the advice is that of `advise`.
        progress: Called with `(done, total)`, in moves, as the work goes on.
    """
    grade = functools.partial(review_match, solution=solution, opponents=opponents, seed=seed)
    if isinstance(record, Record) or (
        isinstance(record, str | os.PathLike) and not as_path(record).is_dir()
    ):
        return grade(record, players=players, rounds=rounds, progress=progress)
    if rounds is not None:
        raise InputError("rounds can be chosen in the review of one match, but not of many")
    if isinstance(opponents, list | tuple):
        raise InputError("seats differ from match to match: give opponents one for all, or by name")
    return _review_season(record, players, grade, progress or (lambda done, total: None))


def _review_season(
    records: RecordsLike,
    players: Iterable[str] | str | None,
    grade: Callable[..., Review],
    progress: Callable[[int, int], object],
) -> SeasonReview:
    season = read_season(records)
    names = season.names(players)
    moves = [sum(len(played.actions) for played in each.rounds) for each in season.records.values()]
    starts = itertools.accumulate(moves, initial=0)
    reviews = {}
    for (source, record), start in zip(season.records.items(), starts, strict=False):
        try:
            reviews[source] = grade(
                record,
                players=[name for name in record.names if name_key(name) in names],
                progress=lambda done, _, start=start: progress(start + done, sum(moves)),
            )
        except InputError as error:  # Such as a solution that is for other rules than this match's.
            error.args = (f"{source}: {error}",)
            raise
    made: dict[str, list[Placed]] = {key: [] for key in names}
    for source, graded in reviews.items():
        for decision in graded.decisions:
            made[name_key(decision.player)].append((source, decision))
    return SeasonReview(
        players={name: player_review(name, made[key]) for key, name in names.items() if made[key]},
        reviews=reviews,
        passed_over=season.passed_over,
    )
