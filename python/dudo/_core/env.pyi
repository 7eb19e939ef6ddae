from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .game import Round
from .play import Bot, Match, View

MAX_ENVS: int
OBSERVATION_VERSION: int

class VectorEnv:
    def __init__(
        self,
        game: Match | Round,
        num_envs: int,
        seed: int,
        opponents: Sequence[Bot],
        seat: int | None,
        threads: int,
        one_round: bool,
        /,
    ) -> None: ...
    def seed(self) -> int: ...
    def offsets(self) -> list[int]: ...
    def reset(self, seed: int | None, /) -> tuple[NDArray[Any], ...]: ...
    def reset_where(
        self, where: NDArray[np.bool_], seeds: NDArray[np.uint64] | None, /
    ) -> tuple[NDArray[Any], ...]: ...
    def step(
        self, actions: NDArray[np.int64], where: NDArray[np.bool_] | None, /
    ) -> tuple[NDArray[Any], ...]: ...
    def view(self, index: int, seat: int | None, /) -> View: ...
    def encode(self, view: View, /) -> NDArray[np.uint8]: ...
    def save(self) -> NDArray[np.uint64]: ...
    def seeds(self) -> NDArray[np.uint64]: ...
    def past_moves(self) -> NDArray[np.uint16]: ...
    def restore(
        self,
        words: NDArray[np.uint64],
        seeds: NDArray[np.uint64],
        past_moves: NDArray[np.uint16],
        /,
    ) -> None: ...

def policy_bot(
    name: str,
    match: Match,
    num_actions: int,
    answer: Callable[[int, NDArray[np.uint8], NDArray[np.bool_]], NDArray[np.float64]],
    /,
) -> Bot: ...
