"""The published experiments, run again."""

from dudo._paper.findings import Finding
from dudo._paper.reproduce import Reproduction, reproduce

__all__ = ["Finding", "Reproduction", "reproduce"]
