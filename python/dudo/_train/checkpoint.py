"""A training in progress: its plan, its reports so far, and the trainer's whole state."""

import dataclasses
from typing import Any

import numpy as np

from dudo import _core
from dudo._base import checks
from dudo._base.errors import FileError
from dudo._storage import archive
from dudo._storage.atomic import PathLike, as_path
from dudo._train.comparison import digest
from dudo._train.results import TrainingProgress

KIND = "training"
_UNSTATED = {"kind": "deals", "disguise": 0.0}  # What a plan means if it lacks these.


def kind_of(path: PathLike) -> str | None:
    """The kind of network that a checkpoint trains, or None if there is no such file yet."""
    if not as_path(path).is_file():
        return None
    file = archive.Archive(as_path(path), KIND)
    with file.interpreting():
        return checks.one_of("kind", (_UNSTATED | file.header["plan"])["kind"], ("ranges", "deals"))


class Checkpoint:
    def __init__(self, path: PathLike, plan: dict[str, Any]) -> None:
        self.path, self._plan = as_path(path), plan
        # The networks that earlier calls ended with, by digest, and how much was done by then.
        self.networks: dict[str, float] = {}

    def resume(self, trainer: _core.Trainer) -> list[TrainingProgress]:
        """Take up the file's work. With no file, write one, so that a bad path fails at once."""
        if not self.path.exists():
            self.write(trainer, [])
            return []
        file = archive.Archive(self.path, KIND)
        with file.interpreting():
            self._check_plan(file.header["plan"], but="start")
            state = file["state"].tobytes()
            try:
                trainer.resume(state)
            except FileError as error:
                self._check_plan(file.header["plan"])  # A start of another width does not fit.
                raise FileError(f"cannot resume {self.path}: {error}") from None
            history = [TrainingProgress(*row) for row in file.header["history"]]
            self.networks = dict(file.header.get("networks", {}))
            for report in history[-1:]:
                checks.positive("seconds", report.seconds)
                checks.integer("decisions", report.decisions, 0)
                self.networks[digest(trainer.network())] = report.fraction_done
            if self._plan["start"] in self.networks:  # An earlier call wrote over its own start.
                self._plan = self._plan | {"start": file.header["plan"]["start"]}
            self._check_plan(file.header["plan"])
            return history

    def _check_plan(self, saved: dict[str, Any], but: str = "") -> None:
        saved = _UNSTATED | saved
        for name, wanted in self._plan.items():
            if name != but and saved[name] != wanted:
                raise FileError(
                    f"{self.path} is a checkpoint of another training: "
                    f"it has {name}={saved[name]}, and this one has {name}={wanted}"
                )

    def write(self, trainer: _core.Trainer, history: list[TrainingProgress]) -> None:
        rows = [dataclasses.astuple(row) for row in history]
        header = {"plan": self._plan, "history": rows, "networks": self.networks}
        state = np.frombuffer(trainer.checkpoint(), dtype=np.uint8)
        archive.write(self.path, KIND, header, {"state": state}, "stored")
