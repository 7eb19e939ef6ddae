"""Audits that need no search, as the agent's play is written out."""

import contextlib
import statistics
import time
from collections.abc import Sequence

from dudo import _core
from dudo._audit.result import AuditResult
from dudo._base.errors import TooLargeError
from dudo._bots import BuiltinBot
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._play.agents import Agent, stored_play
from dudo._solution.match_solution import MatchSolution
from dudo._solvers.limits import Limits
from dudo._storage.match_file import for_rules
from dudo._strategy.exploiter import Exploiter
from dudo._strategy.measure import best_response
from dudo._strategy.multiway import MultiwayStrategy
from dudo._strategy.strategy import Strategy


def exact_audit(game: Round | Match, agent: Agent, limits: Limits) -> AuditResult | None:
    """None unless the agent plays `game` from a stored strategy."""
    play = stored_play(agent)
    if isinstance(play, Strategy) and isinstance(game, Round):
        play._in_whole_round("an audit")
        play._check_plays("an audit", 0, 1)
        return _of_strategy(play.for_game(game), limits)
    if isinstance(play, MultiwayStrategy):
        return _of_table(play._for(game), limits)
    if type(agent) is BuiltinBot and agent.name == "equilibrium" and len(game.dice) == 2:
        play = MatchSolution._wrap(agent._solution(game.rules))
        met = _core.match_states(game._native) if isinstance(game, Match) else [list(game.dice)]
        if not set(map(tuple, met)) <= set(agent._states_used(play._native)):
            return None
    if not isinstance(play, MatchSolution) or game.dice not in play.states:
        return None
    solution = for_rules(play._native, game.rules).from_state((game.dice[0], game.dice[1]))
    if isinstance(game, Round):
        strategy = MatchSolution._wrap(solution).round(game.dice).strategy
        return _of_strategy(strategy.for_game(game), limits)
    values, margin, native = _core.match_response(solution, limits.threads)
    return _result(values, margin, Exploiter(game, native), limits)


def _of_strategy(strategy: Strategy, limits: Limits) -> AuditResult:
    game, native = strategy.game, strategy._native
    values = [_core.best_response_value(native, player, ()) for player in (0, 1)]
    exploiter = None
    # The response to the uniform strategy has a value at any size, but a tree only if it is small.
    with contextlib.suppress(TooLargeError):
        moves, match = _core.Exploiter(False, []), Match(game.dice, rules=game.rules)
        for player in (0, 1):
            moves.set(match._native, player, best_response(strategy, player).strategy._native)
        exploiter = Exploiter(game, moves)
    return _result(values, _core.rounding_margin(game._native), exploiter, limits)


def _of_table(strategy: MultiwayStrategy, limits: Limits) -> AuditResult:
    """The exploiter moves only in its turn, so calza out of turn counts toward `upper` alone."""
    game, native = strategy.game, strategy._native
    moves, match = _core.Exploiter(False, []), Match(game.dice, rules=game.rules)
    margin, responses, gains = native.rounding_margin(), [], []
    for seat, (value, most) in enumerate(zip(*native.certify(limits.threads), strict=True)):
        earned, response = native.best_response(seat)
        response.teach(moves, match._native, seat)
        responses.append((earned - margin, value + most))
        gains.append((max(0.0, earned - value - margin), most))
    lower, upper = map(statistics.fmean, zip(*gains, strict=True))
    return AuditResult(
        lower=lower,
        upper=upper,
        exact=upper - lower <= 3 * margin,
        best_responses=tuple(responses),
        gains=tuple(gains),
        queries=0,
        seconds=time.monotonic() - limits.started,
        exploiter=Exploiter(game, moves),
        stopped_by="target",
    )


def _result(
    values: Sequence[float], margin: float, exploiter: Exploiter | None, limits: Limits
) -> AuditResult:
    mean = sum(values) / len(values)
    return AuditResult(
        lower=max(0.0, mean - margin),
        upper=mean + margin,
        exact=True,
        best_responses=tuple((value - margin, value + margin) for value in values),
        queries=0,
        seconds=time.monotonic() - limits.started,
        exploiter=exploiter,
        stopped_by="target",
    )
