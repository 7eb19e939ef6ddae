"""The analysis for two players: the solution where it holds good, and a search elsewhere."""

import functools
import math
import weakref

import numpy as np

from dudo import _core
from dudo._base.errors import InputError
from dudo._bots import native_bot
from dudo._coach import analysis
from dudo._coach.analysis import Analysis, Floats, Mix
from dudo._coach.solved import stake_of, state_of
from dudo._game.claim import Claim
from dudo._game.round import Round
from dudo._game.subgame import Subgame
from dudo._game.view import View
from dudo._solution import Solution
from dudo._solvers.cfr import solve_cfr
from dudo._solvers.limits import Limits
from dudo._strategy import Strategy

# A certificate says little of a rare line. So there the solution's mix stands only if doubt hardly
# moves the opponent's range, and if the mix gives up little: on average, and by its worst action.
# Each allowance is a chance to win the match, and a multiple of the solution's exploitability.
_MOST_DOUBTED = 0.25
_MEAN_LOSS = (0.005, 4)
_WORST_LOSS = (0.02, 10)
_MOST_ALLOWED_FOR = 0.005  # Beyond this exploitability, an allowance would excuse a blunder.
_TRACE = 1e-3  # CFR's average keeps such shares of actions that it gave up.

# With more, a search of this much work plays no better than `master`.
_MOST_DICE, _MOST_HANDS = 6, 500
# Limited by work and not by time, so that the same question gets the same answer.
SEARCH = Limits(target=1e-3, work=3e7, threads=2)
# The solver neglects a hand of little weight, and the opponent would play against one of much.
OWN_HAND = 0.005
_MOST_SEARCHED_ACTIONS = 8
_MOST_SEARCHED_LOSS = 0.01

_EARLY_VALUES = weakref.WeakKeyDictionary[_core.Strategy, dict[tuple[Claim, ...], Floats]]()


def from_solution(view: View, solved: Solution) -> Analysis | None:
    """None where the solution's mix cannot be trusted."""
    strategy, history = solved.strategy, view.history
    if not strategy.is_stored(view.hand, history):
        return None
    readings = analysis.read_claims(view, strategy._native)
    for player, seat in enumerate(_seats(view)):
        try:
            undoubted = strategy.range(player, history)
        except InputError:  # The solution never makes these claims.
            return None
        moved = analysis.distance(undoubted, readings[seat].weights)
        if seat != view.seat and moved > _MOST_DOUBTED:
            return None
        readings[seat].weights = undoubted
    mix, chances = strategy.probabilities(view.hand, history), _chances(view, strategy)
    advised = math.fsum(share * chances[action] for action, share in mix.items())
    slack = min(solved.exploitability, _MOST_ALLOWED_FOR)
    mean, worst = (flat + times * slack for flat, times in (_MEAN_LOSS, _WORST_LOSS))
    if (
        max(chances.values()) > advised + mean
        or min(chances[action] for action, share in mix.items() if share > _TRACE) < advised - worst
        or analysis.ruled_out(view, chances) & set(mix)
    ):
        return None
    return _analysis(view, "equilibrium", solved, readings, mix, chances)


def by_search(view: View, solved: Solution | None, outlook: _core.Outlook) -> Analysis | None:
    """None if the round is too large. `solved` only tells what the claims so far suggest."""
    dice = state_of(view.dice, view.opener)
    if (
        max(dice) > _MOST_DICE
        or math.comb(max(dice) + view.rules.faces - 1, max(dice)) > _MOST_HANDS
    ):
        return None
    if solved is None:
        payoffs, calza_payoffs = outlook.payoffs(view._native)
        game = Round(dice, view.rules, payoffs=payoffs, calza_payoffs=calza_payoffs)
        readings = analysis.read_claims(view, native_bot("master", view.match))
    else:
        game, readings = solved.game, analysis.read_claims(view, solved.strategy._native)
    ranges, player = [readings[seat].weights for seat in _seats(view)], len(view.history) % 2
    ranges[player] *= 1 - OWN_HAND
    ranges[player][game.hand_index(player, view.hand)] += OWN_HAND
    found = solve_cfr(Subgame(game, view.history, ranges), SEARCH)

    chances = _chances(view, found.strategy)
    mix = found.strategy.probabilities(view.hand, view.history)
    mix = analysis.main_part(mix, _MOST_SEARCHED_ACTIONS)
    barred = analysis.ruled_out(view, chances)
    # The opponent's tree challenges each claim that it has not met, which can flatter one. So only
    # the calls and the claims that the search itself plays set the standard, if any is allowed.
    allowed = [a for a in analysis.worth_a_look(view, readings, mix) if a not in barred]
    tried = [a for a in allowed if a in mix or not isinstance(a, Claim)]
    best = max(tried or allowed, key=chances.__getitem__)
    least = chances[best] - _MOST_SEARCHED_LOSS - found.exploitability / 2
    mix = analysis.restricted(mix, (a for a in tried if chances[a] >= least)) or {best: 1.0}
    chances |= {a: chances[best] for a in chances if chances[a] > chances[best] and a not in barred}
    return _analysis(view, "search", found, readings, mix, chances)


def _seats(view: View) -> tuple[int, int]:
    """The opener's, and the responder's."""
    (responder,) = (seat for seat, dice in enumerate(view.dice) if dice and seat != view.opener)
    return view.opener, responder


def _chances(view: View, strategy: Strategy) -> dict[str, float]:
    """Of every legal action, against the strategy."""
    game = strategy.game
    row = game.hand_index(len(view.history) % 2, view.hand)
    values = _action_values(strategy, view.history)[row]
    stake = stake_of(game)
    return {a: (1 + float(values[game.action_id(a)]) / stake) / 2 for a in view.legal_actions()}


def _action_values(strategy: Strategy, history: tuple[Claim, ...]) -> Floats:
    """Those of a round's first two turns walk most of the tree, and are asked for again."""
    known = _EARLY_VALUES.setdefault(strategy._native, {}) if len(history) < 2 else {}
    if history not in known:
        known[history] = strategy.action_values(history)
    return known[history]


def _analysis(
    view: View,
    source: str,
    solution: Solution,
    readings: list[_core.Reading],
    mix: Mix,
    chances: dict[str, float],
) -> Analysis:
    stated = solution.strategy.probabilities(view.hand, view.history)
    own_range = functools.partial(solution.strategy.range, len(view.history) % 2)
    return Analysis(
        view=view,
        source=source,
        readings=readings,
        mix=mix,
        candidates=analysis.worth_a_look(view, readings, mix),
        estimates={action: np.array([chance]) for action, chance in chances.items()},
        blind=analysis.blind_claims(view, stated, own_range),
        exploitability=solution.exploitability,
    )
