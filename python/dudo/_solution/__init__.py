"""The results of solves: rounds and matches, with their bounds and proofs."""

from dudo._solution.loading import load, presolved, presolved_rules
from dudo._solution.match_solution import Bounds, MatchSolution
from dudo._solution.multiway import MultiwayProgress, MultiwaySolution
from dudo._solution.progress import Progress
from dudo._solution.solution import Solution

__all__ = [
    "Bounds",
    "MatchSolution",
    "MultiwayProgress",
    "MultiwaySolution",
    "Progress",
    "Solution",
    "load",
    "presolved",
    "presolved_rules",
]
