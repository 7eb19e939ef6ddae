"""Proving a value: best responses to a strategy of fractions, with no rounding anywhere."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dudo import _core
from dudo._base.rationals import objects, simple_fraction
from dudo._game.pins import Pin, Pins, numbered
from dudo._game.round import Round
from dudo._strategy.strategy import Strategy

_ROUNDING = 1e-9

_History = tuple[int, ...]
# For each history that ends in the owner's claim: each hand's chance of making all of its claims.
_Plan = dict[_History, dict[int, Fraction]]


class WholeShowdowns(NamedTuple):
    """The opener's exact payoff at a showdown is `lowest + unit * steps[which]`."""

    lowest: Fraction
    unit: Fraction
    steps: NDArray[Any]  # Python integers that rise from 0.
    which: NDArray[np.intp]  # Laid out as `PublicTree.showdowns()` is.


def whole_showdowns(game: Round) -> WholeShowdowns:
    table = _core.showdowns(game._native)
    distinct, which = np.unique(table, return_inverse=True)
    payoffs = [simple_fraction("a payoff", payoff) for payoff in distinct]
    unit = Fraction(1, math.lcm(*(payoff.denominator for payoff in payoffs)))
    steps = objects([int((payoff - payoffs[0]) / unit) for payoff in payoffs])
    return WholeShowdowns(payoffs[0], unit, steps, which.reshape(table.shape))


def prove_value(
    game: Round,
    strategy: Strategy,
    fractions: Sequence[Sequence[Fraction]],
    fixed: Pins,
    poll: Callable[[], None] = lambda: None,
) -> Fraction | None:
    """The value of the game, if the strategy is an equilibrium when it plays these fractions.

    `fractions` has the exact probability of each entry of each player's tree.
    """
    pins = numbered(game, fixed)
    bounds = []
    for owner in (0, 1):
        plan = _plan(game, owner, strategy._native.tree(owner), fractions[owner])
        if plan is None or not all(_obeys(plan, pin) for pin in _own(pins, owner)):
            return None
        bounds.append(_Response(game, 1 - owner, plan, _own(pins, 1 - owner), poll).value())
    return bounds[0] if bounds[0] == bounds[1] else None


def _own(pins: Sequence[Pin], player: int) -> list[Pin]:
    return [pin for pin in pins if len(pin.history) % 2 == player]


def _reach(plan: _Plan, history: _History, hand: int) -> Fraction:
    """The chance that a hand made its claims, where it is to move."""
    return Fraction(1) if len(history) < 2 else plan.get(history[:-1], {}).get(hand, Fraction(0))


def _plan(game: Round, owner: int, tree: _core.Tree, chances: Sequence[Fraction]) -> _Plan | None:
    """None unless the fractions are the tree's own probabilities, and make a whole strategy."""
    if tree.uniform or tree.floor or len(chances) != tree.entries:
        return None
    if not all(0 <= chance <= 1 for chance in chances):
        return None
    if not np.allclose(np.array(chances, float), tree.probability, rtol=0, atol=_ROUNDING):
        return None
    rungs, hands = tree.rung.tolist(), tree.hand.tolist()
    first_child, first_entry = tree.first_child.tolist(), tree.first_entry.tolist()
    histories: list[_History] = [()]
    plan: _Plan = defaultdict(dict)
    for node, history in enumerate(histories):
        totals: dict[int, Fraction] = defaultdict(Fraction)
        for child in range(first_child[node], first_child[node + 1]):
            histories.append((*history, rungs[child]))
            for entry in range(first_entry[child], first_entry[child + 1]):
                totals[hands[entry]] += chances[entry]
                if reach := _reach(plan, history, hands[entry]) * chances[entry]:
                    plan[histories[-1]][hands[entry]] = reach
        if any(total > 1 for total in totals.values()):
            return None
        if node == owner == 0 and sum(totals.values()) != len(game.hands(0)):
            return None
    return dict(plan)


def _obeys(plan: _Plan, pin: Pin) -> bool:
    reach = _reach(plan, pin.history, pin.hand)
    played = {
        history[-1]: hands[pin.hand]
        for history, hands in plan.items()
        if history[:-1] == pin.history and pin.hand in hands
    }
    claims = {rung: reach * chance for rung, chance in pin.mix.items() if rung != _core.CHALLENGE}
    return played == {rung: share for rung, share in claims.items() if share}


class _Response:
    """The best response to a plan. Payoffs and reaches are scaled to integers, for speed."""

    def __init__(
        self, game: Round, player: int, plan: _Plan, pins: Sequence[Pin], poll: Callable[[], None]
    ) -> None:
        self._game, self._player, self._poll = game, player, poll
        self._showdowns = whole_showdowns(game)
        payoffs = self._showdowns.steps[self._showdowns.which]
        # By who moved last, ending, own hand and their hand.
        self._payoffs = payoffs if player == 0 else -payoffs.swapaxes(2, 3)
        self._pins = defaultdict(list)
        for pin in pins:
            self._pins[pin.history].append(pin)

        self._scale = math.lcm(*(p.denominator for hands in plan.values() for p in hands.values()))
        self._everyone = objects(game._native.multiplicities(1 - player).tolist()) * self._scale
        self._claims: dict[_History, dict[int, NDArray[Any]]] = defaultdict(dict)
        for history, hands in plan.items():
            reach = self._claims[history[:-1]][history[-1]] = np.zeros_like(self._everyone)
            for hand, chance in hands.items():
                reach[hand] = self._everyone[hand] // chance.denominator * chance.numerator

    def value(self) -> Fraction:
        """What the opener then gets."""
        start = self._own_turn if self._player == 0 else self._their_turn
        weights = objects(self._game._native.multiplicities(self._player).tolist())
        total = weights @ start((), 0, self._everyone)
        deals = self._game.rules.faces ** sum(self._game.dice)
        steps = Fraction(-total if self._player else total, deals * self._scale)
        return self._showdowns.lowest + self._showdowns.unit * steps

    def _showdowns_at(self, mover: int, spots: Iterable[int], reach: NDArray[Any]) -> NDArray[Any]:
        present, endings = np.flatnonzero(reach), [spot - 1 for spot in spots]
        values: NDArray[Any] = self._payoffs[mover, endings][..., present] @ reach[present]
        return values

    def _their_turn(self, history: _History, spot: int, reach: NDArray[Any]) -> NDArray[Any]:
        values = np.zeros(self._payoffs.shape[2], object)
        for rung, claiming in self._claims.get(history, {}).items():
            values += self._own_turn((*history, rung), self._game._moves[spot][rung], claiming)
            reach = reach - claiming
        if history and reach.any():
            values += self._showdowns_at(self._player, [spot], reach)[0]
        return values

    def _own_turn(self, history: _History, spot: int, reach: NDArray[Any]) -> NDArray[Any]:
        """After their calza there are no moves, and all that is left is the showdown."""
        self._poll()
        moves = self._game._moves[spot]
        unanswered = self._showdowns_at(self._player, moves.values(), reach)
        actions = dict(zip(moves, unanswered, strict=True))
        for rung, after in moves.items():
            if (*history, rung) in self._claims:
                actions[rung] = self._their_turn((*history, rung), after, reach)
        if history:
            actions[_core.CHALLENGE] = self._showdowns_at(1 - self._player, [spot], reach)[0]
        values: NDArray[Any] = np.max(list(actions.values()), axis=0)
        for _, hand, mix in self._pins.get(history, ()):
            values[hand] = sum(chance * actions[action][hand] for action, chance in mix.items())
        return values
