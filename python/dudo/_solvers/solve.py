"""`dudo.solve`: check the request, and choose the solver."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, overload

from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.subgame import Subgame
from dudo._solution.limits import ProgressFunction, read_limits
from dudo._solution.match_solution import MatchSolution
from dudo._solution.multiway import MultiwaySolution
from dudo._solution.solution import Solution
from dudo._solvers.cfr import solve_cfr
from dudo._solvers.lp.limits import full_tree_is_small, within_reach
from dudo._solvers.lp.solve import solve_lp
from dudo._solvers.match import solve_match
from dudo._solvers.multiway import solve_multiway
from dudo._solvers.saving import own_checkpoint
from dudo._storage.atomic import PathLike

if TYPE_CHECKING:
    from concurrent.futures import Executor

_ROUND_SECONDS = 60.0
_MATCH_SECONDS = 600.0


@overload
def solve(
    game: Round | Subgame,
    *,
    method: str = ...,
    target: float | None = ...,
    time_limit: float | None = ...,
    memory_limit: int | None = ...,
    iterations: int | None = ...,
    threads: int | None = ...,
    progress: ProgressFunction | None = ...,
    checkpoint: PathLike | None = ...,
    start: Solution | MultiwaySolution | None = ...,
    floor: str | None = ...,
    fixed: Mapping[Any, Mapping[str, Any]] | None = ...,
) -> Solution | Any: ...  # For three or more players, a MultiwaySolution.
@overload
def solve(
    game: Match,
    *,
    method: str = ...,
    target: float | None = ...,
    time_limit: float | None = ...,
    memory_limit: int | None = ...,
    iterations: int | None = ...,
    threads: int | None = ...,
    progress: ProgressFunction | None = ...,
    checkpoint: PathLike | None = ...,
    start: MatchSolution | None = ...,
    executor: "Executor | Any | None" = ...,
    cache: bool = ...,
) -> MatchSolution: ...
def solve(
    game: Round | Subgame | Match,
    *,
    method: str = "auto",
    target: float | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    iterations: int | None = None,
    threads: int | None = None,
    progress: ProgressFunction | None = None,
    checkpoint: PathLike | None = None,
    start: Solution | MultiwaySolution | MatchSolution | None = None,
    floor: str | None = "auto",
    fixed: Mapping[Any, Mapping[str, Any]] | None = None,
    executor: "Executor | Any | None" = None,
    cache: bool = False,
) -> Solution | MultiwaySolution | MatchSolution:
    """Solve a round, a subgame or a two-player match, and prove bounds on its value.

    For a round of three to six players it proves each seat's gain instead, in a `MultiwaySolution`.

    The solve ends at the `target` exploitability, after `time_limit` seconds or `iterations` of
    CFR, at `memory_limit` bytes, or when `progress` raises StopIteration. It returns the best
    strategy so far, whose `stopped_by` says which. It resumes from `checkpoint` if that file
    exists. Or it goes on from the solution `start`, and does no worse.

    `fixed` maps a hand, or None for every hand, and a history to the mix that must be played there.

    A match's states run on `executor` or a Dask client, if one is given. With `cache`, it starts
    from the user's cached solution and is stored there, for `presolved` and `equilibrium`.
    """
    if not isinstance(game, Round | Subgame | Match):
        raise TypeError(f"game must be a Round, a Subgame or a Match, not {type(game).__name__}")
    method = checks.one_of("method", method, ("auto", "lp", "cfr"))
    limits = read_limits(
        target=target,
        time_limit=time_limit,
        memory_limit=memory_limit,
        iterations=iterations,
        threads=threads,
        progress=progress,
    )
    checks.instance("cache", cache, bool)

    if isinstance(game, Match):
        _refuse(
            "a match", {"method='lp'": method == "lp", "fixed": fixed, "floor": floor != "auto"}
        )
        earlier = None if start is None else checks.instance("start", start, MatchSolution)
        limits, exact = limits.with_an_end(_MATCH_SECONDS), method == "auto"
        with own_checkpoint(checkpoint) as path:
            return solve_match(game, limits, path, earlier, executor, exact=exact, cached=cache)

    _refuse("a round", {"executor": executor is not None, "cache": cache})
    if isinstance(game, Round) and game.players > 2:
        _refuse("three or more players", {"method='lp'": method == "lp", "fixed": fixed})
        known = None if start is None else checks.instance("start", start, MultiwaySolution)
        limits = limits.with_an_end(_ROUND_SECONDS)
        with own_checkpoint(checkpoint) as path:
            return solve_multiway(game, limits, floor=floor, checkpoint=path, start=known)
    for_cfr = {
        "checkpoint": checkpoint is not None,
        "start": start,
        "floor": floor != "auto",
        "iterations": iterations,
    }
    if isinstance(game, Subgame):
        _refuse("a subgame", {"method='lp'": method == "lp"})
    elif method == "lp":
        _refuse("method='lp'", for_cfr)
        return solve_lp(game, limits, fixed=fixed)
    elif method == "auto" and not any(for_cfr.values()) and _suits_lp(game, pinned=bool(fixed)):
        return solve_lp(game, limits, fixed=fixed)
    best = None if start is None else checks.instance("start", start, Solution)
    limits = limits.with_an_end(_ROUND_SECONDS)
    with own_checkpoint(checkpoint) as path:
        return solve_cfr(game, limits, fixed=fixed, floor=floor, checkpoint=path, start=best)


def _suits_lp(game: Round, *, pinned: bool) -> bool:
    return full_tree_is_small(game) or (pinned and within_reach(game))


def _refuse(what: str, given: Mapping[str, object]) -> None:
    if names := [name for name, value in given.items() if value]:
        raise InputError(f"{' and '.join(names)} cannot be used with {what}")
