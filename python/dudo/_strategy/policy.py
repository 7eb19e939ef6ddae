"""Users' own functions, as the core asks them."""

import dataclasses
import functools
import numbers
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dudo import _core
from dudo._base.errors import InputError
from dudo._game.claim import CHALLENGE, Claim
from dudo._game.match import Match
from dudo._game.round import Round

_PALIFICO_BEFORE_CLAIMS = 3  # In an observation, the last claim lies between them.


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class InfosetBatch:
    """Information sets of one player, one to a row, for a batched policy to answer.

    Attributes:
        game: The `Round` or the `Match`.
        player: The seat to move.
        hands: Sorted faces. In a match they are padded with 0 for the dice that have been lost.
        histories: The claims' action ids, padded with -1 to the number of claims in the game.
    """

    game: Round
    player: int
    hands: NDArray[np.int64]
    histories: NDArray[np.int64]

    @functools.cached_property
    def action_mask(self) -> NDArray[np.bool_]:
        """Whether each action id is legal."""
        game = self.game
        rungs = np.full(game.num_actions, -1)  # The padding reads the last of these.
        rungs[list(map(game.action_id, game.claims))] = range(len(game.claims))
        # Row r + 1 of the table is the mask after rung r.
        table = np.zeros((len(game.claims) + 1, game.num_actions), dtype=bool)
        ids = list(map(game.action_id, game._actions))
        for row, moves in zip(table, game._moves, strict=False):
            row[[ids[rung] for rung in moves]] = True
        table[1:, game.action_id(CHALLENGE)] = True
        mask: NDArray[np.bool_] = table[rungs[self.histories].max(axis=1) + 1]
        return mask

    @functools.cached_property
    def observation(self) -> NDArray[np.uint8]:
        """What a `VectorEnv` of this round would show the player."""
        return _core.observe_infosets(self.game._any_native, self.hands, self.histories)

    def __len__(self) -> int:
        return len(self.hands)

    def __repr__(self) -> str:
        return f"<InfosetBatch of {len(self):,} rows for player {self.player} in {self.game!r}>"


class ObservedBatch(InfosetBatch):
    """A batch from tables in play. Hands and histories are read from the observation on demand."""

    def __init__(
        self,
        game: Round | Match,
        player: int,
        observation: NDArray[np.uint8],
        action_mask: NDArray[np.bool_],
    ) -> None:
        vars(self).update(
            game=game, player=player, observation=observation, action_mask=action_mask
        )

    @functools.cached_property
    def hands(self) -> NDArray[np.int64]:
        faces = self.game.rules.faces
        up_to_face = self.observation[:, :faces].cumsum(axis=1)
        below = up_to_face[:, None, :] <= np.arange(self.game.dice[self.player])[:, None]
        hands: NDArray[np.int64] = (1 + below.sum(axis=2, dtype=np.int64)) % (faces + 1)
        return hands

    @functools.cached_property
    def histories(self) -> NDArray[np.int64]:
        game, dice = self.game, sum(self.game.dice)
        rising = list(map(game.action_id, game.rules.claims(dice)))
        width, every = len(rising), dice * game.rules.faces
        rungs = np.full((2, every), every)  # In an ordinary round, and in a palifico round.
        rungs[0, rising] = range(width)
        wildless = dataclasses.replace(game.rules, wild=None).claims(dice)
        rungs[1, list(map(game.action_id, wildless))] = range(every)
        if game.rules.palifico and game.rules.palifico_change == "veterans":
            width = every
        palifico = self.observation[:, -every - _PALIFICO_BEFORE_CLAIMS]
        made = self.observation[:, -every:] > 0
        first = np.argsort(np.where(made, rungs[palifico], every), axis=1)[:, :width]
        return np.where(np.take_along_axis(made, first, axis=1), first, -1)

    def __len__(self) -> int:
        return len(self.observation)

    def __reduce__(self) -> tuple[Any, ...]:
        return InfosetBatch, (self.game, self.player, self.hands, self.histories), vars(self)


BatchedPolicy: TypeAlias = Callable[[InfosetBatch], ArrayLike]
PolicyFunction: TypeAlias = Callable[[tuple[int, ...], tuple[Claim, ...]], Mapping[Any, Any]]
NativePolicy: TypeAlias = Callable[[int, NDArray[np.int64], NDArray[np.int64]], NDArray[np.float64]]


def checked_answer(policy: BatchedPolicy, batch: InfosetBatch) -> NDArray[np.float64]:
    """The policy's table, if it has the right shape. The core checks its numbers."""
    shape = len(batch), batch.game.num_actions
    given = policy(batch)
    table = np.asarray(given)
    if table.dtype.kind not in "biuf":
        raise TypeError(f"a policy must return an array of numbers, not {type(given).__name__}")
    if table.shape != shape:
        raise InputError(
            f"the policy returned the shape {table.shape}, not {shape}: "
            "a row for each information set, and a column for each action id"
        )
    return np.ascontiguousarray(table, dtype=np.float64)


def native_policy(game: Round, policy: BatchedPolicy) -> NativePolicy:
    if not callable(policy):
        raise TypeError(f"policy must be a function of an InfosetBatch, not {policy!r}")
    return lambda *infosets: checked_answer(policy, InfosetBatch(game, *infosets))


def batched(game: Round, function: PolicyFunction) -> BatchedPolicy:
    """A batched policy that calls `function(hand, history)` for each row."""
    if not callable(function):
        raise TypeError(f"function must take a hand and a history, not be {function!r}")
    claims = {game.action_id(claim): claim for claim in game.claims}
    action_id = functools.cache(game.action_id)

    def policy(batch: InfosetBatch) -> NDArray[np.float64]:
        table = np.zeros((len(batch), game.num_actions))
        for row, faces, ids in zip(
            table, batch.hands.tolist(), batch.histories.tolist(), strict=True
        ):
            hand, history = tuple(faces), tuple([claims[at] for at in ids if at >= 0])
            mix = function(hand, history)
            try:
                if not isinstance(mix, Mapping):
                    raise TypeError(f"return a dict like {{'1x4': 1.0}}, not {mix!r}")
                for action, probability in mix.items():
                    if not isinstance(probability, float | numbers.Real):
                        raise TypeError(f"{action} has {probability!r} for a probability")
                    row[action_id(action)] += float(probability)
            except (InputError, TypeError) as error:
                place = f"after {' '.join(history)}" if history else "at the opening"
                raise type(error)(f"with the hand {hand} {place}: {error}") from None
        return table

    return policy
