"""Strategies for a round, and what can be measured of them."""

from dudo._strategy.exploiter import Exploiter
from dudo._strategy.measure import BestResponse, best_response, expected_value, exploitability
from dudo._strategy.multiway import MultiwayStrategy
from dudo._strategy.policy import InfosetBatch
from dudo._strategy.self_play import SelfPlayResult, instruction_set, self_play
from dudo._strategy.strategy import Strategy

__all__ = [
    "BestResponse",
    "Exploiter",
    "InfosetBatch",
    "MultiwayStrategy",
    "SelfPlayResult",
    "Strategy",
    "best_response",
    "expected_value",
    "exploitability",
    "instruction_set",
    "self_play",
]
