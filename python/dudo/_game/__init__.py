"""Rules, claims and hands; a round, a match, and a match in play."""

from dudo._game.claim import Claim
from dudo._game.match import Match
from dudo._game.odds import Odds, odds
from dudo._game.options import RuleOption
from dudo._game.past import RoundResult
from dudo._game.round import PublicTree, Round
from dudo._game.rules import Rules
from dudo._game.subgame import Subgame
from dudo._game.text import parse_action, parse_hand, parse_history
from dudo._game.view import View

__all__ = [
    "Claim",
    "Match",
    "Odds",
    "PublicTree",
    "Round",
    "RoundResult",
    "RuleOption",
    "Rules",
    "Subgame",
    "View",
    "odds",
    "parse_action",
    "parse_hand",
    "parse_history",
]
