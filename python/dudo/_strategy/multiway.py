"""The strategy type for three to six players."""

from collections.abc import Mapping, Sequence
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._game.infosets import integer_array, is_batch, read_batch
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.text import HandLike, HistoryLike, native_history
from dudo._storage.packing import NamedArrays, pack_trees, seat_names, unpack_trees
from dudo._strategy.arrays import (
    described_game,
    game_description,
    table_policy,
    to_tables,
    tree_from_arrays,
    tree_to_arrays,
)
from dudo._strategy.policy import BatchedPolicy, PolicyFunction, batched, native_policy


class MultiwayStrategy:
    """How three to six players play a round: a sparse tree of claim histories for each seat."""

    game: Round
    _native: _core.MultiwayStrategy

    def __init__(self) -> None:
        raise TypeError("a MultiwayStrategy comes from dudo.solve or MultiwayStrategy.from_...")

    @classmethod
    def _wrap(cls, game: Round, native: _core.MultiwayStrategy) -> Self:
        strategy = cls.__new__(cls)
        strategy.game, strategy._native = game, native
        return strategy

    @classmethod
    def _from_trees(cls, game: Round, trees: Sequence[_core.Tree]) -> Self:
        return cls._wrap(game, _core.MultiwayStrategy(game._multiway, trees))

    def _trees(self) -> dict[str, _core.Tree]:
        return {name: self._native.tree(seat) for seat, name in enumerate(seat_names(self.game))}

    @classmethod
    def from_function(cls, game: Round, function: PolicyFunction) -> Self:
        """A function's play, asked for at every information set.

        Args:
            game: The round.
            function: `function(hand, history) -> {action: probability}`.
        """
        return cls.from_policy(game, batched(_multiway(game, "from_function"), function))

    @classmethod
    def from_policy(cls, game: Round, policy: BatchedPolicy) -> Self:
        """A batched policy, as `dudo.audit` takes it, asked at every information set.

        Args:
            game: The round.
            policy: It takes an `InfosetBatch`, and gives probabilities by row and action id.
        """
        native = _multiway(game, "from_policy")._multiway
        return cls._from_trees(game, _core.tabulate(native, native_policy(game, policy)))

    @classmethod
    def from_arrays(cls, game: Round, arrays: Mapping[str, ArrayLike]) -> Self:
        """The inverse of `to_arrays`, for either layout.

        Args:
            game: The round.
            arrays: What `to_arrays` gave, by name.
        """
        game = _multiway(game, "from_arrays")
        if not isinstance(arrays, Mapping):
            raise TypeError(f"arrays must map names to arrays, not be a {type(arrays).__name__}")
        if "game" in arrays and (source := described_game(arrays["game"])) != game:
            raise InputError(f"the arrays are for {source!r}, not {game!r}")
        if any(name in arrays for name in seat_names(game)):
            return cls.from_policy(game, table_policy(game, arrays))
        return cls._from_trees(game, [tree_from_arrays(game, arrays, n) for n in seat_names(game)])

    def to_arrays(self, *, dense: bool = False) -> dict[str, NDArray[Any]]:
        """The sparse trees as flat arrays, fit for `numpy.savez`.

        Args:
            dense: Give a table for each seat instead, by information set and action id.
        """
        arrays = {"game": game_description(self.game)}
        if dense:
            return arrays | to_tables(self.game, self._native)
        for name, tree in self._trees().items():
            arrays |= tree_to_arrays(self.game, tree, name)
        return arrays

    @overload
    def probabilities(
        self, hand: NDArray[np.integer], history: NDArray[np.integer]
    ) -> NDArray[np.float64]: ...
    @overload
    def probabilities(self, hand: HandLike, history: HistoryLike = ()) -> dict[str, float]: ...
    def probabilities(self, hand: Any, history: Any = ()) -> dict[str, float] | NDArray[np.float64]:
        """What the player to move does with `hand` after any legal `history`, reached or not.

        A batch gives a table by row and action id.

        Args:
            hand: The dice of the player to move or, for a batch, an array with a hand to a row.
            history: The claims so far or, for a batch, a row of their action ids for each hand,
                padded with -1.
        """
        if is_batch(hand):
            return _core.batch_probabilities(self._native, *read_batch(hand, history))
        mix = self._native.choices(self.game._faces(hand), native_history(history))
        return {self.game._action_on(rung): probability for rung, probability in mix}

    def _rolls(self, hands: ArrayLike) -> list[list[int]]:
        rolls: list[list[int]] = integer_array("hands", hands, 2, np.uint8).tolist()
        return rolls

    @overload
    def reach(
        self, hand: NDArray[np.integer] | None, history: HistoryLike = (), player: int | None = None
    ) -> NDArray[np.float64]: ...
    @overload
    def reach(
        self, hand: HandLike, history: HistoryLike = (), player: int | None = None
    ) -> float: ...
    def reach(
        self, hand: Any, history: HistoryLike = (), player: int | None = None
    ) -> float | NDArray[np.float64]:
        """The chance that `player`, with `hand`, makes their own claims of `history`.

        Args:
            hand: The player's dice. An array with a hand to a row gives a chance for each, and None
                stands for all of `game.hands(player)`.
            history: The claims so far, such as "1x2 2x5".
            player: By default the player to move, who did not make the last claim.
        """
        game, claims = self.game, native_history(history)
        seat = len(claims) % game.players if player is None else game._seat(player)
        if hand is not None and not is_batch(hand):
            return float(self._native.reaches(seat, [game._faces(hand)], claims)[0])
        rolls = self._rolls(game.hands(seat) if hand is None else hand)
        return self._native.reaches(seat, rolls, claims)

    def range(self, player: int, history: HistoryLike = ()) -> NDArray[np.float64]:
        """The odds of each of `game.hands(player)`, given that player's claims of `history`.

        Args:
            player: A seat, counted from the opener's 0.
            history: The claims so far, such as "1x2 2x5".
        """
        weights = self.game.hand_probabilities(player) * self.reach(None, history, player)
        if not weights.any():
            raise InputError(
                f"seat {player} has no range here: with no hand does this strategy make its claims"
            )
        odds: NDArray[np.float64] = weights / weights.sum()
        return odds

    def action_values(self, history: HistoryLike = ()) -> NDArray[np.float64]:
        """What each action earns the player to move, by hand and action id; NaN where illegal.

        The others follow this strategy, and the player goes on with the best replies to it, on
        their own turns.

        Args:
            history: The claims so far, such as "1x2 2x5".
        """
        values = self._native.action_values(self.game._rungs(history))
        return values.reshape(-1, self.game.num_actions)

    def _for(self, game: Round | Match) -> Self:
        if game != self.game:
            refusal = f"a strategy for {self.game!r} cannot play {game!r}"
            if isinstance(game, Match):
                refusal += ": it knows one round alone, which dudo.VectorEnv and dudo.audit take"
            raise InputError(refusal)
        return self

    def _bot_for(self, game: Round | Match) -> _core.Bot:
        return self._for(game)._native.bot()

    def _certificate(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """By seat: the values, and the gains."""
        values, gains = self._native.certify(_core.available_threads())
        return tuple(values), tuple(gains)

    def _pack(self) -> dict[str, NDArray[Any]]:
        return pack_trees(self._trees())

    @classmethod
    def _unpack(cls, game: Round, arrays: NamedArrays) -> Self:
        return cls._from_trees(game, unpack_trees(arrays, seat_names(game)))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._unpack, (self.game, self._pack())

    def __eq__(self, other: object) -> bool:
        """Whether the two are stored alike, for the same game."""
        if not isinstance(other, MultiwayStrategy):
            return NotImplemented
        pairs = zip(self._pack().values(), other._pack().values(), strict=True)
        return self.game == other.game and all(np.array_equal(*pair) for pair in pairs)

    def __hash__(self) -> int:
        return hash((self.game, *(tree.entries for tree in self._trees().values())))

    def __repr__(self) -> str:
        nodes = sum(tree.nodes for tree in self._trees().values())
        return f"<MultiwayStrategy for {self.game!r}: {nodes:,} nodes>"


def _multiway(game: Round, method: str) -> Round:
    if checks.instance("game", game, Round).players == 2:
        raise InputError(f"a round of two players takes Strategy.{method}")
    return game


def seated_together(opener: object, responder: object, later: Sequence[object]) -> MultiwayStrategy:
    """One strategy in every seat, or each seat's part of its own."""
    strategies = (opener,) if responder is None and not later else (opener, responder, *later)
    given = [checks.instance("each strategy", each, MultiwayStrategy) for each in strategies]
    game = given[0].game
    if len(given) == 1:
        return given[0]
    if len(given) != game.players:
        raise InputError(
            f"give one strategy, or one for each of the {game.players} seats, not {len(given)}"
        )
    trees = [each._for(game)._native.tree(seat) for seat, each in enumerate(given)]
    return MultiwayStrategy._from_trees(game, trees)
