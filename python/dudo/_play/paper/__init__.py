"""The published experiments, run again."""

from dudo._play.paper.findings import Finding
from dudo._play.paper.reproduce import Reproduction, reproduce

__all__ = ["Finding", "Reproduction", "reproduce"]
