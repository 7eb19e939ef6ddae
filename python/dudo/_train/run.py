"""The loop of a training: its limits, its reports and when it saves."""

import time
from collections.abc import Callable

import numpy as np

from dudo import _core
from dudo._storage.output import SideFile
from dudo._train.checkpoint import Checkpoint
from dudo._train.results import TrainingProgress

_REPORT_SECONDS = 1.0
_SAVE_SECONDS = 60.0


class Run:
    """One call's share of a training."""

    def __init__(
        self,
        trainer: _core.Trainer,
        store: Checkpoint | None,
        iterations: int | None,
        time_limit: float,
        has_opponent: bool,
    ) -> None:
        self._trainer, self._has_opponent = trainer, has_opponent
        self._iterations, self._time_limit = iterations, time_limit
        self.history = [] if store is None else store.resume(trainer)
        self._checkpoint = None
        if store is not None:
            name = f"the checkpoint {store.path}"
            self._checkpoint = SideFile(name, lambda: store.write(trainer, self.history))
        self._earlier_seconds = self.history[-1].seconds if self.history else 0.0
        self._started = self._reported = self._saved = time.monotonic()
        self._sums = np.zeros(5)

    def go(
        self,
        threads: int,
        gradient: Callable[..., object] | None,
        progress: Callable[[TrainingProgress], object] | None,
    ) -> str:
        """Train until a limit, and name it."""
        try:
            while not (stopped_by := self._limit_met()):
                self._sums += self._trainer.update(self._fraction_done(), threads, gradient)
                if time.monotonic() - self._reported >= _REPORT_SECONDS or self._limit_met():
                    self._report()
                    if time.monotonic() - self._saved >= _SAVE_SECONDS:
                        self._save()
                    if progress is not None:
                        progress(self.history[-1])
        except StopIteration:
            stopped_by = self._limit_met() or "interrupt"
        finally:
            self._report()
            self._save()
        return stopped_by

    def _seconds(self) -> float:
        return self._earlier_seconds + time.monotonic() - self._started

    def _fraction_done(self) -> float:
        if self._iterations is None:
            return min(1.0, self._seconds() / self._time_limit)
        return min(1.0, self._trainer.updates() / self._iterations)

    def _limit_met(self) -> str | None:
        if self._fraction_done() == 1:
            return "time" if self._iterations is None else "iterations"
        return "time" if time.monotonic() - self._started >= self._time_limit else None

    def _report(self) -> None:
        decisions, matches, entropy, critic_error, gain = self._sums.tolist()
        if not decisions:
            return
        earlier_decisions = self.history[-1].decisions if self.history else 0
        self.history.append(
            TrainingProgress(
                seconds=self._seconds(),
                iterations=self._trainer.updates(),
                decisions=earlier_decisions + int(decisions),
                fraction_done=self._fraction_done(),
                entropy=entropy / decisions,
                critic_error=critic_error / decisions,
                gain=gain / matches if self._has_opponent and matches else None,
            )
        )
        self._sums[:], self._reported = 0, time.monotonic()

    def _save(self) -> None:
        if self._checkpoint is not None:
            self._checkpoint.write()
        self._saved = time.monotonic()
