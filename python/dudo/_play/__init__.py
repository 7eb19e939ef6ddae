"""Many matches between bots, and their statistics."""

from dudo._play.agent_bot import bot_for
from dudo._play.compare import compare
from dudo._play.intervals import Estimate
from dudo._play.results import Comparison, PlayerResult, SimulationResult, TournamentResult
from dudo._play.simulate import simulate, tournament

__all__ = [
    "Comparison",
    "Estimate",
    "PlayerResult",
    "SimulationResult",
    "TournamentResult",
    "bot_for",
    "compare",
    "simulate",
    "tournament",
]
