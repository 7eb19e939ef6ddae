"""Solved rounds and matches: their bounds, pins, proofs and files."""

from dudo._solution.limits import Progress
from dudo._solution.loading import load
from dudo._solution.match_solution import MatchSolution
from dudo._solution.multiway import MultiwaySolution
from dudo._solution.presolved import presolved, presolved_rules
from dudo._solution.solution import Solution

__all__ = [
    "MatchSolution",
    "MultiwaySolution",
    "Progress",
    "Solution",
    "load",
    "presolved",
    "presolved_rules",
]
