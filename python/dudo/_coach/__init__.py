"""Advice, and the review of a match."""

from dudo._coach.advice import Advice, advise
from dudo._coach.grading import Decision, Review, Skip, review
from dudo._coach.subgames import subgame_after

__all__ = ["Advice", "Decision", "Review", "Skip", "advise", "review", "subgame_after"]
