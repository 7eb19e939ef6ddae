"""The strategy type."""

import functools
from collections.abc import Mapping
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dudo import _core
from dudo._base import checks
from dudo._base.errors import InputError
from dudo._bots import BotLike, bot_in_round
from dudo._game.infosets import integer_array, is_batch, read_batch
from dudo._game.match import Match
from dudo._game.round import Round
from dudo._game.subgame import Subgame, as_subgame
from dudo._game.text import HandLike, HistoryLike, native_history, parse_history
from dudo._storage.packing import PLAYER_NAMES, NamedArrays, pack_strategy, unpack_strategy
from dudo._strategy.arrays import (
    described_game,
    game_description,
    table_policy,
    to_tables,
    tree_from_arrays,
    tree_from_plan,
    tree_to_arrays,
)
from dudo._strategy.policy import BatchedPolicy, PolicyFunction, batched, native_policy


class Strategy:
    """How both players play a round: a sparse tree of claim histories for each.

    Attributes:
        game: The round.
        subgame: If set, the strategy is read and measured there, still with whole histories.
        only_player: If set, only this player's half is real play, and the other is filled in as
            uniform. Such a strategy has no exploitability, and cannot take a seat as an agent.
    """

    game: Round
    subgame: Subgame | None = None
    only_player: int | None = None
    _native: _core.Strategy

    def __init__(self) -> None:
        raise TypeError("a Strategy comes from dudo.solve, Strategy.uniform or Strategy.from_...")

    @classmethod
    def _wrap(cls, game: Round | Subgame, native: _core.Strategy) -> Self:
        strategy = cls.__new__(cls)
        if isinstance(game, Subgame):
            strategy.subgame, game = None if game._is_whole else game, game.game
        strategy.game, strategy._native = game, native
        return strategy

    @functools.cached_property
    def _scope(self) -> Subgame:
        """Its subgame, or else the whole round as one."""
        return self.subgame or Subgame(self.game)

    def _in_whole_round(self, use: str) -> _core.Strategy:
        if self.subgame is not None:
            raise InputError(f"{use} needs a strategy for a whole round, not for {self.subgame!r}")
        return self._native

    def _check_plays(self, use: str, *players: int) -> None:
        if self.only_player is not None and set(players) != {self.only_player}:
            raise InputError(
                f"{use} needs player {1 - self.only_player}'s play, and this strategy came from a "
                f"policy for player {self.only_player} alone: convert a pair of policies, or "
                f"measure this half with dudo.best_response(strategy, {1 - self.only_player})"
            )

    @classmethod
    def _from_trees(cls, game: Round, opener: _core.Tree, responder: _core.Tree) -> Self:
        return cls._wrap(game, _core.Strategy(game._native, opener, responder))

    @classmethod
    def uniform(cls, game: Round) -> Self:
        """Every legal action equally often. It works at any size.

        Args:
            game: The round.
        """
        game = checks.instance("game", game, Round)
        return cls._wrap(game, _core.Strategy.uniform(game._native))

    @classmethod
    def from_function(cls, game: Round, function: PolicyFunction) -> Self:
        """A function's play, asked for at every information set.

        Args:
            game: The round.
            function: `function(hand, history) -> {action: probability}`.
        """
        return cls.from_policy(game, batched(checks.instance("game", game, Round), function))

    @classmethod
    def from_policy(cls, game: Round, policy: BatchedPolicy) -> Self:
        """A batched policy, as `dudo.audit` takes it, asked at every information set.

        Args:
            game: The round.
            policy: It takes an `InfosetBatch`, and gives probabilities by row and action id.
        """
        game = checks.instance("game", game, Round)
        return cls._from_trees(game, *_core.tabulate(game._native, native_policy(game, policy)))

    @staticmethod
    def from_bot(
        game: Round, bot: BotLike, *, match: Match | None = None, opener: int = 0
    ) -> "Strategy":
        """How a bot plays both seats of a round, when it is shown no past.

        Args:
            game: The round.
            bot: A bot, or a built-in bot's name.
            match: The match that the round is in. By default it is the first round of one with its
                dice.
            opener: The seat of that match which opens it.
        """
        game = checks.instance("game", game, Round)
        seated = bot_in_round(game, bot, match, opener)
        return Strategy._wrap(game, _core.strategy_from_bot(seated))

    @classmethod
    def from_arrays(cls, game: Round, arrays: Mapping[str, ArrayLike]) -> Self:
        """The inverse of `to_arrays`, for either layout.

        Args:
            game: The round.
            arrays: What `to_arrays` gave, by name.
        """
        game = checks.instance("game", game, Round)
        if not isinstance(arrays, Mapping):
            raise TypeError(f"arrays must map names to arrays, not be a {type(arrays).__name__}")
        if "game" in arrays:
            source = described_game(arrays["game"])
            trees = {name: array for name, array in arrays.items() if name != "game"}
            return cls.from_arrays(source, trees).for_game(game)
        if any(name in arrays for name in PLAYER_NAMES):
            return cls.from_policy(game, table_policy(game, arrays))
        return cls._from_trees(game, *(tree_from_arrays(game, arrays, n) for n in PLAYER_NAMES))

    def to_arrays(self, *, dense: bool = False) -> dict[str, NDArray[Any]]:
        """The sparse trees as flat arrays, fit for `numpy.savez`.

        Args:
            dense: Give a table for each player instead, by information set and action id.
        """
        arrays = {"game": game_description(self.game)}
        if dense:
            return arrays | to_tables(self.game, self._native)
        for player, name in enumerate(PLAYER_NAMES):
            arrays |= tree_to_arrays(self.game, self._native.tree(player), name)
        return arrays

    @staticmethod
    def from_realization(game: Round, x: ArrayLike, y: ArrayLike) -> "Strategy":
        """From the players' realization plans, over the sequences of `dudo.sequence_form`.

        Args:
            game: The round.
            x: The opener's plan.
            y: The responder's plan.
        """
        form = _core.SequenceForm(checks.instance("game", game, Round)._native)
        return Strategy._from_trees(game, tree_from_plan(form, 0, x), tree_from_plan(form, 1, y))

    def to_realization(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The opener's and the responder's realization plans."""
        form = _core.SequenceForm(self.game._native)
        opener, responder = (form.to_plan(at, self._native.explicit_tree(at)) for at in (0, 1))
        return opener, responder

    def for_game(self, game: Round | Subgame) -> Self:
        """The same play for a subgame, other payoffs, or rules that only rename the faces.

        Args:
            game: The round or subgame that it is to play.
        """
        if isinstance(game, Round) and game.players > 2:
            raise InputError(f"a strategy for {self.game!r} cannot play {game!r}")
        scope = as_subgame(game)
        if scope == self._scope:
            return self
        try:
            moved = self._wrap(scope, self._native.for_round(scope.game._native))
        except InputError as error:
            raise InputError(f"{error}: it plays {self.game!r}, not {scope.game!r}") from None
        moved.only_player = self.only_player
        return moved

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
            hands, histories = read_batch(hand, history)
            table = _core.batch_probabilities(self._native, hands, histories)
            if self.subgame is not None and self.subgame.history:
                for ids in np.unique(histories[:, : len(self.subgame.history)], axis=0):
                    self._check_reaches([self.game.action(at) for at in ids if at >= 0])
            return table
        history = parse_history(history)
        self._check_reaches(history)
        mix = self._native.choices(self.game._faces(hand), native_history(history))
        return {self.game._action_on(rung): probability for rung, probability in mix}

    def _check_reaches(self, history: HistoryLike) -> None:
        if self.subgame is not None:
            self.subgame._native.check_reaches(self.game._rungs(history))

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
        game, scope = self.game, self._scope._native
        rungs = game._rungs(history)
        player = len(rungs) % 2 if player is None else checks.player(player)
        if hand is not None and not is_batch(hand):
            return scope.reach(self._native, player, game.hand_index(player, hand), rungs)
        chances = scope.reaches(self._native, player, rungs)
        if hand is None:
            return chances
        return chances[[game.hand_index(player, row) for row in integer_array("hands", hand, 2)]]

    def range(self, player: int, history: HistoryLike = ()) -> NDArray[np.float64]:
        """The odds of each of `game.hands(player)`, given that player's claims of `history`.

        Args:
            player: A seat, counted from the opener's 0.
            history: The claims so far, such as "1x2 2x5".
        """
        player, rungs = checks.player(player), self.game._rungs(history)
        return self._scope._native.range(self._native, player, rungs)

    def action_values(self, history: HistoryLike = ()) -> NDArray[np.float64]:
        """What each action earns the player to move, by hand and action id; NaN where illegal.

        The opponent follows this strategy, and the player goes on with the best replies to it.

        Args:
            history: The claims so far, such as "1x2 2x5".
        """
        values = self._scope._native.action_values(self._native, self.game._rungs(history))
        return values.reshape(-1, self.game.num_actions)

    def is_stored(self, hand: HandLike, history: HistoryLike = ()) -> bool:
        """Whether `history` is a stored node that the player to move can reach with `hand`.

        Only there is `probabilities` advice that a certificate stands behind.

        Args:
            hand: The dice of the player to move.
            history: The claims so far, such as "1x2 2x5".
        """
        return self.reach(hand, history) > 0 and self._native.has_node(native_history(history))

    def _pack(self) -> dict[str, NDArray[Any]]:
        return pack_strategy(self._native)

    @classmethod
    def _unpack(cls, game: Round | Subgame, arrays: NamedArrays) -> Self:
        return cls._wrap(game, unpack_strategy(as_subgame(game).game._native, arrays))

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            self._unpack,
            (self.subgame or self.game, self._pack()),
            {"only_player": self.only_player},
        )

    def __eq__(self, other: object) -> bool:
        """Whether the two are stored alike, for the same game."""
        if not isinstance(other, Strategy):
            return NotImplemented
        pairs = zip(self._pack().values(), other._pack().values(), strict=True)
        return self._scope == other._scope and all(np.array_equal(*pair) for pair in pairs)

    def __hash__(self) -> int:
        return hash((self.game, self._native.tree(0).entries, self._native.tree(1).entries))

    def __repr__(self) -> str:
        trees = (self._native.tree(player) for player in (0, 1))
        sizes = " and ".join(
            "uniform" if tree.uniform else f"{tree.nodes:,} node{'s' * (tree.nodes != 1)}"
            for tree in trees
        )
        return f"<Strategy for {self.subgame or self.game!r}: {sizes}>"
