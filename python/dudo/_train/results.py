"""What a training reports on the way, and what it gives."""

import dataclasses

from dudo._storage.atomic import PathLike, atomic_write


@dataclasses.dataclass(frozen=True)
class TrainingProgress:
    """The first four count from the start of the training, across any checkpoints.

    The others are means since the last report: the policy's entropy in nats, the critic's squared
    error, and the share of matches won against an opponent less the fair share. That `gain` is a
    noisy estimate, of a learner that still explores. It is None in self-play, or if no match ended.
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
    """A trained network. `stopped_by` is "iterations", "time" or "interrupt"."""

    stopped_by: str
    history: tuple[TrainingProgress, ...] = dataclasses.field(repr=False)
    _network: bytes = dataclasses.field(repr=False)

    def save(self, path: PathLike) -> None:
        """Write the file that `dudo.bot("master", network=path)` plays."""
        with atomic_write(path) as file:
            file.write(self._network)
