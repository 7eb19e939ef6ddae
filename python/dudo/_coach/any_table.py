"""The analysis for any table: `master`'s mix, checked by playing the round out."""

from collections.abc import Iterable, Sequence
from typing import Any

from dudo import _core
from dudo._bots import native_bot
from dudo._coach import analysis
from dudo._coach.analysis import WAIT, Analysis, Floats
from dudo._game import actions
from dudo._game.claim import CALZA
from dudo._game.view import View

_MOST_ADVISED = 6
_HARDLY_ANY_DOUBT = 1e-3
# With few dice much hangs on a round, and its deals are quick to play, so it gets more of them.
_DICE_DEALT = 24_000
_FEWEST_DEALS = 600
# The best reply to `master` is no way to play people, so its bluffs may cost a little against
# itself: this much of p(1 - p), where p is the chance to win the match. A die is worth about half.
_MOST_LOSS = 0.06


def by_playing_out(view: View, outlook: _core.Outlook, seed: int, also: Iterable[str]) -> Analysis:
    """`also` has more actions to value, which leave all the rest as it would have been."""
    master = native_bot("master", view.match)
    readings = analysis.read_claims(view, master)
    if view.seat == view.player:
        stated = {actions.from_native(a): p for a, p in master.probabilities(view._native)}
        mix = analysis.main_part(stated, _MOST_ADVISED)
        candidates = analysis.worth_a_look(view, readings, mix)
    else:
        mix, candidates = {WAIT: 1.0}, [WAIT, CALZA]
    valued = list(dict.fromkeys((*candidates, *also)))
    moves = [None if action == WAIT else actions.to_native(action) for action in valued]
    deals = max(_FEWEST_DEALS, _DICE_DEALT // sum(view.dice))
    rows = _core.play_out(view._native, readings, master, outlook, moves, deals, seed)
    estimates = dict(zip(valued, rows, strict=True))

    chances = {action: analysis.chance_of(estimates[action]) for action in candidates}
    barred = analysis.ruled_out(view, chances)
    allowed = [action for action in candidates if action not in barred]
    best = max(allowed, key=chances.__getitem__)
    before = outlook.before(view._native)

    def is_near_best(action: str) -> bool:
        error = analysis.sampling_error(estimates[best] - estimates[action])
        return chances[best] - chances[action] <= error + _MOST_LOSS * before * (1 - before)

    def own_range(history: Sequence[str]) -> Floats:
        arguments: dict[str, Any] = view._arguments() | {"history": history}
        then = View(**arguments)
        return _core.read_claims(then._native, view.seat, master, _HARDLY_ANY_DOUBT).weights

    advised = analysis.restricted(mix, filter(is_near_best, allowed)) or {best: 1.0}
    return Analysis(
        view=view,
        source="master",
        readings=readings,
        mix=advised,
        candidates=candidates,
        estimates=estimates,
        blind=analysis.blind_claims(view, mix, own_range),
    )
