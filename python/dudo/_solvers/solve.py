"""`dudo.solve`: check the request, and choose the solver."""

import contextlib
import functools
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, overload

from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.match import Match
from dudo._game.pins import read_pins
from dudo._game.round import Round
from dudo._game.subgame import Subgame, as_subgame
from dudo._solution.match_solution import MatchSolution
from dudo._solution.multiway import MultiwaySolution
from dudo._solution.solution import Solution
from dudo._solvers.baselines import BASELINES, BaselineSolver
from dudo._solvers.cfr import MultiwaySolver, TwoPlayerSolver
from dudo._solvers.driver import drive, supervise
from dudo._solvers.limits import ProgressFunction, read_limits
from dudo._solvers.lp.sizes import full_tree_is_small, within_reach
from dudo._solvers.lp.solve import solve_lp
from dudo._solvers.match import MatchSolver
from dudo._storage import cache as user_cache
from dudo._storage.locks import locked
from dudo._storage.output import SideFile
from dudo._storage.paths import PathLike, as_path, real_path
from dudo._storage.presolved import known_before_solving
from dudo._storage.round_file import Problem
from dudo._storage.signals import termination_as_ctrl_c
from dudo._storage.solutions import SolutionOutput

if TYPE_CHECKING:
    from concurrent.futures import Executor

_AnySolution: TypeAlias = Solution | MultiwaySolution | MatchSolution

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
    out: PathLike | None = ...,
    force: bool = ...,
    start: Solution | MultiwaySolution | None = ...,
    floor: str | None = ...,
    fixed: Mapping[Any, Mapping[str, Any]] | None = ...,
    seed: int | None = ...,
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
    out: PathLike | None = ...,
    force: bool = ...,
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
    out: PathLike | None = None,
    force: bool = False,
    start: Solution | MultiwaySolution | MatchSolution | None = None,
    floor: str | None = "auto",
    fixed: Mapping[Any, Mapping[str, Any]] | None = None,
    executor: "Executor | Any | None" = None,
    cache: bool = False,
    seed: int | None = None,
) -> Solution | MultiwaySolution | MatchSolution:
    """Solve a round, a subgame or a two-player match, and prove bounds on its value.

    For a round of three to six players it proves each seat's gain instead, in a `MultiwaySolution`.

    The solve ends at whichever limit it meets first, and returns the best strategy so far, whose
    `stopped_by` says which. With no `target`, `time_limit` or `iterations`, CFR aims for 1e-3, for
    at most a minute, or ten for a match. Ctrl-C makes the LP return; otherwise it writes the files
    and raises `KeyboardInterrupt`, whose `solution` is the best result. SIGTERM and SIGHUP do the
    same if there is a file to write.

    Args:
        game: What to solve.
        method: "lp" is exact, for small rounds of two. "cfr" takes any size. "auto" chooses.
            "vanilla-cfr", "cfr+", "dcfr" and "mccfr" are textbook baselines, for small rounds of
            two. They give the average at their last iteration.
        target: The exploitability to stop at.
        time_limit: In seconds.
        memory_limit: In bytes. By default, half of what the process may take.
        iterations: The most iterations of CFR.
        threads: By default, one for each core.
        progress: Gets a `Progress` several times a second. It may raise `StopIteration` to stop.
        checkpoint: A file that keeps the work, now and then and at the end. It is resumed if it
            exists.
        out: A file for the solution, in the flat form if its name ends in ".flat". One that holds
            another game, or no solution, is refused before the work. A better solution stays: the
            new one then goes beside it, and a `SaveWarning` says where.
        force: Replace `out` whatever it holds.
        start: A solution to go on from. The result is no worse.
        floor: The lowest claim that CFR's trees spell out: "auto", "none" or a claim. The bounds
            hold for the whole game all the same.
        fixed: Maps a hand, or None for every hand, and a history to the mix that must be played
            there.
        executor: For a match's states: any `concurrent.futures` executor, or a Dask client.
        cache: Start a match from the shipped or cached solution, and store it in the user's cache,
            for `presolved`, `equilibrium` and advice.
        seed: For the draws of "mccfr". By default 0.
    """
    if not isinstance(game, Round | Subgame | Match):
        raise TypeError(f"game must be a Round, a Subgame or a Match, not {type(game).__name__}")
    method = checks.one_of("method", method, ("auto", "lp", "cfr", *BASELINES))
    chosen = f"method={method!r}"
    whole_rounds_only = {chosen: method not in ("auto", "cfr")}
    _refuse(chosen, {"seed": seed is not None and method != "mccfr"})
    limits = read_limits(
        target=target,
        time_limit=time_limit,
        memory_limit=memory_limit,
        iterations=iterations,
        threads=threads,
        progress=progress,
    )
    checks.instance("cache", cache, bool)

    work = None if checkpoint is None else as_path(checkpoint)
    if out is not None and work is not None and real_path(out) == real_path(work):
        raise InputError(f"the solution and the checkpoint cannot both be {out}")

    if isinstance(game, Match):
        _refuse("a match", {**whole_rounds_only, "fixed": fixed, "floor": floor != "auto"})
        earlier = None if start is None else checks.instance("start", start, MatchSolution)
        limits, exact = limits.with_an_end(_MATCH_SECONDS), method == "auto"
        solver = MatchSolver(game, limits, executor, exact=exact)
        run = functools.partial(_solve_match, game, solver, earlier, work, cached=cache)
        return _with_files(run, game, work, out, force)

    _refuse("a round", {"executor": executor is not None, "cache": cache})
    for_cfr = limits.with_an_end(_ROUND_SECONDS)
    if isinstance(game, Round) and game.players > 2:
        _refuse("three or more players", {**whole_rounds_only, "fixed": fixed})
        known = None if start is None else checks.instance("start", start, MultiwaySolution)
        table = MultiwaySolver(game, for_cfr, floor, known)
        return _with_files(lambda: drive(table, work), Problem(game, {}), work, out, force)

    problem = Problem(as_subgame(game), read_pins(game, fixed))
    needs_growth = {"checkpoint": checkpoint is not None, "start": start, "floor": floor != "auto"}
    needs_cfr = {**needs_growth, "iterations": iterations}
    if isinstance(game, Subgame):
        _refuse("a subgame", whole_rounds_only)
    elif method in BASELINES:
        _refuse(chosen, {**needs_growth, "fixed": fixed})
        baseline = BaselineSolver(game, method, 0 if seed is None else checks.seed(seed), for_cfr)
        return _with_files(lambda: supervise(baseline, baseline.run), problem, None, out, force)
    elif method == "lp" or (
        method == "auto" and not any(needs_cfr.values()) and _suits_lp(game, pinned=bool(fixed))
    ):
        _refuse("method='lp'", needs_cfr)
        return _with_files(lambda: solve_lp(game, limits, fixed=fixed), problem, None, out, force)
    best = None if start is None else checks.instance("start", start, Solution)
    pair = TwoPlayerSolver(game, for_cfr, fixed, floor, best)
    return _with_files(lambda: drive(pair, work), problem, work, out, force)


def _with_files(
    run: Callable[[], _AnySolution],
    game: Problem | Match,
    checkpoint: Path | None,
    out: PathLike | None,
    force: bool,
) -> _AnySolution:
    """Hold the files during the solve, and write its best result however it ends."""
    with contextlib.ExitStack() as stack:
        if checkpoint is not None:
            stack.enter_context(locked(checkpoint, "solve"))
        if out is None:
            return run()
        flat = as_path(out).suffix.lower() == ".flat"
        output = stack.enter_context(SolutionOutput(out, game, flat=flat, force=force))
        try:
            solution = run()
        except KeyboardInterrupt as interrupt:
            if best := vars(interrupt).get("solution"):
                output.write(*output.contents(best._stored()))
            raise
        output.write(*output.contents(solution._stored()))
        return solution


def _solve_match(
    match: Match,
    solver: MatchSolver,
    start: MatchSolution | None,
    checkpoint: Path | None,
    *,
    cached: bool,
) -> MatchSolution:
    with contextlib.ExitStack() as stack:
        known = known_before_solving(match) if cached else None
        for earlier in filter(None, (known, None if start is None else start._native)):
            solver.offer(earlier)
        if cached:
            stack.enter_context(termination_as_ctrl_c())
            cache = SideFile("the cache", lambda: user_cache.store(solver.native.solution()))
            stack.callback(cache.write)
        return drive(solver, checkpoint)


def _suits_lp(game: Round, *, pinned: bool) -> bool:
    return full_tree_is_small(game) or (pinned and within_reach(game))


def _refuse(what: str, given: Mapping[str, object]) -> None:
    if names := [name for name, value in given.items() if value]:
        raise InputError(f"{' and '.join(names)} cannot be used with {what}")
