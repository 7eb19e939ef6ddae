"""A training in progress: its plan, its reports so far, and the trainer's whole state."""

import dataclasses
from typing import Any

import numpy as np

from dudo import _core
from dudo._base import checks
from dudo._base.errors import FileError
from dudo._storage import archive
from dudo._storage.atomic import PathLike, as_path
from dudo._train.results import TrainingProgress

KIND = "training"


class Checkpoint:
    def __init__(self, path: PathLike, plan: dict[str, Any]) -> None:
        self._path, self._plan = as_path(path), plan

    def resume(self, trainer: _core.Trainer) -> list[TrainingProgress]:
        """Take up the file's work. With no file, write one, so that a bad path fails at once."""
        if not self._path.exists():
            self.write(trainer, [])
            return []
        file = archive.Archive(self._path, KIND)
        with file.interpreting():
            for name, wanted in self._plan.items():
                if (found := file.header["plan"][name]) != wanted:
                    raise FileError(
                        f"{self._path} is a checkpoint of another training: "
                        f"it has {name}={found}, and this one has {name}={wanted}"
                    )
            state = file["state"].tobytes()
            try:
                trainer.resume(state)
            except FileError as error:
                raise FileError(f"cannot resume {self._path}: {error}") from None
            history = [TrainingProgress(*row) for row in file.header["history"]]
            for report in history[-1:]:
                checks.positive("seconds", report.seconds)
                checks.integer("decisions", report.decisions, 0)
            return history

    def write(self, trainer: _core.Trainer, history: list[TrainingProgress]) -> None:
        header = {"plan": self._plan, "history": [dataclasses.astuple(row) for row in history]}
        state = np.frombuffer(trainer.checkpoint(), dtype=np.uint8)
        archive.write(self._path, KIND, header, {"state": state}, "stored")
