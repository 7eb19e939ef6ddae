"""The sequence-form LP of a round in which each hand may make only some claims, or calza.

A plan gives each sequence the chance that its hand makes all of its claims. What a plan leaves
over at an information set challenges, so the payoff is a sum over raises, each of which swaps one
showdown for another. With plans `x` and `y` that obey `E x <= e` and `F y <= f`, the opener gets
`a x + x A y`, and the program is

    maximise a x - f v   subject to   E x <= e,   -A'x - F'v <= 0,   x, v >= 0.

The prices of the last rows are `y`. An opener who does not open forfeits more than any loss.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dudo import _core
from dudo._base.rationals import objects
from dudo._game.pins import Pin
from dudo._game.round import Round
from dudo._solution.proof import whole_showdowns
from dudo._solvers.lp.conditioning import conditioned
from dudo._solvers.lp.highs import Inequalities

_NOISE = 1e-11


class _Sequences(NamedTuple):
    line: NDArray[np.int32]
    infoset: NDArray[np.int32]
    parent: NDArray[np.int32]
    pin: NDArray[np.int32]
    rung: NDArray[np.int32]
    hand: NDArray[np.int32]


class RestrictedProgram:
    def __init__(self, game: Round, pins: Sequence[Pin], scaled: Round | None = None) -> None:
        """HiGHS is given `scaled`, whose payoffs run from 0 to 1."""
        self.conditioned = scaled or conditioned(game)
        rounded = self.conditioned._native
        self._exact_showdowns, self._showdowns = whole_showdowns(game), _core.showdowns(rounded)
        self._weights = np.outer(*(game._native.multiplicities(player) for player in (0, 1)))
        self._opening_endings = np.zeros(len(game.claims), int)
        for rung, spot in game._moves[0].items():
            self._opening_endings[rung] = spot - 1
        self.native = _core.RestrictedGame(
            rounded,
            [
                (history, hand, [(r, float(p)) for r, p in mix.items()])
                for history, hand, mix in pins
            ],
        )
        # Every pinned sequence is there from the start, so the lines that pin them can go first.
        self._pinned, self._pinned_chances = [], []
        for player in (0, 1):
            _, _, _, pin, rung, _ = self.native.sequences(player).T
            pinned = np.flatnonzero(pin >= 0)
            self._pinned.append(pinned)
            self._pinned_chances.append(
                objects([pins[pin[each]].mix.get(rung[each], Fraction(0)) for each in pinned])
            )

    def program(self, *, exact: bool = False) -> Inequalities:
        kind = object if exact else float
        _, _, steps, which = self._exact_showdowns
        payoffs, forfeit = (steps[which], -max(steps[-1], 1)) if exact else (self._showdowns, -1)
        weights = self._weights.astype(kind)  # Whole numbers, as HiGHS drops small entries.
        showdowns = payoffs * weights
        rows, columns = self.native.shape()
        first_column, first_row = self._first_line(0), self._first_line(1)

        column, row, before, after = self.native.raises().T
        swaps = showdowns.ravel()[before] - showdowns.ravel()[after]
        e_row, e_column, e_value, limit = self._constraints(0, first_row + rows, kind)
        f_column, f_row, f_value, cost = self._constraints(1, first_column + columns, kind)

        gain, own = -cost, self._sequences(0)
        opens = own.parent < 0
        openings = (showdowns[0] - forfeit * weights).sum(axis=-1)
        gain[own.line[opens]] = openings[self._opening_endings[own.rung[opens]], own.hand[opens]]

        value = np.concatenate([swaps, e_value, -f_value])
        kept = value != 0
        return Inequalities(
            gain=gain,
            limit=limit,
            row=np.concatenate([row + first_row, e_row, f_row])[kept],
            column=np.concatenate([column + first_column, e_column, f_column])[kept],
            value=value[kept],
        )

    def total_gain(self, payoff: float) -> float:
        """The program's objective where the opener gets this payoff, from 0 to 1."""
        return float((payoff + 1) * self._weights.sum())

    def gains(self, player: int, opposing: _core.Strategy) -> NDArray[np.float64]:
        """By the player's lines, an objective like the program's against a fixed strategy."""
        own = self._sequences(player)
        gains = np.zeros(self.native.shape()[1 - player] + self._first_line(player))
        gains[own.line] = self.native.gains(player, opposing)
        if player == 0:
            opens = own.parent < 0
            gains[own.line[opens]] += self._weights.sum(axis=1)[own.hand[opens]]
        return gains

    def plan(self, player: int, lines: NDArray[Any]) -> NDArray[Any]:
        """The opener's plan from the values of the columns, or the responder's from the prices."""
        line = self._sequences(player).line
        return lines[line[line < len(lines)]]

    def padded(self, player: int, plan: NDArray[Any]) -> NDArray[Any]:
        """A plan from before the program grew, with zeros for the new sequences."""
        return np.append(plan, np.zeros(len(self._sequences(player).line) - len(plan), plan.dtype))

    def grow(self, player: int, other_plan: NDArray[np.float64], worth_adding: float) -> bool:
        """Add claims of a better response, and say whether there were any."""
        before, plan = self.native.shape(), self.padded(1 - player, other_plan)
        self.native.grow(player, np.where(plan > _NOISE, plan, 0), worth_adding)
        return self.native.shape() != before

    def first_plan(self, player: int) -> NDArray[np.float64]:
        """Something to play before any program is solved: an opening, and then a challenge."""
        return ((self._sequences(player).parent < 0) & (player == 0)).astype(float)

    def tree(self, player: int, plan: NDArray[Any]) -> tuple[_core.Tree, NDArray[Any]]:
        """The tree that plays a plan, and its entries' probabilities in the plan's own numbers."""
        own, plan = self._sequences(player), self.padded(player, plan)
        noise = 0 if plan.dtype == object else _NOISE
        used = np.flatnonzero(plan > noise)
        _, infoset = np.unique(own.infoset[used], return_inverse=True)
        claimed = np.zeros(len(used), plan.dtype)
        np.add.at(claimed, infoset, plan[used])
        # An opening cannot be a challenge, so openings are shares of their own sum.
        reach = np.where(own.parent[used] < 0, player, plan[own.parent[used]])
        chances = np.zeros(len(plan), plan.dtype)
        chances[used] = plan[used] / np.where(
            reach > claimed[infoset] + noise, reach, claimed[infoset]
        )
        chances[self._pinned[player]] = self._pinned_chances[player]
        # A fraction too small for a float still needs its entry.
        rounded = np.where(chances > 0, chances.astype(float).clip(min=np.finfo(float).tiny), 0)
        tree, sequences = self.native.tree(player, rounded)
        return tree, chances[sequences]

    def _first_line(self, player: int) -> int:
        """How many columns (0) or rows (1) pin the other player's sequences."""
        return 2 * len(self._pinned[1 - player])

    def _sequences(self, player: int) -> _Sequences:
        line, infoset, *rest = self.native.sequences(player).T
        return _Sequences(
            line + self._first_line(player), infoset + self._first_line(1 - player), *rest
        )

    def _constraints(self, player: int, lines: int, kind: type) -> tuple[NDArray[Any], ...]:
        """`E` and `e`, or `F` and `f`: each entry's constraint, sequence and value; the limits."""
        own = self._sequences(player)
        infosets, members = np.unique(own.infoset, return_index=True)
        pinned = self._pinned[player]
        chances: NDArray[Any] = self._pinned_chances[player].astype(kind)
        at_most = np.arange(len(pinned))
        at_least = at_most + len(pinned)

        # A constraint bounds some sequences by a share of their parent, or of 1 if they have none.
        bounding = np.concatenate([infosets, at_most, at_least])
        parent = own.parent[np.concatenate([members, pinned, pinned])]
        share = np.concatenate([np.ones(len(infosets), kind), chances, -chances])
        first = parent < 0
        limit: NDArray[Any] = np.zeros(lines, kind)
        limit[bounding[first]] = share[first]
        signs = np.repeat([1, -1], [len(own.line) + len(pinned), len(pinned)])
        return (
            np.concatenate([own.infoset, at_most, at_least, bounding[~first]]),
            np.concatenate([own.line, *[own.line[pinned]] * 2, own.line[parent[~first]]]),
            np.concatenate([signs, -share[~first]]),
            limit,
        )
