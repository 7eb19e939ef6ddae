"""The file of a solved match, which is also the checkpoint of its solve."""

import dataclasses
from typing import Any

from numpy.typing import NDArray

from dudo import _checks
from dudo._errors import InputError
from dudo._files import archive
from dudo._files.atomic import PathLike
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.rules import Rules
from dudo._solution.match_solution import Effort, MatchSolution
from dudo._solution.match_states import Bounds, State, all_states
from dudo._strategy.strategy import Strategy

KIND = "match"


def save_match(solution: MatchSolution, path: PathLike, compression: archive.Compression) -> None:
    rules = solution.match.rules
    header = {
        "dice": solution.match.dice,
        "rules": dataclasses.asdict(rules),
        "converged": solution.converged,
        "states": [
            {"dice": state, **vars(bounds), "effort": vars(solution._efforts[state])}
            for state, bounds in solution.states.items()
        ],
    }
    arrays: dict[str, NDArray[Any]] = {}
    for state in solution.states:
        arrays |= solution._strategies[state].for_game(Round(state, rules))._pack(_prefix(state))
    archive.write(path, KIND, header, arrays, compression)


def load_match(path: PathLike, *, snapshot: bool = True) -> MatchSolution:
    """Strategies are unpacked when they are asked for; with `snapshot`, from a copy in memory."""
    file = archive.Archive(path, KIND, snapshot=snapshot)
    with file.interpreting():
        header = file.header
        match = Match(header["dice"], rules=Rules(**header["rules"]))
        listed = {tuple(entry["dice"]): entry for entry in header["states"]}
        states = all_states(match)
        if set(listed) != set(states):
            raise InputError("its states are not those of its match")
        bounds = {state: Bounds(*_numbers(listed[state], "lower", "upper")) for state in states}
        efforts = {
            state: Effort(*_numbers(listed[state]["effort"], "seconds", "exploitability"))
            for state in states
        }
        converged = _checks.instance("converged", header["converged"], bool)
    return MatchSolution(match, bounds, _StoredStrategies(file, match.rules), efforts, converged)


@dataclasses.dataclass(frozen=True)
class _StoredStrategies:
    file: archive.Archive
    rules: Rules

    def __getitem__(self, state: State) -> Strategy:
        with self.file.interpreting():
            return Strategy._unpack(Round(state, self.rules), self.file, _prefix(state))


def _prefix(state: State) -> str:
    return f"{state[0]}-{state[1]}/"


def _numbers(entry: dict[str, Any], *names: str) -> list[float]:
    return [_checks.real(name, entry[name]) for name in names]
