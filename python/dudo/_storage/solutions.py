"""Any solution's file: reading it, writing it, and which of two is worth more."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from dudo import _core
from dudo._base.errors import FileError, InputError
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.rules import Rules
from dudo._game.subgame import Subgame
from dudo._storage import archive
from dudo._storage.flat import is_flat, read_flat, write_flat
from dudo._storage.match_file import bounds_by_state, covers, match_of, read_match, write_match
from dudo._storage.output import Output
from dudo._storage.paths import PathLike
from dudo._storage.round_file import Problem, StoredMultiway, StoredRound

Stored: TypeAlias = StoredRound | StoredMultiway | _core.MatchSolution

_ROUNDING = 1e-9  # How far two floating-point routes to one bound may differ.


def round_of(fields: "_core.RoundFields") -> Round:
    rules, dice, payoffs, calza = fields
    return Round(dice, Rules._from_native(rules), payoffs=payoffs, calza_payoffs=calza)


def read_solution(path: PathLike) -> Stored:
    """Or the best one in a checkpoint."""
    if is_flat(path):
        return _from_flat(read_flat(path))
    file = archive.Archive(path)
    if file.kind in ("solution", "checkpoint"):
        return StoredRound.read(file)
    if file.kind in ("multiway solution", "multiway checkpoint"):
        return StoredMultiway.read(file)
    if file.kind == "match":
        return read_match(path)
    raise FileError(f"{file.path} holds a {file.kind}, not a solution or a checkpoint")


def _from_flat(found: "_core.Flat") -> Stored:
    if isinstance(found, _core.MatchSolution):
        return found
    if isinstance(found[0], _core.MultiwayStrategy):
        table, values, gains, converged = found
        rules, dice = table.game()
        game = Round(dice, Rules._from_native(rules))
        return StoredMultiway(game, table, tuple(values), tuple(gains), converged)
    return StoredRound(Subgame(round_of(_core.round_played(found[0]))), *found, "flat", {})


class SolutionOutput(Output):
    """The file for a solution of `game`. It may replace one of that game which is no better."""

    def __init__(self, path: PathLike, game: Problem | Match, *, flat: bool, force: bool) -> None:
        super().__init__(path, "a solution", force=force, refusal=self._other_game)
        self._game, self._flat = game, flat
        if flat and isinstance(game, Problem):
            if game.fixed:
                raise InputError(
                    "the flat form cannot hold pinned choices, and the bounds need them"
                )
            if isinstance(game.game, Subgame) and not game.game._is_whole:
                raise InputError(
                    f"the flat form needs a strategy for a whole round, not for {game}"
                )

    def contents(
        self, solution: Stored
    ) -> tuple[Callable[[Path], None], Callable[[Path], str | None]]:
        """The arguments of `write` and `save`."""
        write = _write_flat if self._flat else _write_archive
        return functools.partial(write, solution), functools.partial(self._better, solution)

    def _other_game(self, path: Path) -> str | None:
        """A match may replace a smaller one, as it holds all of that one's states."""
        old, game = read_solution(path), self._game
        found = match_of(old) if isinstance(old, _core.MatchSolution) else old.problem
        if isinstance(found, Problem) and isinstance(game, Problem):
            return None if found == game else f"it is a solution of {found.contrasted_with(game)}"
        if isinstance(found, Match) and isinstance(game, Match) and covers(game, found):
            return None
        return f"it is a solution of {found}, not {game}"

    def _better(self, new: Stored, path: Path) -> str | None:
        old = read_solution(path)
        if "exploit" in (getattr(old, "method", None), getattr(new, "method", None)):
            return "play against a known opponent neither replaces a solution nor gives way to one"
        if isinstance(old, StoredRound) and old.exact_value is not None:
            if self._flat or getattr(new, "exact_value", None) is None:
                return "it holds an exact solution"
            return None
        theirs, ours = (_exploitability(each, old) for each in (old, new))
        if ours <= theirs + _ROUNDING:
            return None
        return f"its exploitability is {theirs:.3g}, and the new one's {ours:.3g}"


def save_solution(solution: Stored, path: PathLike, *, flat: bool, force: bool) -> Path:
    game = match_of(solution) if isinstance(solution, _core.MatchSolution) else solution.problem
    output = SolutionOutput(path, game, flat=flat, force=force)
    return output.save(*output.contents(solution), keep_if_refused=True)


def _exploitability(solution: Stored, old: Stored) -> float:
    """Matches are compared where the old one starts."""
    if not isinstance(solution, _core.MatchSolution):
        return solution.exploitability
    assert isinstance(old, _core.MatchSolution)
    lower, upper = bounds_by_state(solution)[match_of(old).dice]
    return (upper - lower) / 2


def _write_archive(solution: Stored, path: Path) -> None:
    if isinstance(solution, StoredRound):
        archive.write(path, "solution", *solution.parts(), version=solution.version)
    elif isinstance(solution, StoredMultiway):
        archive.write(path, "multiway solution", *solution.parts(), version=2)
    else:
        try:
            write_match(solution, path, "lzma" if archive.has_lzma() else "deflate")
        except MemoryError:  # LZMA takes 100 MB, however small the solution.
            write_match(solution, path, "deflate")


def _write_flat(solution: Stored, path: Path) -> None:
    if isinstance(solution, StoredRound):
        write_flat(path, _core.round_to_flat(*solution[1:5]))
    elif isinstance(solution, StoredMultiway):
        write_flat(path, _core.multiway_to_flat(*solution[1:]))
    else:
        write_flat(path, _core.match_to_flat(solution))
