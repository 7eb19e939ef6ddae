"""Many matches between bots, and their statistics."""

from dudo._play.agent_bot import bot_for
from dudo._play.intervals import Estimate
from dudo._play.results import PlayerResult, SimulationResult, TournamentResult
from dudo._play.simulate import simulate, tournament

__all__ = [
    "Estimate",
    "PlayerResult",
    "SimulationResult",
    "TournamentResult",
    "bot_for",
    "simulate",
    "tournament",
]
