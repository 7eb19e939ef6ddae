"""The file of a solved match, which is also the checkpoint of its solve."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from dudo import _core
from dudo._base import checks
from dudo._base.errors import FileError, InputError
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.rules import Rules
from dudo._storage import archive
from dudo._storage.flat import is_flat, read_flat
from dudo._storage.packing import pack_strategy, unpack_strategy
from dudo._storage.paths import PathLike

KIND = "match"


def write_match(solution: _core.MatchSolution, path: PathLike, how: archive.Compression) -> None:
    states = solution.states()
    rules = Rules._from_native(solution.rules)._describe()
    header = {
        "dice": states[-1][0],
        "rules": rules,
        "converged": solution.converged,
        "states": [
            {
                "dice": dice,
                "lower": lower,
                "upper": upper,
                "effort": {"seconds": seconds, "exploitability": exploitability},
            }
            for dice, lower, upper, seconds, exploitability in states
        ],
    }
    arrays: dict[str, NDArray[Any]] = {}
    for dice, *_ in states:
        arrays |= pack_strategy(solution.strategy(dice), _prefix(dice))
    archive.write(path, KIND, header, arrays, how, archive.version_for(rules))


def read_match(path: PathLike, *, snapshot: bool = True) -> _core.MatchSolution:
    """Of either form. Strategies are unpacked when used; with `snapshot`, from a copy in memory."""
    if is_flat(path):
        if isinstance(found := read_flat(path), _core.MatchSolution):
            return found
        raise FileError(f"{path} holds a solution, not a {KIND}")
    file = archive.Archive(path, KIND, snapshot=snapshot)

    def strategy(dice: tuple[int, int]) -> _core.Strategy:
        with file.interpreting():
            return unpack_strategy(Round(dice, match.rules)._native, file, _prefix(dice))

    with file.interpreting():
        match = Match(file.header["dice"], rules=Rules(**file.header["rules"]))
        states = [
            (
                Round(state["dice"]).dice,
                *(checks.real(name, state[name]) for name in ("lower", "upper")),
                *(
                    checks.real(name, state["effort"][name])
                    for name in ("seconds", "exploitability")
                ),
            )
            for state in file.header["states"]
        ]
        converged = checks.instance("converged", file.header["converged"], bool)
        return _core.MatchSolution(match._native, states, strategy, converged)


def for_rules(solution: _core.MatchSolution, rules: Rules) -> _core.MatchSolution:
    try:
        return solution.for_rules(rules._native)
    except InputError:
        solved = Rules._from_native(solution.rules)
        raise InputError(f"this is a solution of {solved}, not of {rules}") from None


def match_of(solution: _core.MatchSolution) -> Match:
    return Match(solution.states()[-1][0], rules=Rules._from_native(solution.rules))


def bounds_by_state(solution: _core.MatchSolution) -> dict[tuple[int, ...], tuple[float, float]]:
    return {tuple(dice): (lower, upper) for dice, lower, upper, *_ in solution.states()}


def covers(outer: Match, inner: Match) -> bool:
    """Whether every state of `inner` is one of `outer`, in the same game."""
    is_same = _core.two_player_relabelling(outer.rules._native, inner.rules._native) is not None
    return is_same and list(inner.dice) in _core.match_states(outer._native)


def _prefix(dice: Sequence[int]) -> str:
    return f"{dice[0]}-{dice[1]}/"
