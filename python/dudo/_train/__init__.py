"""Training networks for the `master` bot."""

from dudo._train.results import Training, TrainingProgress
from dudo._train.train import train

__all__ = ["Training", "TrainingProgress", "train"]
