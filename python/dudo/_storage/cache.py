"""The user's cache of solved matches: a file for each two-player game, which only ever improves."""

import contextlib
import dataclasses
import functools
import itertools
import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from dudo import _core
from dudo._base.errors import FileError, InputError
from dudo._game.match import Match
from dudo._game.rules import Rules
from dudo._storage.flat import write_flat
from dudo._storage.locks import locked_after_waiting
from dudo._storage.match_file import bounds_by_state, covers, for_rules, match_of, read_match
from dudo._storage.paths import as_path

_LOCK_SECONDS = 120.0


def cache_file(rules: Rules) -> Path:
    """Rules that are the same game to two players share a file."""
    return _folder() / (re.sub(r"[^a-z0-9]+", "-", str(_plainest(rules)).lower()) + ".dudo")


def cached(rules: Rules) -> _core.MatchSolution | None:
    """The same object for as long as the file is the same."""
    path = cache_file(rules)
    try:
        identity = _identity(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return _read(path, rules, identity)


def cached_rules() -> Iterator[Rules]:
    """Those that each file was solved for. A file that cannot be used gets a warning."""
    for path in sorted(_folder().glob("*.dudo")):
        try:
            rules = _solved_for(path, _identity(path))
        except (InputError, OSError) as error:
            warnings.warn(str(_unusable(path, error)), stacklevel=1)
        else:
            if cache_file(rules) == path:  # Under any other name it is never looked up.
                yield rules


def check_writable(rules: Rules) -> None:
    """Refuse before a solve what would keep `store` from working after it."""
    with _held(cache_file(rules)):
        pass


def store(solved: _core.MatchSolution) -> None:
    """Keep, for every state, the better trees of this solution and the cached one."""
    rules = Rules._from_native(solved.rules)
    path = cache_file(rules)
    with _held(path):
        known = cached(rules)
        if (solution := _tried_part(solved, known)) is None:
            return
        if known is not None and not at_least_as_good(solution, known):
            both = _core.MatchSolver(larger(match_of(solution), match_of(known))._native)
            both.offer(known)
            both.offer(solution)
            solution = both.solution()
        write_flat(path, _core.match_to_flat(solution))


def _tried_part(
    solution: _core.MatchSolution, known: _core.MatchSolution | None
) -> _core.MatchSolution | None:
    """The largest match in it with no state that was never tried, which `known` can join."""
    whole = match_of(solution)
    starts = [whole.dice, *((dice, dice) for dice in range(min(whole.dice), 0, -1))]
    for part in map(solution.from_state, starts):
        if all(seconds for _, _, _, seconds, _ in part.states()):
            with contextlib.suppress(InputError):
                larger(match_of(part), match_of(known or part))
                return part
    return None


def _folder() -> Path:
    import platformdirs

    folder = os.environ.get("DUDO_CACHE") or platformdirs.user_cache_dir("dudo", appauthor=False)
    return as_path(folder)


def _identity(path: Path) -> object:
    """It changes when the file does."""
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


@functools.cache
def _plainest(rules: Rules) -> Rules:
    """With each option at its default, wherever that leaves two players the same game."""
    usual = {option.name: option.default for option in Rules.options()}
    # Some options stop mattering only once a later one has gone, and others only together.
    groups = [*((name,) for name in usual), ("wild", "order")] * 2
    for group in groups:
        with contextlib.suppress(InputError):
            plainer = dataclasses.replace(rules, **{name: usual[name] for name in group})
            if _core.two_player_relabelling(rules._native, plainer._native) is not None:
                rules = plainer
    if rules.calza_prize == "others":
        rules = dataclasses.replace(rules, calza_prize="claimant")
    return rules


@functools.lru_cache(maxsize=8)
def _read(path: Path, rules: Rules, _identity: object) -> _core.MatchSolution:
    try:
        return for_rules(read_match(path), rules)
    except (InputError, OSError) as error:
        raise _unusable(path, error) from error


@functools.lru_cache(maxsize=256)
def _solved_for(path: Path, _identity: object) -> Rules:
    if not path.is_file():  # Opening a pipe would wait for ever.
        raise FileError("it is not a file")
    return Rules._from_native(read_match(path).rules)


def _unusable(path: Path, error: Exception) -> FileError:
    return FileError(
        f"the cached solution {path} cannot be used, so delete it and solve again: {error}"
    )


def _held(path: Path) -> contextlib.AbstractContextManager[None]:
    """Another solve holds the file only while it stores its own result, so wait for it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return locked_after_waiting(path, _LOCK_SECONDS)


def larger(match: Match, known: Match) -> Match:
    """That which has all the states of the other."""
    for outer, inner in itertools.permutations((match, known)):
        if covers(outer, inner):
            return outer
    raise InputError(
        f"a match from dice {known.dice} is solved already, and neither it nor one from "
        f"{match.dice} has all the states of the other: solve from "
        f"{max(*match.dice, *known.dice)} dice each"
    )


def at_least_as_good(solution: _core.MatchSolution, known: _core.MatchSolution) -> bool:
    bounds = bounds_by_state(solution)
    return all(
        state in bounds and bounds[state][0] >= lower and bounds[state][1] <= upper
        for state, (lower, upper) in bounds_by_state(known).items()
    )
