"""Runs of matches, played here or split over an executor, with the same totals either way."""

import dataclasses
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Self

from dudo import _core
from dudo._base import checks
from dudo._game.match import Match
from dudo._play.agents import Agent, is_python_bot, native_agents

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

# Enough parts to keep a cluster busy, each long enough to hide the cost of sending it, and short
# enough that a lost worker or Ctrl-C wastes little.
_PARTS = 128
_NATIVE_PART = (2_000, 50_000)
_PYTHON_PART = (20, 2_000)
_MOST_PENDING = 1024


@dataclasses.dataclass(frozen=True)
class Totals:
    """The core's integer totals: the table's, and a row for each bot."""

    table: Sequence[int]
    rows: Sequence[Sequence[int]]

    def __add__(self, other: Self) -> Self:
        rows = [added(*pair) for pair in zip(self.rows, other.rows, strict=True)]
        return type(self)(added(self.table, other.table), rows)


def added(*rows: Sequence[int]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]


@dataclasses.dataclass(frozen=True)
class Batch:
    """The matches numbered from `first`. Each depends only on the seed and its number."""

    match: Match
    bots: tuple[Agent, ...]
    seating: str
    seed: int
    matches: int
    first: int = 0

    @property
    def native(self) -> bool:
        return not any(map(is_python_bot, self.bots))

    def parts(self, wanted: int) -> Iterator[Self]:
        effort = max(1, (sum(self.match.dice) / 10) ** 2)  # Beside a duel of five dice each.
        limits = _NATIVE_PART if self.native else _PYTHON_PART
        smallest, largest = (math.ceil(limit / effort) for limit in limits)
        size = min(max(math.ceil(self.matches / wanted), smallest), largest)
        for start in range(0, self.matches, size):
            count = min(size, self.matches - start)
            yield dataclasses.replace(self, first=self.first + start, matches=count)

    def play(self, threads: int, progress: Callable[[int], object] | None = None) -> Totals:
        return Totals(*_core.simulate(*self._arguments(threads), progress))

    def _arguments(
        self, threads: int
    ) -> tuple[_core.Match, list[_core.Bot], int, int, int, bool, int]:
        bots = native_agents(self.bots, self.match)
        run = self.first, self.matches, self.seed, self.seating == "random"
        return self.match._native, bots, *run, threads if self.native else 1


def reporter(progress: Callable[[int, int], object] | None, total: int) -> Callable[[int], object]:
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of (done, total), not {progress!r}")
    return lambda done: None if progress is None else progress(done, total)


def play_all(
    batches: Sequence[Batch],
    threads: int | None,
    executor: "Executor | None",
    progress: Callable[[int, int], object] | None,
) -> list[Totals]:
    """Check the arguments that a user gave, and play."""
    # An executor's workers already fill their cores.
    threads = checks.threads(1 if threads is None and executor is not None else threads)
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise TypeError(f"executor must be a concurrent.futures executor, not {executor!r}")
    report = reporter(progress, sum(batch.matches for batch in batches))
    # One that cannot play says so before any work.
    native_agents((bot for batch in batches for bot in batch.bots), batches[0].match)
    if executor is None:
        return _play_in_turn(batches, threads, report)
    # A Dask client's own futures are not those of concurrent.futures.
    if get_executor := getattr(executor, "get_executor", None):
        executor = get_executor(pure=False)
    return _play_on(executor, batches, threads, report)


def _play_in_turn(
    batches: Sequence[Batch], threads: int, progress: Callable[[int], object]
) -> list[Totals]:
    totals = []
    done = 0

    def report(in_batch: int) -> None:
        progress(done + in_batch)

    for batch in batches:
        totals.append(batch.play(threads, report))
        done += batch.matches
        progress(done)
    return totals


def _play_on(
    executor: "Executor", batches: Sequence[Batch], threads: int, progress: Callable[[int], object]
) -> list[Totals]:
    from concurrent.futures import FIRST_COMPLETED, wait

    each = math.ceil(_PARTS / len(batches))
    waiting = ((index, part) for index, batch in enumerate(batches) for part in batch.parts(each))
    pending: dict[Future[Totals], tuple[int, Batch]] = {}
    totals: dict[int, Totals] = {}
    done = 0
    try:
        while True:
            for index, part in itertools.islice(waiting, _MOST_PENDING - len(pending)):
                pending[executor.submit(part.play, threads)] = index, part
            if not pending:
                return [totals[index] for index in range(len(batches))]
            for future in wait(pending, timeout=0.25, return_when=FIRST_COMPLETED).done:
                index, part = pending.pop(future)
                found = future.result()
                totals[index] = totals[index] + found if index in totals else found
                done += part.matches
            progress(done)
    finally:
        for future in pending:
            future.cancel()
