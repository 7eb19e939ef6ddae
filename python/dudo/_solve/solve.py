"""`dudo.solve`: check the request, and choose the solver."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, overload

from dudo import _checks
from dudo._errors import InputError
from dudo._files.atomic import PathLike
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._lp.limits import full_tree_is_small
from dudo._lp.solve import solve_lp
from dudo._solution.limits import DEFAULT_ROUND_SECONDS, Limits, ProgressFunction, read_limits
from dudo._solution.match_solution import MatchSolution
from dudo._solution.solution import Solution
from dudo._solve.cfr import solve_cfr
from dudo._solve.match import solve_match

if TYPE_CHECKING:
    from concurrent.futures import Executor

_DEFAULT_MATCH_SECONDS = 600.0


@overload
def solve(
    game: Round,
    *,
    method: str = ...,
    target: float | None = ...,
    time_limit: float | None = ...,
    memory_limit: int | None = ...,
    threads: int | None = ...,
    progress: ProgressFunction | None = ...,
    checkpoint: PathLike | None = ...,
    start: Solution | None = ...,
    floor: str | None = ...,
    fixed: Mapping[Any, Mapping[str, Any]] | None = ...,
) -> Solution: ...
@overload
def solve(
    game: Match,
    *,
    method: str = ...,
    target: float | None = ...,
    time_limit: float | None = ...,
    memory_limit: int | None = ...,
    threads: int | None = ...,
    progress: ProgressFunction | None = ...,
    checkpoint: PathLike | None = ...,
    start: MatchSolution | None = ...,
    executor: "Executor | None" = ...,
) -> MatchSolution: ...
def solve(
    game: Round | Match,
    *,
    method: str = "auto",
    target: float | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: ProgressFunction | None = None,
    checkpoint: PathLike | None = None,
    start: Solution | MatchSolution | None = None,
    floor: str | None = "auto",
    fixed: Mapping[Any, Mapping[str, Any]] | None = None,
    executor: "Executor | None" = None,
) -> Solution | MatchSolution:
    """Solve a round or a two-player match, and prove bounds on its value.

    The solve ends at the `target` exploitability, after `time_limit` seconds, at `memory_limit`
    bytes, or when `progress` raises StopIteration, and returns the best strategy so far. It resumes
    from `checkpoint` if that file exists, and does no worse than the solution `start`.
    """
    if not isinstance(game, Round | Match):
        raise TypeError(f"game must be a Round or a Match, not {type(game).__name__}")
    method = _checks.one_of("method", method, ("auto", "lp", "cfr"))
    is_round = isinstance(game, Round)
    seconds = DEFAULT_ROUND_SECONDS if is_round else _DEFAULT_MATCH_SECONDS
    limits = read_limits(target, time_limit, memory_limit, threads, progress, seconds)

    if isinstance(game, Match):
        _refuse(
            "a match", {"method='lp'": method == "lp", "fixed": fixed, "floor": floor != "auto"}
        )
        earlier = None if start is None else _checks.instance("start", start, MatchSolution)
        return solve_match(game, limits, checkpoint, earlier, executor, exact=method == "auto")

    _refuse("a round", {"executor": executor is not None})
    for_cfr = {"checkpoint": checkpoint is not None, "start": start, "floor": floor != "auto"}
    if method == "auto":
        small = full_tree_is_small(game) and not any(for_cfr.values())
        method = "lp" if small or fixed else "cfr"
    if method == "lp":
        _refuse("method='lp'", for_cfr)
        return _solve_lp(game, limits, fixed, target, time_limit, memory_limit)
    _refuse("method='cfr'", {"fixed": fixed})
    best = None if start is None else _checks.instance("start", start, Solution)
    return solve_cfr(game, limits, floor=floor, checkpoint=checkpoint, start=best)


def _refuse(what: str, given: Mapping[str, object]) -> None:
    if names := [name for name, value in given.items() if value]:
        raise InputError(f"{' and '.join(names)} cannot be used with {what}")


def _solve_lp(
    game: Round,
    limits: Limits,
    fixed: object,
    target: float | None,
    time_limit: float | None,
    memory_limit: int | None,
) -> Solution:
    return solve_lp(
        game,
        fixed=fixed,
        target=target,
        time_limit=time_limit,
        memory_limit=memory_limit,
        threads=limits.threads,
        progress=limits.report,
    )
