"""Sharing time among a match's states, so that it narrows the first state's bounds most."""

from collections.abc import Mapping

from dudo._game.round import Round
from dudo._solution.match_solution import Effort
from dudo._solution.match_states import State, successors
from dudo._strategy.measure import expected_value
from dudo._strategy.strategy import Strategy

# A round's exploitability falls about as this power of the time spent on it.
_CONVERGENCE = 0.7
# An opponent can steer to states that the equilibrium seldom sees, and tables of three reach more.
_LEAST_WEIGHT = 0.04


def state_weights(strategies: Mapping[State, Strategy]) -> dict[State, float]:
    """How much each state's own error adds to the first state's: the chance of playing it."""
    order = list(strategies)
    chance = dict.fromkeys(order, 0.0) | {order[-1]: 1.0}
    for state in reversed(order):
        strategy = strategies[state]
        outcomes = successors(strategy.game.rules, state)
        for following in {to for row in outcomes for to, _ in row if to in chance}:
            payoffs = [[float(to == following) for to, _ in row] for row in outcomes]
            counting = strategy.for_game(Round(state, strategy.game.rules, payoffs=payoffs))
            chance[following] += chance[state] * expected_value(counting, counting)
    return {state: max(weight, _LEAST_WEIGHT) for state, weight in chance.items()}


def shares(weights: Mapping[State, float], efforts: Mapping[State, Effort]) -> dict[State, float]:
    """Numbers in proportion to the times that minimise the weighted sum of errors."""
    return {
        state: (weights[state] * max(effort.exploitability, 0) * effort.seconds**_CONVERGENCE)
        ** (1 / (1 + _CONVERGENCE))
        for state, effort in efforts.items()
    }
