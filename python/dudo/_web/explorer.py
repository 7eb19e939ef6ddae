"""The solved matches, one history at a time."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

import dudo
from dudo._web.solutions import Solutions


def explorer_routes(solutions: Solutions) -> APIRouter:
    routes = APIRouter()

    @routes.get("/explorer")
    def explore(
        rules: str = "dudo", dice: Annotated[list[int] | None, Query()] = None, history: str = ""
    ) -> dict[str, Any]:
        return _node(solutions.named(rules), dice, history)

    return routes


def _node(solution: dudo.MatchSolution, dice: list[int] | None, history: str) -> dict[str, Any]:
    strategy = solution.round(tuple(dice or solution.match.dice)).strategy
    game, claims = strategy.game, dudo.parse_history(history)
    legal = game.legal_actions(claims)
    player = len(claims) % 2
    hands = game.hands(player).tolist()
    stored = [
        (hand, odds * strategy.reach(hand, claims), strategy.probabilities(hand, claims))
        for hand, odds in zip(hands, game.hand_probabilities(player).tolist(), strict=True)
        if strategy.is_stored(hand, claims)
    ]
    played = {action for _, _, mix in stored for action in mix}
    actions = [action for action in legal if action in played]
    total = sum(weight for _, weight, _ in stored)
    return {
        "states": [
            {"dice": state, "lower": bounds.lower, "upper": bounds.upper}
            for state, bounds in solution.states.items()
        ],
        "dice": game.dice,
        "wild": dudo.View(hands[0], game.dice, claims, game.rules).wild,
        "legal": [action for action in legal if isinstance(action, dudo.Claim)],
        "hands": len(hands),
        "actions": actions,
        "overall": [
            sum(weight * mix.get(action, 0) for _, weight, mix in stored) / total
            for action in actions
        ],
        "rows": [
            {"hand": hand, "mix": [mix.get(action, 0) for action in actions]}
            for hand, _, mix in stored
        ],
    }
