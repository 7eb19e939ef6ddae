"""One round, and its tree of claims."""

import dataclasses
import functools
from collections.abc import Iterable
from typing import Any, Self, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._base.sparse import SparseMatrix
from dudo._game import actions
from dudo._game.action_ids import ActionIds
from dudo._game.claim import CALZA, CHALLENGE, Claim
from dudo._game.infosets import integer_array, is_batch, read_batch
from dudo._game.rules import Rules, RulesLike, as_rules
from dudo._game.text import HandLike, HistoryLike, native_history, parse_hand

PayoffsLike: TypeAlias = Iterable[float | Iterable[float]]


@dataclasses.dataclass(frozen=True, init=False, repr=False)
class Round:
    """One round between the opener (player 0) and the responder (player 1), or of up to six.

    Three or more players take no payoffs: the loser of the call is paid -1, and each other player
    `1 / (players - 1)`.

    Args:
        dice: One number for two players, or one for each seat.
        rules: A preset's name, or a `Rules`.
        payoffs: `payoffs[loser][n - 1]` is the opener's payoff when `loser` loses the challenge and
            n dice. One number in place of a row serves for every n. The default is `(-1, 1)`.
        calza_payoffs: If two players may call calza, `calza_payoffs[caller]` is the opener's payoff
            after a wrong call and after a right one; by default, that of a challenge which costs
            whoever was wrong one die. Otherwise it is None.
    """

    dice: tuple[int, ...]
    rules: Rules
    payoffs: tuple[tuple[float, ...], ...]
    calza_payoffs: tuple[tuple[float, ...], tuple[float, ...]] | None
    _any_native: _core.Round | _core.MultiwayRound = dataclasses.field(compare=False)

    def __init__(
        self,
        dice: int | Iterable[int] = (1, 1),
        rules: RulesLike = "dudo",
        *,
        payoffs: PayoffsLike | None = None,
        calza_payoffs: Iterable[Iterable[float]] | None = None,
    ) -> None:
        given = dice if isinstance(dice, Iterable) else (dice, dice)
        counts = tuple(checks.integer("dice", count, 1, _core.MAX_DICE) for count in given)
        if not 2 <= len(counts) <= _core.MAX_MULTIWAY_PLAYERS:
            raise InputError(
                f"a round has 2 to {_core.MAX_MULTIWAY_PLAYERS} players, "
                f"so dice needs that many numbers, not {counts}"
            )
        rules = as_rules(rules)
        vars(self).update(dice=counts, rules=rules)
        if len(counts) > 2:
            if payoffs is not None or calza_payoffs is not None:
                raise InputError(
                    f"only a round of two players takes payoffs: one of {len(counts)} pays -1 to "
                    f"the loser of the call, and 1/{len(counts) - 1} to each other player"
                )
            multiway = _core.MultiwayRound(rules._native, counts)
            vars(self).update(payoffs=(), calza_payoffs=None, _any_native=multiway)
            return
        table = _payoff_table((-1, 1) if payoffs is None else payoffs, counts, rules)
        calza = None if calza_payoffs is None else _calza_table(calza_payoffs)
        native = _core.Round(rules._native, counts, table, calza)
        if native.has_calza:
            calza = tuple(map(tuple, native.calza_payoffs))
        vars(self).update(payoffs=table, calza_payoffs=calza, _any_native=native)

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.dice)

    @functools.cached_property
    def claims(self) -> tuple[Claim, ...]:
        """The ladder: every claim, in rising order."""
        return self.rules.claims(sum(self.dice))

    def hands(self, player: int) -> NDArray[np.int64]:
        """A player's hands, one sorted roll to a row, in lexicographic order.

        Args:
            player: A seat, counted from the opener's 0.
        """
        return self._any_native.hands(self._seat(player)).astype(np.int64)

    def hand_probabilities(self, player: int) -> NDArray[np.float64]:
        """The chance to roll each of `hands(player)`.

        Args:
            player: A seat, counted from the opener's 0.
        """
        return self._any_native.hand_probabilities(self._seat(player))

    def hand_index(self, player: int, hand: HandLike) -> int:
        """The row of `hands(player)` that holds this roll.

        Args:
            player: A seat, counted from the opener's 0.
            hand: The player's dice, in any order.
        """
        return self._any_native.hand_index(self._seat(player), self._faces(hand))

    @property
    def num_actions(self) -> int:
        """One more than the largest action id, which is the challenge's or else calza's."""
        return len(self._ids)

    def action_id(self, action: str) -> int:
        """An action's place in a row of probabilities or in a mask.

        Args:
            action: A claim such as "3x4", "dudo" or "calza".
        """
        return self._ids.of(action)

    def action(self, action_id: int) -> str:
        """The `Claim` with this id, "dudo" or "calza".

        Args:
            action_id: From 0 to below `num_actions`.
        """
        return self._ids.action(action_id)

    def legal_actions(self, history: HistoryLike = ()) -> tuple[str, ...]:
        """The claims that may follow `history`, in rising order, then "dudo", then "calza".

        Args:
            history: The claims so far, such as "1x2 2x5".
        """
        rungs, ladder = self._rungs(history), self._any_native.ladder
        if not rungs:
            return tuple(self.claims[rung] for rung in ladder.openings())
        return (*(self.claims[rung] for rung in ladder.raises(rungs[-1])), *self._ids.calls)

    def payoff(
        self,
        opener_hand: HandLike,
        responder_hand: HandLike,
        history: HistoryLike,
        call: str = CHALLENGE,
    ) -> float:
        """The opener's payoff when the player to move answers `history` with this call.

        Args:
            opener_hand: The opener's dice.
            responder_hand: The responder's dice.
            history: The round's claims; at least one.
            call: "dudo" or "calza".
        """
        hands = self._faces(opener_hand), self._faces(responder_hand)
        return self._native.payoff(*hands, native_history(history), actions.to_native(call))

    def tree(self) -> "PublicTree":
        """Every legal history of claims, and calza after each if it is allowed, as flat arrays."""
        parent, rung, depth, first_child, spot = _core.public_tree(self._any_native)
        ids = np.array([*map(self.action_id, self._actions), -1], dtype=np.int16)
        return PublicTree(self, parent, first_child, rung, ids[rung], depth, spot - 1)

    def num_infosets(self, player: int) -> int:
        """How many pairs of a hand and a legal history there are in which `player` moves.

        Args:
            player: A seat, counted from the opener's 0.
        """
        return self._index.size(self._seat(player))

    @overload
    def infoset_index(
        self, hand: NDArray[np.integer], history: NDArray[np.integer]
    ) -> NDArray[np.int64]: ...
    @overload
    def infoset_index(self, hand: HandLike, history: HistoryLike = ()) -> int: ...
    def infoset_index(self, hand: Any, history: Any = ()) -> int | NDArray[np.int64]:
        """The number, from 0, of an information set among those of the player to move.

        Args:
            hand: The dice of the player to move or, for a batch, an array with a hand to a row.
            history: The claims so far or, for a batch, a row of their action ids for each hand,
                padded with -1.
        """
        if is_batch(hand):
            return self._index.indices(*read_batch(hand, history))
        return self._index.index(self._faces(hand), native_history(history))

    @overload
    def infoset(self, player: int, index: int) -> tuple[tuple[int, ...], tuple[Claim, ...]]: ...
    @overload
    def infoset(
        self, player: int, index: NDArray[np.integer]
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
    def infoset(self, player: int, index: Any) -> tuple[Any, Any]:
        """The hand and history that `infoset_index` gives this number, or a batch for an array.

        Args:
            player: The player to move.
            index: From 0 to below `num_infosets(player)`, or an array of such numbers.
        """
        player = self._seat(player)
        if isinstance(index, np.ndarray | list | tuple | range):
            return self._index.infosets(player, integer_array("index", index, 1))
        index = checks.integer("index", index, 0, self.num_infosets(player) - 1)
        hand, rungs = self._index.infoset(player, index)
        return tuple(hand), tuple(self.claims[rung] for rung in rungs)

    @property
    def _native(self) -> _core.Round:
        """All that is only for two players comes through here, and so refuses any more."""
        if not isinstance(self._any_native, _core.Round):
            raise InputError(
                f"this needs a round of two players, not of {self.players}: a larger round has no "
                "payoff matrix, linear program or subgames, and its play is a MultiwayStrategy"
            )
        return self._any_native

    @property
    def _multiway(self) -> _core.MultiwayRound:
        if not isinstance(self._any_native, _core.MultiwayRound):
            raise InputError("this needs a round of three or more players, not of two")
        return self._any_native

    def _seat(self, player: object) -> int:
        return checks.integer("player", player, 0, self.players - 1)

    @functools.cached_property
    def _ids(self) -> ActionIds:
        return ActionIds(sum(self.dice), self.rules.faces, self._any_native.has_calza)

    @functools.cached_property
    def _hands(self) -> tuple[NDArray[np.uint8], ...]:
        return self._native.hands(0), self._native.hands(1)

    @functools.cached_property
    def _actions(self) -> tuple[str, ...]:
        """What each rung of a tree stands for. Calza is one above the ladder."""
        return (*self.claims, CALZA) if self._any_native.has_calza else self.claims

    @functools.cached_property
    def _moves(self) -> list[dict[int, int]]:
        """For each spot (see spots.hpp), from the start: the spot after each legal rung."""
        return _core.moves_by_spot(self._any_native)

    @functools.cached_property
    def _index(self) -> _core.InfosetIndex:
        return _core.InfosetIndex(self._any_native)

    def _action_on(self, rung: int) -> str:
        return CHALLENGE if rung == _core.CHALLENGE else self._actions[rung]

    def _faces(self, hand: HandLike) -> tuple[int, ...]:
        return parse_hand(hand, faces=self.rules.faces)

    def _rungs(self, history: HistoryLike) -> list[int]:
        return self._any_native.ladder.rungs_of(native_history(history))

    def _describe(self) -> dict[str, Any]:
        """Plain data for a file's header."""
        described = {"dice": self.dice, "rules": self.rules._describe(), "payoffs": self.payoffs}
        return described | ({"calza_payoffs": self.calza_payoffs} if self.calza_payoffs else {})

    @classmethod
    def _from_description(cls, description: dict[str, Any]) -> Self:
        return cls(
            description["dice"],
            Rules(**description["rules"]),
            payoffs=description["payoffs"] or None,
            calza_payoffs=description.get("calza_payoffs"),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return self._from_description, (self._describe(),)

    def __repr__(self) -> str:
        plain = self.players > 2 or self.payoffs == _payoff_table((-1, 1), self.dice, self.rules)
        payoffs = "" if plain else f", payoffs={self.payoffs}"
        if self.calza_payoffs and self != Round(self.dice, self.rules, payoffs=self.payoffs):
            payoffs += f", calza_payoffs={self.calza_payoffs}"
        return f"Round(dice={self.dice}, rules={self.rules.name or self.rules!r}{payoffs})"


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class PublicTree:
    """Every legal history of claims, level by level. Node 0 is the empty history.

    The children of node `n` are `range(first_child[n], first_child[n + 1])`, by rising claim. At
    every node but the root the player to move may also challenge. Calza is a last child, on the
    rung `len(game.claims)`, where all that is left is to show the dice. Calza out of turn is not in
    the tree.

    Attributes:
        game: The round.
        parent: Each node's parent; -1 at the root, as are `rung` and `action`.
        first_child: Each node's first child, and one more entry that ends the last node's.
        rung: The last claim's place in `game.claims`.
        action: The last claim's action id.
        depth: The number of moves that lead to each node.
    """

    game: Round
    parent: NDArray[np.int32]
    first_child: NDArray[np.int32]
    rung: NDArray[np.int16]
    action: NDArray[np.int16]
    depth: NDArray[np.int8]
    _ending: NDArray[np.int16] | None = None

    @property
    def ending(self) -> NDArray[np.int16]:
        """Each node's place in `showdowns()`: its rung, but after calza or a cancelled wild."""
        return self.rung if self._ending is None else self._ending

    @property
    def player(self) -> NDArray[np.int8]:
        """Who is to move at each node."""
        return self.depth % self.game.players

    def showdowns(self, player: int = 0) -> NDArray[np.float64]:
        """A player's payoffs: by who moved last, ending, and each seat's hand from the opener's on.

        Args:
            player: Whose payoffs they are; by default, the opener's.
        """
        return _core.showdowns(self.game._any_native, self.game._seat(player))

    def constraints(self, player: int) -> tuple[SparseMatrix, NDArray[np.float64]]:
        """`matrix` and `rhs`: a realization plan is any `x >= 0` with `matrix @ x == rhs`.

        Column 0 is the empty sequence. The others go by node and then by hand, at the nodes where
        the player has just claimed, or may challenge. Row 0 sets the empty sequence to 1, and the
        others are the player's information sets, by node and then by hand.

        Args:
            player: A seat, counted from the opener's 0.
        """
        matrix = SparseMatrix(*self._form.constraints(self.game._seat(player)))
        return matrix, np.eye(1, matrix.shape[0])[0]

    def infoset_indices(self, player: int) -> NDArray[np.int64]:
        """For each row of `constraints(player)`, the number that `game.infoset_index` gives it.

        It is -1 for row 0, and after calza, where the player has no choice.

        Args:
            player: A seat, counted from the opener's 0.
        """
        return self._form.infoset_indices(self.game._seat(player))

    def infoset_rows(self, player: int) -> NDArray[np.int64]:
        """The inverse of `infoset_indices`: for each index, its row of `constraints(player)`.

        Args:
            player: A seat, counted from the opener's 0.
        """
        indices = self.infoset_indices(player)
        return np.argsort(indices)[np.count_nonzero(indices < 0) :]

    def sequences(self, player: int) -> NDArray[np.int32]:
        """Each action's place in a plan, by `game.infoset_index` and action id; -1 where illegal.

        Args:
            player: A seat, counted from the opener's 0.
        """
        return self._form.sequences(self.game._seat(player)).reshape(-1, self.game.num_actions)

    @property
    def _form(self) -> _core.SequenceForm:
        return _core.SequenceForm(self.game._any_native)

    def history(self, node: int) -> tuple[str, ...]:
        """The claims that lead to a node, and then "calza" if it ends in that.

        Args:
            node: From 0 to below `len(tree)`.
        """
        node = checks.integer("node", node, 0, len(self) - 1)
        if node == 0:
            return ()
        return (*self.history(self.parent[node]), self.game._actions[self.rung[node]])

    def __len__(self) -> int:
        return len(self.parent)

    def __repr__(self) -> str:
        return f"<PublicTree of {self.game!r}: {len(self):,} nodes>"


def _payoff_table(
    payoffs: PayoffsLike, dice: tuple[int, ...], rules: Rules
) -> tuple[tuple[float, ...], ...]:
    if not isinstance(payoffs, Iterable):
        raise TypeError(f"payoffs must be a pair of numbers or of rows, not {payoffs!r}")
    rows = tuple(payoffs)
    if len(rows) != 2:
        raise InputError(f"payoffs needs two rows, one for each loser, not {len(rows)}")
    table = []
    for row, count in zip(rows, dice, strict=True):
        losses = count if rules.penalty == "difference" else 1
        values = row if isinstance(row, Iterable) else (row,) * losses
        table.append(tuple(checks.real("a payoff", value) for value in values))
    return tuple(table)


def _calza_table(payoffs: Iterable[Iterable[float]]) -> tuple[tuple[float, ...], ...]:
    shape = "calza_payoffs needs a pair for each caller, for a wrong call and a right one"
    try:
        rows = tuple(map(tuple, payoffs))
    except TypeError:
        raise TypeError(f"{shape}, not {payoffs!r}") from None
    if [len(row) for row in rows] != [2, 2]:
        raise InputError(f"{shape}, not {rows}")
    return tuple(tuple(checks.real("a payoff", value) for value in row) for row in rows)
