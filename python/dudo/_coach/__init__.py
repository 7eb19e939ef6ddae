"""Advice, and the review of a match."""

from dudo._coach.advice import Advice, advise
from dudo._coach.charges import Cost, PlayerReview
from dudo._coach.grading import Decision, Review, Skip
from dudo._coach.season import SeasonReview, review
from dudo._coach.subgames import subgame_after

__all__ = [
    "Advice",
    "Cost",
    "Decision",
    "PlayerReview",
    "Review",
    "SeasonReview",
    "Skip",
    "advise",
    "review",
    "subgame_after",
]
