"""Running HiGHS so that it can be stopped, and can start again from where it ended."""

import dataclasses
import math
import threading
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dudo._base.errors import DudoError, TooLargeError

_WAIT_SECONDS = 0.05
_TOLERANCE = 1e-9
_DUAL, _PRIMAL = 1, 4
_DEVEX = 1
_MOST_PRIMAL_PIVOTS = 3000


@dataclasses.dataclass(frozen=True)
class Inequalities:
    """Maximise `gain @ x` over `x >= 0` with `M @ x <= limit`, where `M[row, column] = value`.

    The numbers are floats, or exact objects.
    """

    gain: NDArray[Any]
    limit: NDArray[Any]
    row: NDArray[Any]
    column: NDArray[Any]
    value: NDArray[Any]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.limit), len(self.gain)

    def cut_to(self, shape: tuple[int, int]) -> "Inequalities":
        """The first rows and columns."""
        kept = (self.row < shape[0]) & (self.column < shape[1])
        entries = self.row[kept], self.column[kept], self.value[kept]
        return Inequalities(self.gain[: shape[1]], self.limit[: shape[0]], *entries)


class Basis:
    """A copy of one of HiGHS's bases, which is slow to read and seldom needed."""

    def __init__(self, statuses: Any) -> None:
        self._statuses = statuses

    def read(self) -> tuple[set[int], set[int]]:
        """The basic columns and the tight rows; none of either if HiGHS had no basis."""
        if not self._statuses.valid:
            return set(), set()
        return (
            {j for j, status in enumerate(self._statuses.col_status) if status.name == "kBasic"},
            {i for i, status in enumerate(self._statuses.row_status) if status.name != "kBasic"},
        )


class Simplex:
    """The simplex method on a program that only ever gains rows and columns."""

    def __init__(self) -> None:
        import highspy

        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        self._stop = stop = threading.Event()
        options: dict[str, Any] = {
            "output_flag": False,
            "solver": "simplex",
            # Each run has a thread of its own, and so a scheduler that no other user shares.
            "threads": 1,
            "primal_feasibility_tolerance": _TOLERANCE,
            "dual_feasibility_tolerance": _TOLERANCE,
        }
        for name, value in options.items():
            _check(self._highs.setOptionValue(name, value))
        _check(self._highs.changeObjectiveSense(highspy.ObjSense.kMaximize))
        self._highs.cbSimplexInterrupt += lambda event: event.interrupt(stop.is_set())

    def solve(
        self, program: Inequalities, deadline: float = math.inf, *, still_feasible: bool = False
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]] | None:
        """The values of the columns and the prices of the rows, to be judged by the caller.

        It gives None if `deadline` passed, or if HiGHS found no optimum. `still_feasible` says
        that the last solution satisfies the new rows, which suits the primal method.
        """
        self._extend(program)
        warm = self._highs.getBasis().valid
        if warm:
            # Steepest edges cost more to set up, after each growth, than its few pivots save.
            _check(self._highs.setOptionValue("simplex_dual_edge_weight_strategy", _DEVEX))
        # The primal method may stall, and any warm start may end in numerical trouble.
        if still_feasible:
            self._run(deadline, _PRIMAL, _MOST_PRIMAL_PIVOTS)
        if not still_feasible or self._highs.getModelStatus().name == "kIterationLimit":
            self._run(deadline, _DUAL)
        if warm and self._highs.getModelStatus().name not in ("kOptimal", "kInterrupt"):
            self._highs.clearSolver()
            self._run(deadline, _DUAL)
        if self._highs.getModelStatus().name != "kOptimal":
            return None
        solution = self._highs.getSolution()
        return np.maximum(solution.col_value, 0), np.maximum(solution.row_dual, 0)

    def basis(self) -> "Basis":
        return Basis(self._highs.getBasis())

    def _extend(self, program: Inequalities) -> None:
        # HiGHS would wrap large indices and take NaN without a word.
        if max(len(program.value), len(program.gain), len(program.limit)) >= 2**31:
            raise TooLargeError("the linear program has more entries than HiGHS can index")
        if not all(np.isfinite(x).all() for x in (program.value, program.gain, program.limit)):
            raise DudoError("the linear program has a number that is not finite")
        rows, columns = self._highs.getNumRow(), self._highs.getNumCol()
        gain, limit = program.gain[columns:], program.limit[rows:]
        in_new_rows = program.row >= rows

        new = ~in_new_rows & (program.column >= columns)
        entries = compressed(
            len(gain), program.column[new] - columns, program.row[new], program.value[new]
        )
        bounds = np.zeros(len(gain)), np.full(len(gain), np.inf)
        _check(self._highs.addCols(len(gain), gain, *bounds, new.sum(), *entries))

        new = in_new_rows
        entries = compressed(
            len(limit), program.row[new] - rows, program.column[new], program.value[new]
        )
        bounds = np.full(len(limit), -np.inf), limit
        _check(self._highs.addRows(len(limit), *bounds, new.sum(), *entries))

    def _run(self, deadline: float, method: int, most_pivots: int = 2**31 - 1) -> None:
        _check(self._highs.setOptionValue("simplex_strategy", method))
        _check(self._highs.setOptionValue("simplex_iteration_limit", most_pivots))
        # HiGHS swallows Ctrl-C in its callbacks, so this thread stays free to take it.
        done = threading.Event()

        def run() -> None:
            try:
                self._highs.run()
            finally:
                done.set()

        worker = threading.Thread(target=run, name="dudo-highs")
        try:
            worker.start()
            while not done.wait(_WAIT_SECONDS):
                if time.monotonic() > deadline:
                    self._stop.set()
        except BaseException:
            self._stop.set()
            raise
        finally:
            if worker.is_alive():
                worker.join()


def compressed(
    lines: int, line: NDArray[Any], index: NDArray[Any], value: NDArray[np.float64]
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float64]]:
    """Entries in order of their line: where each line starts, their other index, their value."""
    order = np.argsort(line, kind="stable")
    start = np.searchsorted(line[order], np.arange(lines + 1))
    return start.astype(np.int32), index[order].astype(np.int32), value[order]


def _check(status: Any) -> None:
    # A warning means that tiny entries were dropped, which the exact stage makes good.
    if status.name == "kError":
        raise DudoError("HiGHS refused the linear program")
