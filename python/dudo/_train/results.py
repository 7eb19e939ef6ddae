"""What a training reports on the way, and what it gives."""

import dataclasses
from pathlib import Path
from typing import Any

from dudo._storage.output import Output
from dudo._storage.paths import PathLike
from dudo._train.comparison import Comparison


@dataclasses.dataclass(frozen=True)
class TrainingProgress:
    """How far a training has got. Its totals count from the start, across any checkpoints.

    Attributes:
        seconds: The time so far.
        iterations: The updates so far.
        decisions: The decisions learnt from so far.
        fraction_done: The share of the schedule that is done.
        entropy: The policy's mean entropy since the last report, in nats.
        critic_error: The critic's mean squared error since the last report.
        gain: The share of matches won against an opponent since the last report, less the fair
            share. It is a noisy estimate, of a learner that still explores. It is None in
            self-play, or if no match ended.
    """

    seconds: float
    iterations: int
    decisions: int
    fraction_done: float
    entropy: float
    critic_error: float
    gain: float | None


@dataclasses.dataclass(frozen=True)
class Training:
    """A trained network.

    Attributes:
        stopped_by: "iterations", "time" or "interrupt".
        history: The reports, about one a second, with those of any checkpoint first.
    """

    stopped_by: str
    history: tuple[TrainingProgress, ...] = dataclasses.field(repr=False)
    _network: bytes = dataclasses.field(repr=False)
    _comparison: Comparison = dataclasses.field(default=Comparison(), repr=False, compare=False)

    def save(self, path: PathLike, *, force: bool = False) -> Path:
        """Write the file that `dudo.bot("master", network=path)` plays.

        Args:
            path: The file. One that holds no network is refused. A network stays if it plays
                better, or if this training is unfinished: this one then goes beside it, with a
                `SaveWarning`.
            force: Replace the file whatever it holds.

        Returns:
            Where the network is.
        """
        return Output(path, "a network", force=force).save(self._network, self._reason_to_keep)

    def _reason_to_keep(self, path: Path) -> str | None:
        finished = bool(self.history) and self.history[-1].fraction_done == 1
        return self._comparison.reason_to_keep(path, self._network, finished=finished)

    def __getstate__(self) -> dict[str, Any]:
        """Without the comparison's opponent, which may be anything."""
        return {name: value for name, value in vars(self).items() if name != "_comparison"}
